"""The four agents. Each returns its answer or raises StepError."""

from vfr_fast.evaluation.methods.agents import calls, prompts
from vfr_fast.evaluation.methods.agents.calls import Call, read_call, read_plan, read_program
from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter import run_program
from vfr_fast.evaluation.methods.agents.session import Session


def tool_calling(session: Session) -> str:
    return session.result(read_call(session.begin(prompts.TOOL_CALLING, calls.CALL)))


def react(session: Session) -> str:
    """The model must answer once it has used its steps, or repeats an action."""
    made: list[Call] = []
    call = read_call(session.begin(prompts.REACT, calls.THOUGHT_AND_CALL))
    while call.name != "answer":
        observation = f"Observation: {session.observe(call)}"
        if call in made or len(made) + 1 == calls.MOST_STEPS:
            return _conclude(session, f"{observation}\n", calls.THOUGHT_AND_ANSWER)
        made.append(call)
        call = read_call(session.say(observation, calls.THOUGHT_AND_CALL))
    return session.result(call)


def program_of_thought(session: Session) -> str:
    source = read_program(session.begin(prompts.PROGRAM_OF_THOUGHT, calls.PROGRAM))
    return run_program(source, session.question, session.result)


def plan_and_solve(session: Session) -> str:
    """The plan is fixed before any tool is used. Each step sees the results so far."""
    seen = ""
    for number, step in enumerate(read_plan(session.begin(prompts.PLAN_AND_SOLVE, calls.PLAN)), 1):
        call = read_call(session.say(f"{seen}Step {number}: {step}", calls.CALL))
        if call.name == "answer":
            return session.result(call)
        seen = f"Result: {session.observe(call)}\n"
    return _conclude(session, seen, calls.ANSWER)


def _conclude(session: Session, seen: str, grammar: str) -> str:
    call = read_call(session.say(f"{seen}Now answer.", grammar))
    if call.name != "answer":
        raise StepError("missing_answer", "the model did not answer when its steps ran out")
    return session.result(call)
