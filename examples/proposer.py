"""A small language model proposes, the verifier answers back, and the solver has the last word.

vfr model pull smollm2-135m
python examples/proposer.py [MODEL]
"""

import sys

import vfr_fast as vfr

PROBLEM = """In a race, there were four runners: Ana, Ben, Cleo, and Dev.
Cleo finished before Ana. Ben finished last. Dev finished before Cleo.
In what order did they finish?"""


def main(engine: vfr.Engine) -> None:
    def propose(attempt: vfr.Attempt) -> str:
        print(f"--- Round {attempt.round}\n{attempt.feedback}")
        reply = engine.complete(f"{attempt.text}\n\n{attempt.feedback}")
        print(f"Model: {reply!r}")
        return reply

    result = vfr.certify(PROBLEM, propose, rounds=3)
    last = result.evidence["rounds"][-1]
    for fault in filter(None, [last["error"], *(v["message"] for v in last["violations"])]):
        print(f"Still wrong: {fault}")
    print(f"--- The {result.evidence['answered_by']} answered")
    print(f"{result.answer} ({result.claim}, {result.trust})")


if __name__ == "__main__":
    main(vfr.Engine(sys.argv[1] if sys.argv[1:] else "smollm2-135m", max_tokens=40))
