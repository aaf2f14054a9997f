"""One call of the model, and its reply as a draft. The reply is parsed and never executed."""

from collections.abc import Sequence

from vfr_fast.limits import Deadline
from vfr_fast.models.protocol import LanguageModel
from vfr_fast.reading.formalizing import prompts
from vfr_fast.reading.formalizing.check import Diagnostic
from vfr_fast.reading.formalizing.kinds import grounded
from vfr_fast.reading.formalizing.notation import ARROW, Parser, reply_grammar
from vfr_fast.reading.formalizing.task import Draft, Line, Task
from vfr_fast.reading.formalizing.wording import words

# A quotation takes at most a token for each byte, and a reading seldom more than this.
_TOKENS_PER_READING = 48


def formalize(
    task: Task,
    model: LanguageModel,
    deadline: Deadline,
    diagnostics: Sequence[Diagnostic] = (),
    *,
    temperature: float = 0.0,
    seed: int = 0,
    max_tokens: int | None = None,
) -> Draft:
    """The model's reading of the task's sentences or, given diagnostics, of only theirs."""
    faulted = {diagnostic.sentence for diagnostic in diagnostics}
    numbers = [number for number in task.asked if number in faulted or not diagnostics]
    quotes = [task.quote(number) for number in numbers]
    kinds = [task.asked[number] for number in numbers]
    messages = list(prompts.CLUES)
    # Chosen by the task and not by `numbers`, so that a second call shares the first one's prefix.
    if task.scene.types:
        messages += prompts.TYPES
    elif any(task.rules_reading(number) is None for number in task.asked):
        messages += prompts.HARDER
    if {"question", "either"}.intersection(task.asked.values()):
        messages += prompts.QUESTIONS
    faults = dict.fromkeys(diagnostic.message for diagnostic in diagnostics)
    reply = model.complete(
        [*messages, prompts.request(task.scene, quotes, faults)],
        max_tokens=max_tokens or sum(len(quote.encode()) + _TOKENS_PER_READING for quote in quotes),
        deadline=deadline,
        grammar=reply_grammar(task.scene, list(zip(quotes, kinds, strict=True))),
        temperature=temperature,
        seed=seed,
    )
    # A reply that was cut short can still parse, and would then mean something else.
    return Draft({}, truncated=True) if reply.truncated else _parse(task, numbers, reply.text)


def _parse(task: Task, numbers: Sequence[int], reply: str) -> Draft:
    parser = Parser(task.scene)
    waiting: dict[tuple[str, ...], list[int]] = {}
    for number in numbers:
        waiting.setdefault(tuple(words(task.quote(number))), []).append(number)
    lines: dict[int, Line] = {}
    strays = []
    for text in filter(str.strip, reply.split("\n")):
        quote, _, reading = text.rpartition(ARROW.strip())
        if matching := waiting.get(tuple(words(quote))):
            number = matching.pop(0)
            lines[number] = parser.line(reading.strip(), task.asked[number])
        else:
            strays.append(text)
    return grounded(Draft(lines, tuple(strays)))
