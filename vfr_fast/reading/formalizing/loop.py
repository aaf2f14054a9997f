"""The loop itself: formalize, repair, check, and send back only what is still wrong."""

from vfr_fast.limits import Deadline
from vfr_fast.models.protocol import LanguageModel
from vfr_fast.program.reading import Reading
from vfr_fast.reading.formalizing.account import account
from vfr_fast.reading.formalizing.check import Diagnostic, check
from vfr_fast.reading.formalizing.formalize import formalize
from vfr_fast.reading.formalizing.repair import repair
from vfr_fast.reading.formalizing.scene import scene_by_model, scene_of_rules
from vfr_fast.reading.formalizing.task import Draft, Task, make_task
from vfr_fast.reading.formalizing.wording import mentions_order

# From the third call on the prompt may repeat, and greedy decoding would repeat the mistake.
_LATE_TEMPERATURE = 0.7


def read_with_model(
    rules: Reading,
    model: LanguageModel,
    deadline: Deadline,
    *,
    max_calls: int = 3,
) -> Reading:
    """Has the model read the clues of a text, of which `rules` is the rule reader's account.

    If the rules found no entities, one of the `max_calls` goes to finding them. Raises LimitError
    at the deadline.
    """
    scene = scene_of_rules(rules)
    if scene is None and max_calls > 1 and mentions_order(rules.text):
        scene = scene_by_model(rules.text, model, deadline)
        max_calls -= 1
    if scene is None:
        return rules
    task = make_task(rules, scene)
    if not task.asked:
        return rules
    draft = _revised_draft(task, model, deadline, max_calls)
    reading = account(task, draft, check(task, draft))
    program = reading.program
    if rules.program is None and not (program and program.constraints and program.question):
        return rules  # Only the model's word says that this is an ordering problem.
    return reading


def _revised_draft(task: Task, model: LanguageModel, deadline: Deadline, calls: int) -> Draft:
    draft = Draft({})
    diagnostics: list[Diagnostic] = []
    for call in range(calls):
        temperature = _LATE_TEMPERATURE if call > 1 else 0.0
        reply = formalize(task, model, deadline, diagnostics, temperature=temperature, seed=call)
        draft = reply._replace(lines={**draft.lines, **repair(task, reply).lines})
        diagnostics = [found for found in check(task, draft) if _worth_asking(task, found)]
        if not diagnostics:
            break
    return draft


def _worth_asking(task: Task, diagnostic: Diagnostic) -> bool:
    if diagnostic.sentence is None:
        return False
    # Pressing the model on a sentence that nothing can check would only buy a guess.
    return diagnostic.kind != "unclear" or task.rules_reading(diagnostic.sentence) is not None
