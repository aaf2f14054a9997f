r"""Expands the templates in phrases/: common.txt, then one file for the category.

A line `== name` opens a rule, and each line under it is one alternative. `query` is the start.

    [a|b|]         one of these
    {name}         one alternative of a rule
    {name 2-5}     two to five of them, joined by spaces; ` and`, ` comma`, ` lines` or ` clues`
                   after the range picks another layout
    {role=name}    for the rest of this query, {role} means {name}
    {2..99}        an integer
    ~  \n          capitalise the next letter; a new line
"""

import random
import re
from pathlib import Path

_FOLDER = Path(__file__).with_name("phrases")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{([^{}]*)\}")
_MARKERS = ("{}. ", "{}. ", "{}) ", "({}) ", "- ", "- ", "* ", "• ", "")


class Grammar:
    def __init__(self, category: str, rng: random.Random) -> None:
        self._rules = _rules_of("common") | _rules_of(category)
        self._rng = rng
        self._roles: dict[str, str] = {}

    def query(self) -> str:
        self._roles = {}
        text = re.sub(" +", " ", self._expand("query").replace(r"\n", "\n"))
        text = re.sub(r"~+ ?(.)", lambda match: match[1].upper(), text)
        return re.sub(" ?\n ?", "\n", text).strip()

    def _expand(self, name: str) -> str:
        text = self._rng.choice(self._rules[self._roles.get(name, name)])
        replaced = 1
        while replaced:
            text, replaced = _CHOICE.subn(lambda match: self._rng.choice(match[1].split("|")), text)
        return _SLOT.sub(lambda match: self._fill(match[1]), text)

    def _fill(self, slot: str) -> str:
        if "=" in slot:
            role, name = slot.split("=")
            self._roles[role] = name
            return ""
        if ".." in slot:
            return str(self._between(slot, ".."))
        name, *repeat = slot.split()
        if not repeat:
            return self._expand(name)
        parts = [self._expand(name) for _ in range(self._between(repeat[0], "-"))]
        return self._laid_out(parts, repeat[1] if len(repeat) > 1 else "spaces")

    def _between(self, bounds: str, separator: str) -> int:
        low, high = bounds.split(separator)
        return self._rng.randint(int(low), int(high))

    def _laid_out(self, parts: list[str], layout: str) -> str:
        if layout == "and":
            last = ", and " if len(parts) > 2 and self._rng.random() < 0.5 else " and "
            return ", ".join(parts[:-1]) + last + parts[-1]
        if layout == "clues":
            if self._rng.random() < 0.55:
                return " ".join(parts)
            marker = self._rng.choice(_MARKERS)
            return "\n" + "".join(f"{marker.format(n)}{p}\n" for n, p in enumerate(parts, 1))
        return {"spaces": " ", "comma": ", ", "lines": "\n"}[layout].join(parts)


def _rules_of(stem: str) -> dict[str, list[str]]:
    text = (_FOLDER / f"{stem}.txt").read_text(encoding="utf-8")
    blocks = [block.strip().splitlines() for block in re.split("(?m)^== ", text)[1:]]
    return {name: alternatives for name, *alternatives in blocks}
