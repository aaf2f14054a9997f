import re
from pathlib import Path

from vfr_fast.limits import Deadline
from vfr_fast.program import Program
from vfr_fast.program.spelling import CONSTRAINT_WORDS
from vfr_fast.solving.grounding import ground

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text("utf-8")


def test_the_examples_parse_and_ground():
    examples = re.findall(r"```(?:prolog|json)\n(.*?)```", PAGE, re.DOTALL)
    groundings = [ground(Program.parse(example), Deadline()) for example in examples]
    assert [len(grounding.constraints) for grounding in groundings] == [3, 4, 0, 2]


def test_every_constraint_is_described():
    assert [word for word in CONSTRAINT_WORDS if f"`{word}(" not in PAGE] == []
