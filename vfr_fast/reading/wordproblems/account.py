"""A word problem's reading: what each sentence gave to the model's calculation."""

from collections.abc import Sequence

from vfr_fast.program.maths import Calculation, Choice
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.program.terms import Span
from vfr_fast.reading.wordproblems.numerals import numerals
from vfr_fast.reading.wordproblems.question import Problem
from vfr_fast.reading.wordproblems.steps import Step, Working, story_of


def calculation_of(problem: Problem, working: Working) -> Calculation:
    choices = [Choice(o.label, (o.value,)) for o in problem.options if o.value is not None]
    return Calculation(working.steps[-1].expression, decimal=True, choices=tuple(choices))


def account(problem: Problem, working: Working, values: Sequence[str]) -> Reading:
    """`values` are those of the steps."""
    sentences = [Sentence(option.span, "option") for option in problem.options]
    for span in problem.sentences:
        forms = _numbers_from(span, problem, working)
        if span == problem.question:
            forms += map(_step_text, working.steps, values)
        role: Role = "question" if span == problem.question else "clue"
        sentences.append(Sentence(span, role, forms=tuple(forms)))
    sources = working.sources.values()
    return Reading(
        problem.text,
        None,
        tuple(sorted(sentences)),
        doubts=("a model chose the calculation", *_unused(problem, working)),
        category="word",
        problem=calculation_of(problem, working),
        assumptions=tuple(dict.fromkeys(each.assumption for each in sources if each.assumption)),
    )


def unanswered(problem: Problem, note: str) -> Reading:
    start = len(problem.text) - len(problem.text.lstrip())
    whole = Span(start, max(start, len(problem.text.rstrip())))
    return Reading(problem.text, None, (Sentence(whole, "unread", note=note),), category="word")


def _numbers_from(sentence: Span, problem: Problem, working: Working) -> list[str]:
    return [
        f'{number} from "{problem.text[slice(*source.span)]}"'
        for number, source in working.sources.items()
        if sentence.start <= source.span.start < sentence.end
    ]


def _step_text(step: Step, value: str) -> str:
    return " = ".join(dict.fromkeys((step.name, step.formula, value)))


def _unused(problem: Problem, working: Working) -> list[str]:
    values = {source.value for source in working.sources.values()}
    starts = {source.span.start for source in working.sources.values()}
    unused = [
        f'"{problem.text[slice(*span)]}"'
        for span, value, pieces in numerals(story_of(problem))
        if span.start not in starts and values.isdisjoint((value, *pieces))
    ]
    return [f"the calculation does not use {', '.join(dict.fromkeys(unused))}"] if unused else []
