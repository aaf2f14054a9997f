"""Runs a model's program, in a small subset of Python, by walking its syntax tree.

Python itself only parses the text. The only values are numbers, strings, lists, tuples and None,
and a function is not a value, so a program can reach no other object. Arithmetic is exact.
"""

from collections.abc import Callable
from functools import partial
from itertools import count

from vfr_fast.evaluation.methods.agents.calls import Call
from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter.machine import Machine
from vfr_fast.evaluation.methods.agents.interpreter.values import Value, number_in, size_of, text_of
from vfr_fast.evaluation.methods.agents.tools import TOOLS
from vfr_fast.evaluation.records import Question

MAX_TOOL_CALLS = 32

_TRUTHS = {"yes": True, "no": False}


def run_program(source: str, question: Question, use: Callable[[Call], str]) -> str:
    """The value of `answer` or, without one, the last thing printed. Raises StepError."""
    calls = count(1)

    def tool(name: str, argument: Value) -> Value:
        if next(calls) > MAX_TOOL_CALLS:
            raise StepError("limit", f"more than {MAX_TOOL_CALLS} calls to tools")
        result = use(Call(name, text_of(argument)))
        number = number_in(result)
        return _TRUTHS.get(result, result) if number is None else number

    machine = Machine({"problem": question.text}, {name: partial(tool, name) for name in TOOLS})
    machine.run(source)
    answer = machine.variables.get("answer", machine.printed)
    size_of(answer)  # A list may have grown, through another name, since it was last measured.
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    parts = answer if isinstance(answer, list | tuple) else [answer]
    text = (" > " if question.whole_order else ", ").join(map(text_of, parts)).strip()
    if answer is None or not text:
        raise StepError("missing_answer", "the program gives no answer")
    return text
