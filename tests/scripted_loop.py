"""A scripted model and ready-made readings, for testing the loop apart from the rule reader."""

from vfr_fast.models import Reply
from vfr_fast.program import Constraint, Program, Question, Span
from vfr_fast.program.reading import Direction, Reading, Sentence
from vfr_fast.reading.formalizing.notation import ARROW, Parser
from vfr_fast.reading.formalizing.task import Draft, Scene, make_task

SCENE = Scene(("oak", "red elm", "fir", "yew"), Direction("tallest", "shortest"))
TALLEST = Question(kind="at", position=1)


def c(op, *args):
    return Constraint(op=op, args=args)


OAK = ("The oak is taller than the red elm.", "clue", c("before", "oak", "red elm"))
FIR = ("The fir is the second shortest.", "clue", c("position", "fir", 3))
YEW = ("The yew is the shortest.", "clue", c("position", "yew", 4))


class ScriptedModel:
    """Gives its replies in turn, and keeps the last message and the options of each call."""

    name = "scripted"

    def __init__(self, *replies):
        self._replies = list(replies)
        self.requests, self.options = [], []

    def complete(self, messages, **options):
        self.requests.append(messages[-1].content)
        self.options.append(options)
        reply = self._replies.pop(0)
        return reply if isinstance(reply, Reply) else Reply(reply, 0, 0)


def reply(*lines):
    """A model's reply, from pairs of a sentence and what the model writes for it."""
    return "\n".join(sentence[0] + ARROW + written for sentence, written in lines)


def rules_reading(*parts, scene=SCENE, question=TALLEST):
    """The rules' account of a text, from (sentence, role, *constraints). `scene` may be None."""
    text, sentences = "", []
    for words, role, *constraints in parts:
        span = Span(len(text), len(text) + len(words))
        placed = tuple(one.model_copy(update={"span": span}) for one in constraints)
        sentences.append(Sentence(span, role, placed))
        text += words + " "
    if scene is None:
        return Reading(text, None, tuple(sentences))
    clues = tuple(one for s in sentences if s.role == "clue" for one in s.constraints)
    program = Program(entities=scene.entities, constraints=clues, question=question, source=text)
    return Reading(text, program, tuple(sentences), scene.direction)


def drafted(*lines, question=TALLEST):
    """A task and a draft of it, from pairs of a sentence and what the model wrote for it."""
    task = make_task(rules_reading(*(part for part, _ in lines), question=question), SCENE)
    parse = Parser(SCENE).line
    return task, Draft({n: parse(lines[n][1], kind) for n, kind in task.asked.items()})


def bare(constraints):
    return [one.model_copy(update={"span": None}) for one in constraints]
