"""Scores `ask` on problems with known answers, in JSON Lines with `text` and `answer`.

python training/measure.py training/problems/tuning.jsonl --reader rules --show wrong
"""

import argparse
import json
import resource
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import vfr_fast as vfr

OUTCOMES = ("right", "wrong", "unread")


def outcome_of(result: vfr.Result, gold: str) -> str:
    """`ambiguous` and `unsat` are answers like any other."""
    if result.trust is None:
        return "unread"
    return "right" if (result.answer or result.status).casefold() == gold.casefold() else "wrong"


def describe(problem: dict[str, Any], result: vfr.Result) -> str:
    evidence, entities = result.evidence, result.program and result.program.entities
    lines = [f"{problem['id']}: {result.answer or result.status} ({result.trust})"]
    lines += [f"  expected {problem['answer']}; entities {entities}"]
    for each in evidence.get("sentences", ()):
        meaning = ", ".join(each["reading"]) or each["role"]
        note = each["note"] if each["role"] == "unread" else ""
        lines.append(
            f"  {each['text']}  => {meaning} {note} {each['origin']}".removesuffix("rules")
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--reader", default="auto")
    parser.add_argument("--model")
    parser.add_argument("--show", choices=OUTCOMES, help="print the problems with this outcome")
    parser.add_argument("--every", type=int, default=1, help="take only every n-th problem")
    options = parser.parse_args()
    problems = [*map(json.loads, options.file.read_text("utf-8").splitlines())][:: options.every]
    engine = vfr.Engine(options.model, reader=options.reader)

    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    tokens, started = 0, time.process_time()
    for problem in problems:
        result = engine.ask(problem["text"])
        outcome = outcome_of(result, problem["answer"])
        tokens += result.usage.completion_tokens
        for tier in (problem.get("tier", "other"), "all"):
            tallies[tier].update(["problems", outcome, f"{outcome} {result.trust}"])
        if outcome == options.show:
            print(describe(problem, result))

    for tier, tally in sorted(tallies.items()):
        shares = (
            f"{name} {tally[name]} ({tally[name] / tally['problems']:.1%})" for name in OUTCOMES
        )
        certified = f"certified: {tally['right certified']} right, {tally['wrong certified']} wrong"
        print(f"{tier:<11}{', '.join(shares)}; {certified}")
    seconds = (time.process_time() - started) / len(problems)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"each: {tokens / len(problems):.1f} generated tokens, {seconds:.3f} CPU seconds")
    print(f"peak memory, on Linux: {peak:.0f} MB")


if __name__ == "__main__":
    main()
