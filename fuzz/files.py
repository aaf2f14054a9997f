"""JSON Lines, files of problems, power logs, routers, and a server's replies."""

import io
import json
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from fuzz import Kind, seeds
from vfr_fast import InvalidError, LimitError, ModelError
from vfr_fast.evaluation import problems
from vfr_fast.evaluation.records import Prediction
from vfr_fast.evaluation.report.power_log import read_power_log
from vfr_fast.evaluation.scoring import grade
from vfr_fast.inputs.records import read_records
from vfr_fast.models.server.replies import reply_of
from vfr_fast.reading.wordproblems.reasoning import confidence
from vfr_fast.routing import Router

_RACE = "Ana finished before Bob. Cy finished last. Who finished first?\nOptions:\n(A) Ana\n(B) Cy"
_GOLD = {"entities": ["Ana", "Bob", "Cy"], "constraints": ["before(Ana, Bob)", "position(Cy, 3)"]}
_PROBLEMS = (
    {"id": 1, "text": _RACE, "answer": "A", "category": "ordering", "ask": {"at": 1}, **_GOLD},
    {"text": _RACE, "answer": "Ana > Bob > Cy", "ask": {"order": "reverse"}, **_GOLD},
    {"text": _RACE, "answer": "(B)", "ask": {"options": {"A": "position(Ana, 1)"}}, **_GOLD},
    {"id": "a", "text": "What is 1 + 2?", "answer": 3.0, "world": "open", "entities": 3},
    {"examples": [{"input": _RACE, "target": "(A)"}, {"input": "Is it?", "target": True}]},
)
_LOGS = (
    "time,watts\n1700000000,4.5\n1700000001000,5 W\n# off\n1700000002,n/a\n",
    "Meter,2\nDate;Time;Power (mW)\n2024/01/02;9:00:00;4,5\n2024-01-02;09:00:01;1e3 kW\n",
    '2024-01-02T10:00:00Z,"1,250"\n2024-01-02 10:00:01 UTC,3\n0001-01-02T10:00:02+01:00,3\n',
)
_STEP = {"token": "7", "logprob": -0.1, "bytes": [55]}
_CHOICE = {
    "message": {"content": "77", "reasoning_content": "so"},
    "finish_reason": "stop",
    "logprobs": {"content": [_STEP, {**_STEP, "top_logprobs": [{"token": "8", "logprob": -2}]}]},
}
_COMPLETION = {"choices": [_CHOICE], "usage": {"prompt_tokens": 3, "completion_tokens": 2}}


def kinds() -> dict[str, Kind]:
    records = [*map(json.dumps, _PROBLEMS), *seeds.files("examples/problems.jsonl")]
    routers = seeds.files("tests/routing/fixtures/*.json")
    return {
        "records": Kind(check_records, records),
        "problems": Kind(partial(_as_a_file, check_problems), records),
        "power": Kind(partial(_as_a_file, check_power_log), _LOGS),
        "router": Kind(partial(_as_a_file, check_router), routers),
        "server": Kind(check_completion, [json.dumps(_COMPLETION)]),
    }


def _as_a_file(check: Callable[[Path], None], text: str) -> None:
    with NamedTemporaryFile() as file, suppress(InvalidError, LimitError):
        file.write(text.encode(errors="surrogatepass"))
        file.flush()
        check(Path(file.name))


def check_records(text: str) -> None:
    with suppress(InvalidError):  # A file that is not text is refused as a whole.
        for record in read_records(io.StringIO(text)):
            json.dumps(record.id, allow_nan=False)
            record.text.encode()


def check_problems(path: Path) -> None:
    for problem in problems.load(path):
        grade(problem, Prediction("Ana > Bob", reading=problem.reading))
    problems.load(path, "order", limit=1)


def check_power_log(path: Path) -> None:
    for time, watts in read_power_log(path):
        assert math.isfinite(time) and 0 <= watts < math.inf


def check_router(path: Path) -> None:
    router = Router.load(path)
    for text in (_RACE, "one plus 2", path.read_text("utf-8", "replace")):
        classes = router.alphabet.classes_of(text)
        accepting = (name for name, dfa in router.dfas.items() if dfa.accepts(classes))
        assert router.route(text) == next(accepting, router.default)


def check_completion(text: str) -> None:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):  # The transport refuses these.
        return
    with suppress(ModelError):
        reply = reply_of(found, max_tokens=8, greedy=True)
        reply.text.encode()
        assert reply.margin >= 0 and 0 <= confidence(reply.tokens) <= 1
