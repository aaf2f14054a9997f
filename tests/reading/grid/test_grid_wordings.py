from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.program.printer import constraint_text, group_text
from vfr_fast.reading.grid import read_grid


def cases():
    scene, is_open = [], False
    for line in Path(__file__).with_name("wordings.txt").read_text("utf-8").splitlines():
        if line.startswith("=="):
            scene, is_open = [*(scene if is_open else []), line[3:]], True
        elif "=>" in line and not line.startswith("%"):
            is_open = False
            clue, meaning = line.split(" => ")
            yield pytest.param("\n".join(scene), clue, meaning, id=clue)


@pytest.mark.parametrize(("scene", "clue", "meaning"), list(cases()))
def test_a_wording_has_its_meaning(scene, clue, meaning):
    reading = read_grid(f"{scene}\n\nClues:\n1. {clue}")
    sentence = reading.sentences[-1]
    if meaning == "unread":
        assert sentence.role == "unread"
        return
    assert sentence.role == "clue", sentence.note
    groups = " ".join(group_text(group).rstrip(".") + "." for group in reading.program.groups)
    read = f"and({', '.join(map(constraint_text, sentence.constraints))})"
    disagreement = vfr.solve(f"{groups} xor({read}, {meaning.lstrip('? ')}).")
    assert disagreement.status == "unsat", read
    assert bool(reading.doubts) == meaning.startswith("?"), reading.doubts
