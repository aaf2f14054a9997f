"""Measures both methods for word problems, and the calibration of the confidence.

python bench/word_problems.py run PROBLEMS.jsonl REPLIES.jsonl --model smollm2-1.7b
python bench/word_problems.py summary PROBLEMS.jsonl REPLIES.jsonl
"""

import hashlib
import json
import math
import random
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

import click
from scipy.stats import binomtest, bootstrap

from vfr_fast.certifying import Case
from vfr_fast.limits import Deadline
from vfr_fast.models import Reply, Token, load_model
from vfr_fast.pipeline.word_problems import answer_word_problem, by_calculation, by_reasoning
from vfr_fast.reading.wordproblems.question import pose
from vfr_fast.reading.wordproblems.steps import RejectedError

LONG, SHORT = 512, 30
BINS = 5
# With a time limit, accuracy would depend on how busy the machine is.
NO_LIMIT = Deadline(math.inf)


class NotRecordedError(Exception):
    pass


class Recording:
    """A model whose replies are kept in a file. Without `ref`, it has only those.

    Decoding is greedy, so the reply for a smaller budget is the start of the recorded one.
    """

    def __init__(self, path, ref=None):
        self._path, self._ref, self._model = path, ref, None
        self._rows = {row["key"]: row for row in read_lines(path)} if path.exists() else {}
        names = {row["model"] for row in self._rows.values()} | ({ref} if ref else set())
        if len(names) != 1:
            raise click.ClickException(f"{path} must hold the replies of one model, not {names}")
        self.name, self.calls = names.pop(), []

    def complete(self, messages, *, max_tokens, deadline, grammar=None):
        key = hashlib.sha256(json.dumps([messages, grammar]).encode()).hexdigest()
        if key not in self._rows:
            self._record(key, messages, max_tokens if grammar else LONG, grammar)
        fields = self._rows[key]["reply"]
        reply = Reply(**fields | {"tokens": tuple(Token(*token) for token in fields["tokens"])})
        if reply.completion_tokens > max_tokens:
            kept = reply.tokens[:max_tokens]
            text = "".join(token.text for token in kept)
            reply = Reply(text, reply.prompt_tokens, max_tokens, truncated=True, tokens=kept)
        self.calls.append(reply)
        return reply

    def _record(self, key, messages, max_tokens, grammar):
        if self._ref is None:
            raise NotRecordedError
        self._model = self._model or load_model(self._ref)
        started = time.process_time()
        reply = self._model.complete(
            messages, max_tokens=max_tokens, deadline=NO_LIMIT, grammar=grammar
        )
        seconds = time.process_time() - started
        row = {"key": key, "model": self.name, "cpu_seconds": seconds, "reply": reply._asdict()}
        self._rows[key] = row
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")


def calculation(text, model):
    try:
        return by_calculation(Case(), pose(text), model, NO_LIMIT)
    except RejectedError:
        return None


def reasoning(budget):
    return lambda text, model: by_reasoning(Case(), pose(text), model, budget, NO_LIMIT)


def product(text, model):
    return answer_word_problem(Case(), text, model, LONG, NO_LIMIT)


REASONING = f"Chain of thought, {LONG} tokens"
METHODS = {
    "Calculation": calculation,
    REASONING: reasoning(LONG),
    f"Chain of thought, {SHORT} tokens": reasoning(SHORT),
    "Calculation, then chain of thought": product,
}


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def outcomes(method, problems, model):
    """Whether it is right, the result and the replies, for each problem that has its replies."""
    for problem in problems:
        model.calls = []
        try:
            result = method(problem["text"], model)
        except NotRecordedError:
            continue
        yield bool(result) and result.answer == problem["answer"], result, model.calls


def print_summary(problems, model):
    # One method at a time, so that the model keeps the state of its examples.
    runs = {name: list(outcomes(method, problems, model)) for name, method in METHODS.items()}
    click.echo(f"{model.name}\n")
    click.echo("| Method | Right | 95% interval | Wrong | No answer | Tokens written, mean |")
    click.echo("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name, rows in runs.items():
        if rows:
            click.echo(f"| {name} | {' | '.join(cells(rows))} |")
    click.echo()
    for name, rows in runs.items():
        kinds = Counter((result.trust, right) for right, result, _ in rows if result)
        counts = [
            f"{trust} {kinds[trust, True]} of {kinds[trust, True] + kinds[trust, False]} right"
            for trust in ("conditional", "unverified")
        ]
        cut = sum(any(reply.truncated for reply in replies) for _, _, replies in rows)
        click.echo(f"{name}: {', '.join(counts)}; {cut} cut short")
    print_calibration(runs[REASONING])


def cells(rows):
    right = sum(right for right, _, _ in rows)
    answered = sum(bool(result and result.answer) for _, result, _ in rows)
    low, high = binomtest(right, len(rows)).proportion_ci(method="wilson")
    tokens = fmean(sum(reply.completion_tokens for reply in replies) for _, _, replies in rows)
    figures = answered - right, len(rows) - answered, round(tokens)
    return f"{right}/{len(rows)}", f"{low:.0%} to {high:.0%}", *map(str, figures)


def print_calibration(rows):
    rows = [row for row in rows if row[1].evidence.get("confidence") is not None]
    rights = [right for right, _, _ in rows]
    if min(rights.count(True), rights.count(False)) < 2:
        return
    scores = {
        "`confidence`": [result.evidence["confidence"] for _, result, _ in rows],
        "Geometric mean over all tokens": [
            math.exp(fmean(token.log_probability for token in reply.tokens))
            for _, _, (reply,) in rows
        ],
        "Always the share that is right": [fmean(rights)] * len(rows),
    }
    click.echo(f"\n{sum(rights)} right of the {len(rows)} answers that have a confidence\n")
    click.echo(f"| Score | Mean | ECE, {BINS} bins | Brier | AUROC | Its 95% interval |")
    click.echo("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name, values in scores.items():
        pairs = list(zip(values, rights, strict=True))
        brier = fmean((score - right) ** 2 for score, right in pairs)
        groups = [[score for score, right in pairs if right is side] for side in (True, False)]
        low, high = bootstrap(
            groups, auroc, n_resamples=2000, method="percentile", rng=0
        ).confidence_interval
        figures = fmean(values), calibration_error(pairs), brier, auroc(*groups)
        click.echo(
            f"| {name} | {' | '.join(f'{x:.2f}' for x in figures)} | {low:.2f} to {high:.2f} |"
        )


def calibration_error(pairs):
    """The gap between score and accuracy in bins of equal width, weighted by their sizes."""
    gaps = Counter()
    for score, right in pairs:
        gaps[min(int(score * BINS), BINS - 1)] += score - right
    return sum(map(abs, gaps.values())) / len(pairs)


def auroc(of_right, of_wrong):
    """The chance that a right answer scores above a wrong one."""
    return fmean((a > b) + (a == b) / 2 for a in map(float, of_right) for b in map(float, of_wrong))


@click.command(help=__doc__.partition("\n")[0])
@click.argument("action", type=click.Choice(["run", "summary"]))
@click.argument("problems", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("replies", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--model", "ref", default="smollm2-1.7b", show_default=True, help="For `run`.")
@click.option("--count", type=click.IntRange(1), default=40)
@click.option("--skip", type=click.IntRange(0), default=0, help="Pass over this many problems.")
@click.option("--seed", default=0)
def main(action, problems, replies, ref, count, skip, seed):
    shuffled = read_lines(problems)
    random.Random(seed).shuffle(shuffled)
    model = Recording(replies, ref if action == "run" else None)
    print_summary(shuffled[skip : skip + count], model)


if __name__ == "__main__":
    main()
