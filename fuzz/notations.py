"""A model's replies. A server may ignore the grammar, so they may be any text at all."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any

from fuzz import TIMEOUT, Kind, seeds
from fuzz.results import check_result
from vfr_fast import ask
from vfr_fast.evaluation.methods.agents.calls import Call, read_call, read_plan, read_program
from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter import run_program
from vfr_fast.evaluation.methods.agents.tools import use_tool
from vfr_fast.evaluation.records import Question
from vfr_fast.models import Message, Reply
from vfr_fast.reading.glossing import notation

_FRIENDS = "There are three friends: Ana, Bob and Cy. "
_CLUES = ("Ana is older than Bob.", "Cy is the youngest.", "Who is the oldest?")
_PLAIN = _FRIENDS + " ".join(_CLUES)
_ODD = _FRIENDS + "Ana out-greybeards Bob. Cy is the youngest. Whose beard wins for Ana?"
_UNNAMED = "zed pips quill to the first post; quill pips vex. the first one home?"
_STORY = "Sam has 3 pens and buys 4 more. He gives away 0. How many pens does he have now?"

_READINGS = (
    ("Ana, Bob: nearer oldest", "Cy: #1 from youngest", "ask who #1 from oldest"),
    ("Bob, Ana: just nearer oldest; Ana, Cy: distance 2", "none", "ask order from youngest"),
    ("if Ana, Bob: adjacent then not Cy: #2 from oldest", "unclear", "ask where Cy from oldest"),
    ("Ana, Bob, Cy: between or Ana > Bob", "position(Cy, 3)", "ask whether Ana, Cy: adjacent"),
    ("before(Ana, Bob)", "Cy: #3 from oldest", "ask which must"),
)
_SCENE = (
    "Items: zed, quill, vex\nEnds: first, last\n\n"
    "zed pips quill to the first post; quill pips vex. => zed, quill: nearer first; "
    "quill, vex: nearer first\nthe first one home? => ask who #1 from first"
)
_GLOSSES = (
    *("X older Y\n\nX last\n\nwhere X", "X younger Y by 2, Y not first", "X beside Y or X end"),
    *("if X second last so Y middle", "whether X between Y X", "X older Y directly\n\nwho eighth"),
    *("order reverse", "which could", "none"),
)
_SUMS = (
    *("pens = 3 + 4\nleft = (pens - 0) * 3 / 4\nanswer = left", "answer = 3/4 + 0.0"),
    *("3 + 4 = 7.\nThe answer is \\boxed{\\frac{14}{2}}", "Answer: (A) twenty-one and a half"),
)


class Scripted:
    """Gives the paragraphs of a text in turn, as its replies."""

    name = "scripted"

    def __init__(self, text: str, is_reader: bool) -> None:
        self._replies, self.is_reader = cycle(text.split("\n\n")), is_reader

    def complete(self, messages: Sequence[Message], **options: Any) -> Reply:
        reply = next(self._replies)
        if self.is_reader:  # A reading counts only if it follows a swap of the names.
            shown = notation.letters_in(messages[-1].content)
            reply = notation.renamed(reply, dict(zip(notation.LETTERS, shown, strict=False)))
        return Reply(reply, 1, 1)


def kinds() -> dict[str, Kind]:
    formal = ["\n".join(map(" => ".join, zip(_CLUES, each, strict=True))) for each in _READINGS]
    sums = seeds.strings("tests/reading/wordproblems/test_[qs]*.py")
    agents = seeds.strings("tests/evaluation/methods/agents/test_*.py")
    return {
        "formal": Kind(partial(check_reading, _PLAIN, False), formal),
        "scene": Kind(partial(check_reading, _UNNAMED, False), [_SCENE]),
        "gloss": Kind(check_gloss, _GLOSSES),
        "sum": Kind(check_sum, seeds.distinct([*_SUMS, *sums])),
        "agent": Kind(check_agent, seeds.distinct(agents, shortest=8)),
    }


def check_reading(problem: str, is_reader: bool, text: str) -> None:
    result = ask(problem, model=Scripted(text, is_reader), reader="model", timeout=TIMEOUT)
    check_result(result)
    assert result.trust != "certified" or (problem, result.answer) == (_PLAIN, "Ana")


def check_gloss(text: str) -> None:
    for problem in (_PLAIN, _ODD):
        check_reading(problem, True, text)


def check_sum(text: str) -> None:
    for problem in (_STORY, f"{_STORY}\n(A) 7\n(B) 12"):
        result = ask(problem, model=Scripted(text, False), timeout=TIMEOUT)
        check_result(result)
        assert result.trust != "certified"


def check_agent(text: str) -> None:
    def use(call: Call) -> str:
        return use_tool(call.name, call.text or _STORY, None, TIMEOUT)

    for read in (read_call, read_plan):
        with suppress(StepError):
            read(text)
    with suppress(StepError):
        run_program(read_program(text), Question(_STORY), use)
