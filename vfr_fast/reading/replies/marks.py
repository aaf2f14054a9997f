"""Where a reply says that its answer is, and the spellings that do not matter."""

import re
from collections.abc import Iterable

from vfr_fast.inputs.characters import as_it_looks

_IS = r"[*_]{0,2}(?: (?:is|would be|must be)\b[*_]{0,2}:?| ?[:=])"
_ANSWER = rf"\b(?:answer|correct (?:option|choice)){_IS}|<answer>|^#### (?=[-$\d])|\\boxed(?=\{{)"
_ANSWER_MARK = re.compile(_ANSWER, re.IGNORECASE | re.MULTILINE)
_MARK = re.compile(rf"{_ANSWER}|\b(?:order|solution){_IS}", re.IGNORECASE | re.MULTILINE)
_DECORATION = " \t\"'‘’“”*_`"
_ARTICLE = re.compile(r"^(?:the|an?) ")
# A remark that offers or denies something is not one to overlook.
_ASIDE = re.compile(r" \((?![^()]*\b(?:or|no|not|maybe|perhaps|actually|wrong)\b)[^()]*\)$")

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def announced(text: str) -> list[str]:
    """What follows each "The answer is" or its like, up to the next."""
    return _after(_ANSWER_MARK, text)


def marked(text: str) -> list[str]:
    """The same, counting "The order is" and "Solution:" too."""
    return _after(_MARK, text)


def _after(mark: re.Pattern[str], text: str) -> list[str]:
    parts = (part.partition("</answer>")[0].strip() for part in mark.split(text)[1:])
    return [part for part in parts if part.strip("*$ ")]


def plain(name: str) -> str:
    """Without quotes, emphasis, a full stop, extra spacing, typography or letter case."""
    name = as_it_looks(name)
    return " ".join(name.strip(_DECORATION).removesuffix(".").strip(_DECORATION).casefold().split())


class Speller:
    """Forgives what `plain` drops, an article and a remark in brackets, if one name is left."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(names)
        self._spellings: dict[str, list[str]] = {}

    def __call__(self, word: str) -> str:
        """The name that is meant, or else the word as it is."""
        if word in self.names:
            return word
        if not self._spellings:
            for name in self.names:
                self._spellings.setdefault(plain(name), []).append(name)
        bare = plain(word)
        for form in (bare, _ARTICLE.sub("", bare), _ARTICLE.sub("", plain(_ASIDE.sub("", bare)))):
            if matches := self._spellings.get(form):
                return matches[0] if len(matches) == 1 else word
        return word

    def knows(self, word: str) -> bool:
        return self(word) in self.names
