"""The notation of an agent's replies: the grammars that hold them, and reading them back."""

import re
from typing import NamedTuple

from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.tools import TOOLS

MOST_STEPS = 8

# The session adds the rule `form`, for the kind of answer that the question asks for.
# An expression has no bare `=`, since a model likes to write `total = 3 + 4 = 7`.
_RULES = r"""
call ::= (calculation | ("algebra(" | "logic(") ("problem" | quoted)) ")" | answer
calculation ::= "arithmetic(" ("problem" | "\"" [-+*/^%().0-9 ]+ "\"")
answer ::= "answer(\"" form "\")"
quoted ::= "\"" [^"\n]+ "\""
thought ::= "Thought: " words "\nAction: "
words ::= [^\n]+
line ::= " "* (assignment expression | opening words | "else:" | "break" | "continue")
expression ::= ([^=\n()\[\]] | [<>!] "=" | quoted | bracketed)+ (" if " words)?
bracketed ::= [(\[] ([^\n()\[\]] | bracketed)* [)\]]
assignment ::= name ("[" [^\]\n]+ "]" | (", " name)*) " " [-+*/%]? "= "
opening ::= "if " | "elif " | "for " | "while " | "print(" | "#"
name ::= [a-zA-Z] [a-zA-Z0-9_]*
"""
_LATER_STEPS = "".join(rf' ("\n{n}. " words' for n in range(2, MOST_STEPS + 1))

CALL = f"root ::= call{_RULES}"
ANSWER = f"root ::= answer{_RULES}"
THOUGHT_AND_CALL = f"root ::= thought call{_RULES}"
THOUGHT_AND_ANSWER = f"root ::= thought answer{_RULES}"
PLAN = f'root ::= "1. " words{_LATER_STEPS}{")?" * (MOST_STEPS - 1)}{_RULES}'
PROGRAM = rf'root ::= line ("\n" "\n"? line)* "\n"?{_RULES}'

# A server may ignore a grammar, so these take more than the grammars allow.
_CALL = re.compile(rf"^(?:Action:)?[ `]*({'|'.join(TOOLS)}|answer)\((.*)\)", re.MULTILINE)
_STEP = re.compile(r"^ *\d+[.)] +(\S.*)", re.MULTILINE)
_FENCED = re.compile(r"```\w*\r?\n(.*?)```", re.DOTALL)


class Call(NamedTuple):
    """`name` is a tool or `answer`. A `text` of None stands for the whole problem."""

    name: str
    text: str | None


def read_call(reply: str) -> Call:
    if not (found := _CALL.search(reply)):
        raise StepError("syntax", "the reply holds no call")
    name, argument = found[1], found[2].strip()
    if argument == "problem":
        return Call(name, None)
    return Call(name, argument.strip("\"' ").replace("\\n", "\n"))


def read_plan(reply: str) -> list[str]:
    if not (steps := _STEP.findall(reply)):
        raise StepError("syntax", "the reply holds no numbered step")
    return steps[:MOST_STEPS]


def read_program(reply: str) -> str:
    return found[1] if (found := _FENCED.search(reply)) else reply.strip()
