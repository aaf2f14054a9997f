"""Texts to start from, taken from the project's examples, pages and tests."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent
_LONGEST = 3000


def files(*patterns: str) -> list[str]:
    return [path.read_text("utf-8") for each in patterns for path in sorted(ROOT.glob(each))]


def lines(*patterns: str) -> list[str]:
    return [line for text in files(*patterns) for line in text.splitlines()]


def code_blocks() -> list[str]:
    pages = "\n".join(files("README.md", "docs/*.md"))
    return re.findall(r"^```\w*\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)


def strings(*patterns: str) -> Iterator[str]:
    """The string literals of Python files."""
    for source in files(*patterns):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def distinct(texts: Iterable[str], shortest: int = 1) -> list[str]:
    return [text for text in dict.fromkeys(texts) if shortest <= len(text) <= _LONGEST]
