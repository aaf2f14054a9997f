"""A model and a run that worker processes can import."""

import json
import os
import re
import signal
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from vfr_fast.errors import LimitError, ModelError
from vfr_fast.evaluation import problems, running
from vfr_fast.evaluation.records import Context
from vfr_fast.evaluation.store import Store
from vfr_fast.models import Reply, Token

METHODS = ["direct", "adaptive", "self-consistency", "rules"]


class Guesser(NamedTuple):
    """Its reply depends on the request alone. Call number `at`, over all processes, has a `fault`.

    Each call leaves a file in `folder`, named by its number, that holds its process and prompt.
    """

    folder: Path
    at: int = 0
    fault: str = "kill"
    name: str = "guesser"

    def complete(self, messages, *, max_tokens, deadline, grammar=None, temperature=0.0, seed=0):
        if self._count(messages[-1].content) == self.at:
            if self.fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise (
                ModelError("down") if self.fault == "error" else LimitError("time", "late", "wait")
            )
        noise = crc32(f"{messages} {seed}".encode())
        words = re.findall(r"\w+", messages[-1].content)
        text = json.dumps({"final_answer": words[noise % 7 // 6]})
        return Reply(text, len(words), 1 + noise % 9, noise % 11 == 0, tokens=(Token("é", -0.5),))

    def calls(self):
        paths = sorted(self.folder.glob("call-*"))
        return [path.read_text().partition(" ")[::2] for path in paths]

    def _count(self, prompt):
        while True:
            number = len(list(self.folder.glob("call-*"))) + 1
            try:
                with (self.folder / f"call-{number:04}").open("x") as file:
                    file.write(f"{os.getpid()} {prompt}")
            except FileExistsError:
                continue
            return number


def evaluate(directory, model, methods=METHODS, **where):
    chosen = problems.load("precedence:n=3,count=4", "order", None, 0)
    with Store(directory) as store:
        return running.run(running.Plan(chosen, methods, model, Context(None), {}), store, **where)


def untimed(records):
    return [record._replace(cost=record.cost[:4]) for record in records]


def stored(directory, name, *fields):
    lines = (directory / f"{name}.jsonl").read_text().splitlines()
    return [tuple(entry[field] for field in fields) for entry in map(json.loads, lines)]
