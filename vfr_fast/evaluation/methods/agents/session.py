"""One agent's work on one problem: its conversation with the model, and its use of the tools."""

from collections.abc import Callable, Sequence

from vfr_fast.errors import LimitError
from vfr_fast.evaluation.methods.agents.calls import Call
from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.prompts import WORLDS
from vfr_fast.evaluation.methods.agents.tools import use_tool
from vfr_fast.evaluation.methods.calling import model_deadline, model_of
from vfr_fast.evaluation.methods.forms import form_of
from vfr_fast.evaluation.records import Context, Method, Prediction, Question
from vfr_fast.models import Message

_LONGEST_OBSERVATION = 1000


class Session:
    """Each reply and each tool has its own deadline, so a replayed run ends as a live one does."""

    def __init__(self, question: Question, context: Context) -> None:
        self.question = question
        self._context = context
        self._form = form_of(question)
        self._messages: list[Message] = []

    def begin(self, prompt: Sequence[Message], grammar: str) -> str:
        self._messages = list(prompt)
        return self.say(self.question.text + WORLDS[self.question.world], grammar)

    def say(self, text: str, grammar: str) -> str:
        """The model's reply. Raises StepError if it is cut short."""
        context = self._context
        self._messages.append(Message("user", text))
        reply = model_of(context).complete(
            tuple(self._messages),
            max_tokens=context.caps.reasoning,
            deadline=model_deadline(context),
            grammar=f"{grammar}form ::= {self._form.rule}\n",
        )
        if reply.truncated:
            raise StepError("truncated", "the reply reached its cap")
        self._messages.append(Message("assistant", reply.text))
        return reply.text

    def result(self, call: Call) -> str:
        """A tool's answer, or the model's own. Raises StepError."""
        if call.name == "answer":
            if not call.text:
                raise StepError("missing_answer", "the answer is empty")
            return call.text
        text = self.question.text if call.text is None else call.text
        return use_tool(call.name, text, self.question.world, self._context.timeout)

    def observe(self, call: Call) -> str:
        try:
            seen = self.result(call)
        except StepError as error:
            seen = f"error: {error}"
        return seen if len(seen) <= _LONGEST_OBSERVATION else seen[:_LONGEST_OBSERVATION] + "..."


def as_method(strategy: Callable[[Session], str]) -> Method:
    """The model chose what each solver was given, so no answer is more than `unverified`."""

    def method(question: Question, context: Context) -> Prediction:
        try:
            return Prediction(strategy(Session(question, context)), "unverified")
        except StepError as error:
            return Prediction(None, failure=error.failure)
        except LimitError:
            return Prediction(None, failure="limit")

    return method
