"""Grids on a terminal."""

import json

import pytest

from vfr_fast.cli.tables import table

PETS = 'fixed_group(name, Ana, Bo). group(pet, cat, big_dog: "big dog").'


def test_the_whole_grid_is_a_table_with_numbered_positions(run):
    outcome = run("solve", "houses.vfr")
    assert outcome.exit_code == 0
    assert outcome.stdout.splitlines()[:4] == [
        "Answer:",
        "  # | owner | door  | pet",
        "  --+-------+-------+-------------",
        "  1 | Chen  | blue  | stick insect",
    ]


def test_one_cell_is_answered_above_the_grid_that_shows_it(run):
    shown = run("solve", "-", stdin=PETS + "same(Bo, cat). ?- with(Ana, pet).").stdout
    assert shown.startswith("Answer: big dog\n")
    assert "A verified grid:\n  name | pet\n  -----+--------\n  Ana  | big dog\n" in shown


def test_reversed_rows_keep_their_numbers(run):
    shown = run("solve", "-", stdin="group(g, a, b). next(a, b). ?- order(reverse).").stdout
    assert "  2 | b\n  1 | a\n" in shown


def test_an_ambiguous_grid_shows_two(run):
    outcome = run("solve", "-", stdin=PETS + "?- order.")
    assert outcome.exit_code == 1
    assert "Ana  | cat" in outcome.stdout and "Ana  | big dog" in outcome.stdout


@pytest.mark.parametrize("mode", [["--all"], ["--sample", "40"]])
def test_grids_are_listed_one_a_line(run, mode):
    lines = run("solve", "-", *mode, stdin=PETS).stdout.splitlines()
    assert set(lines) == {"Ana | cat > Bo | big dog", "Ana | big dog > Bo | cat"}
    lines = run("solve", "-", *mode, "--json", stdin=PETS + "?- order(reverse).").stdout
    assert [["Bo", "cat"], ["Ana", "big dog"]] in map(json.loads, lines.splitlines())


def test_grids_are_counted_and_one_group_is_still_rows(run):
    assert run("solve", "-", "--count", stdin=PETS).stdout == "2\n"
    lone = run("solve", "-", "--all", "--json", stdin="fixed_group(g, a, b).")
    assert json.loads(lone.stdout) == [["a"], ["b"]]


def test_wide_combining_and_control_characters_keep_the_columns_straight():
    rows = [["東京", "1"], ["Zoe\u0308", "2"], ["a\x1b", "3"], ["", "4"]]
    assert table(["city", "n"], rows)[2:] == [
        "東京  | 1",
        "Zoe\u0308   | 2",
        "a\\x1b | 3",
        "      | 4",
    ]


@pytest.mark.parametrize("value", ["a long value " * 20, "x" * 300, "東" * 120])
def test_a_long_value_is_wrapped_and_loses_nothing(value):
    lines = table(["n", "value"], [["1", value]])
    assert max(len(line) + line.count("東") for line in lines) <= 98
    assert "".join(line[4:] for line in lines[2:]).replace(" ", "") == value.replace(" ", "")
