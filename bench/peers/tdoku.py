"""tdoku (t-dillon/tdoku), from the shared library that TDOKU_LIB names.

The loop over the puzzles runs inside numba, so no call through ctypes is on its clock.
"""

import ctypes
import os

import numba
import numpy as np

LIBRARY = os.environ.get("TDOKU_LIB")


def encode(grids):
    """Its own form of input: 81 characters with a dot for a blank, and then a NUL."""
    lines = np.zeros((len(grids), 82), np.uint8)
    lines[:, :81] = np.where(grids == 0, ord("."), grids + ord("0"))
    return lines


def load():
    """A function from encoded lines and a limit to solutions and counts.

    tdoku writes a solution only when the limit is 1, and verifies none.
    """
    solve = ctypes.CDLL(LIBRARY).TdokuSolverDpllTriadSimd
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    solve.argtypes, solve.restype = (pointer, size, ctypes.c_uint32, pointer, pointer), size

    @numba.njit
    def solve_many(lines, limit):
        solved, counts = np.empty((len(lines), 81), np.uint8), np.empty(len(lines), np.uint8)
        guesses = np.empty(1, np.uintp)
        for i in range(len(lines)):
            line, solution = lines.ctypes.data + 82 * i, solved.ctypes.data + 81 * i
            counts[i] = solve(line, limit, 0, solution, guesses.ctypes.data)
        return solved, counts

    return solve_many


def decode(solved):
    return solved - ord("0")
