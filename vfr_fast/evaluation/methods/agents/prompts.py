"""What each agent's model is shown first. Three worked problems are common to all."""

from vfr_fast.models import Message

_TOOLS = (
    "Tools: arithmetic works out an expression, algebra solves equations, and logic answers a "
    "question about facts, rules or clues. Give a tool text in quotes, or the word problem to "
    "pass it the whole problem. No tool can read a story."
)
_ANSWER = 'answer("...") gives your final answer, with no explanation.'

_EQUATION = "Solve 7*k - 4 = 2*k + 31 for k."
_RULES = "Moss is damp. Damp things are soft. Is moss soft?"
_STORY = (
    "A ferry carries 18 cars a trip. It makes 4 trips before noon, and 3 more than that after "
    "noon. How many cars does it carry in all?"
)


def _prompt(instruction: str, *examples: tuple[str, ...]) -> tuple[Message, ...]:
    """The turns of an example alternate, the user's first."""
    turns = [
        Message("assistant" if at % 2 else "user", turn)
        for example in examples
        for at, turn in enumerate(example)
    ]
    return Message("system", instruction), *turns


TOOL_CALLING = _prompt(
    f"Solve the problem with one call, to a tool or to answer. {_ANSWER} {_TOOLS}",
    (_EQUATION, "algebra(problem)"),
    (_RULES, "logic(problem)"),
    (_STORY, 'arithmetic("18 * (4 + (4 + 3))")'),
)

REACT = _prompt(
    f"Solve the problem in turns of one brief thought and one action. {_ANSWER} {_TOOLS}",
    (
        _EQUATION,
        "Thought: This is an equation.\nAction: algebra(problem)",
        "Observation: 7",
        'Thought: That is all.\nAction: answer("7")',
    ),
    (
        _RULES,
        "Thought: These are facts and rules.\nAction: logic(problem)",
        "Observation: yes",
        'Thought: That is all.\nAction: answer("yes")',
    ),
    (
        _STORY,
        'Thought: First, the trips after noon.\nAction: arithmetic("4 + 3")',
        "Observation: 7",
        'Thought: Each of the 4 + 7 trips has 18 cars.\nAction: arithmetic("(4 + 7) * 18")',
        "Observation: 198",
        'Thought: That is all.\nAction: answer("198")',
    ),
)

# Python does the arithmetic, so that tool goes unmentioned. No example opens with `answer`, or
# a small model does the same for a story, and so takes no steps.
PROGRAM_OF_THOUGHT = _prompt(
    "Solve the problem with a short Python program that sets answer. Use no imports, methods or "
    "def. Work out a story or a sum yourself, one step on each line. For bare equations there is "
    "algebra(problem), and for facts, rules or clues there is logic(problem).",
    (
        "Odile buys an $80 lamp at 15% off, and pays with $100. What is her change?",
        "price = 80\ndiscount = price * 15 / 100\ncost = price - discount\nanswer = 100 - cost",
    ),
    (_EQUATION, "solution = algebra(problem)\nanswer = solution"),
    (_RULES, "holds = logic(problem)\nanswer = holds"),
    (
        _STORY,
        "cars_per_trip = 18\ntrips_before = 4\ntrips_after = trips_before + 3\n"
        "answer = (trips_before + trips_after) * cars_per_trip",
    ),
)

PLAN_AND_SOLVE = _prompt(
    f"First write a short numbered plan. Then do each step with one call. {_ANSWER} {_TOOLS}",
    (
        _EQUATION,
        "1. Solve the equation.",
        "Step 1: Solve the equation.",
        "algebra(problem)",
        "Result: 7\nNow answer.",
        'answer("7")',
    ),
    (
        _RULES,
        "1. Apply the rules.",
        "Step 1: Apply the rules.",
        "logic(problem)",
        "Result: yes\nNow answer.",
        'answer("yes")',
    ),
    (
        _STORY,
        "1. Count the trips after noon.\n2. Multiply all trips by 18.",
        "Step 1: Count the trips after noon.",
        'arithmetic("4 + 3")',
        "Result: 7\nStep 2: Multiply all trips by 18.",
        'arithmetic("(4 + 7) * 18")',
        "Result: 198\nNow answer.",
        'answer("198")',
    ),
)

# The tools are told the world, so the model is too.
WORLDS = {
    None: "",
    "closed": "\nWhat cannot be derived is false.",
    "open": "\nWhat can be neither derived nor refuted is unknown.",
}
