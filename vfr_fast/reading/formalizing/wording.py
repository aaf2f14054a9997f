"""The few things that the check can tell about a sentence without parsing it."""

import re
from collections import Counter
from collections.abc import Sequence

_ARTICLES = frozenset({"a", "an", "the"})
_LINKS = _ARTICLES | {"and", "of", "in", "on", "at", "to", "for", "s"}
_PRONOUNS = frozenset(
    {"he", "she", "it", "they", "him", "her", "them", "his", "hers", "its", "their"}
    | {"former", "latter"}
)
_ORDER_WORD = re.compile(
    r"\b(first|second|third|[a-z]+(?:[rfxnh]th|eth|est|most)|\d+(?:st|nd|rd|th)|last|most|least"
    r"|worst|order\w*|rank\w*|sort\w*|arrang\w*|sequence|list|position|place|seat|floor|slot"
    r"|front|back|middle|top|bottom|left|right|end|before|after|than|ahead|behind|above|below"
    r"|next|between|wins?|won)\b",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"\bhow (many|much|long|far|old)\b", re.IGNORECASE)
_LABEL = re.compile(r"\(?([A-Za-z])\)|([A-Z])\.(?= )")


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def one_line(text: str) -> str:
    """The text with single spaces, and without control characters, which no grammar can quote."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def option_label(sentence: str) -> str | None:
    """The letter with which an option opens."""
    found = _LABEL.match(sentence)
    return (found[1] or found[2]).upper() if found else None


def has_pronoun(sentence: str) -> bool:
    return not _PRONOUNS.isdisjoint(words(sentence))


def mentions_order(text: str) -> bool:
    """Whether there is a word for a place in an order, or for a comparison."""
    return bool(_ORDER_WORD.search(text))


def asks_about_order(question: str) -> bool:
    return mentions_order(question) and not _AMOUNT.search(question)


class Names:
    """Finds entities in a sentence, by their whole name or by a word that only one has."""

    def __init__(self, entities: Sequence[str]) -> None:
        self._count = len(entities)
        spelled = {name: tuple(words(name)) for name in entities}
        owners = Counter(word for parts in spelled.values() for word in set(parts))
        self._forms: dict[tuple[str, ...], str] = {
            (word,): name
            for name, parts in spelled.items()
            for word in parts
            if owners[word] == 1 and word not in _LINKS
        }
        self._forms.update({parts: name for name, parts in spelled.items()})
        self._longest = max(map(len, self._forms), default=0)

    def mentioned(self, sentence: str) -> set[str]:
        return {word for word, is_name in self._scan(sentence) if is_name}

    def lists_all(self, sentence: str) -> bool:
        """Whether the sentence names every entity in one plain list, as an introduction does."""
        scanned = self._scan(sentence)
        places = [place for place, (_, is_name) in enumerate(scanned) if is_name]
        if len(self.mentioned(sentence)) < self._count or not places:
            return False
        inside = {word for word, is_name in scanned[places[0] : places[-1]] if not is_name}
        ordered = {"order", "respectively"}.intersection(words(sentence))
        return inside <= _ARTICLES | {"and"} and not ordered

    def _scan(self, sentence: str) -> list[tuple[str, bool]]:
        """Each word or, longest first, each entity, and whether it is an entity."""
        parts, scanned, start = words(sentence), [], 0
        while start < len(parts):
            for size in range(min(self._longest, len(parts) - start), 0, -1):
                if name := self._forms.get(tuple(parts[start : start + size])):
                    break
            else:
                name, size = None, 1
            scanned.append((name or parts[start], name is not None))
            start += size
        return scanned
