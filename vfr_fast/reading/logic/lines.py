"""Parses each sentence and finds the one that is asked."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from vfr_fast.limits import in_time
from vfr_fast.program.question import Truth, World
from vfr_fast.program.terms import Span
from vfr_fast.reading.english.grammar import MAX_WORDS
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.logic.choosing import choose, strained_phrase
from vfr_fast.reading.logic.forms import singulars
from vfr_fast.reading.logic.framing import (
    as_said_of,
    frame,
    is_title,
    verdict_of,
    with_plain_lead,
    without_world,
    world_of,
)
from vfr_fast.reading.logic.grammar import parses
from vfr_fast.reading.logic.meanings import Implication, Query
from vfr_fast.reading.logic.syntax import Not, Noun, Predicate, Tree, Words
from vfr_fast.reading.logic.wording import names_in, qualities_in, with_quantifier, worded
from vfr_fast.reading.logic.words import listed

Part: TypeAlias = Literal[
    "statement", "marked", "question", "request", "option", "framing", "unread"
]
# A sentence that fails is the slowest kind, and after this many the text is beyond the rules.
_MOST_FAILURES = 30
_MOST_LEADS = 3
_END_OF_LINE = re.compile(r"[ \t]*[\r\n]")


@dataclass(slots=True)
class Line:
    """What has been made of one sentence so far."""

    span: Span
    words: Words
    part: Part = "unread"
    trees: list[Tree] = field(default_factory=list)
    note: str = ""
    label: str = ""
    asks: bool = False
    verdict: Truth | None = None
    world: World | None = None
    doubts: list[str] = field(default_factory=list)
    implications: list[Implication] = field(default_factory=list)
    query: Query | None = None

    def give_up(self, note: str) -> None:
        self.part, self.note, self.trees, self.doubts = "unread", note, [], []


def lines_of(text: str, passages: list[Passage]) -> list[Line]:
    names, qualities = names_in(passages), qualities_in(passages)
    lines = []
    failures = 0
    for passage in in_time(passages):
        lines.append(_line(text, passage, names, qualities, failures < _MOST_FAILURES))
        failures += lines[-1].part == "unread"
    _recover_from_talk(lines)
    _set_title_aside(text, passages, lines)
    if 0 < failures <= _MOST_LEADS:
        _set_leads_aside(lines)
    for line, best in zip(lines, choose([line.trees for line in lines]), strict=True):
        line.trees = best
        if len(best) > 1:
            line.give_up("its words can be divided in more than one way")
        elif best and (phrase := strained_phrase(best[0])):
            line.doubts.append(f'"{phrase}" was taken as one phrase')
    _find_question(lines)
    return lines


def _line(
    text: str, passage: Passage, names: frozenset[str], qualities: frozenset[str], is_tried: bool
) -> Line:
    if not is_tried:
        return Line(passage.span, (), label=passage.label, note="too much before it was unread")
    if len(passage.tokens.words) > MAX_WORDS:
        return Line(passage.span, (), label=passage.label, note="it is too long")
    words, doubts = worded(passage, text, names)
    words = with_quantifier(words, qualities)
    line = Line(passage.span, words, label=passage.label, note="no rule of logic reads it")
    line.asks, line.doubts = "?" in passage.closing, doubts
    if passage.label:
        line.verdict = verdict_of(words)
        line.trees = [] if line.verdict else parses("statement", words)
        line.part = "option" if line.verdict or line.trees else "unread"
    elif "?" not in passage.closing and (world := world_of(words)):
        line.part, line.world, line.note = "framing", world, f"it says that the world is {world}"
    else:
        words, line.world = without_world(words)
        quotes = any(mark in text[passage.span.start : passage.span.end] for mark in ('"', " '"))
        line.part, line.trees, denies = frame(words, line.asks, quotes)
        if denies:
            line.trees = [Not(tree) for tree in line.trees]
    return line


def _recover_from_talk(lines: list[Line]) -> None:
    """A text may be about puzzles, rules or judges, which are otherwise words of talk."""
    talk = [it for it in lines if it.part in ("framing", "request", "marked") and not it.trees]
    talk = [line for line in talk if not line.world]
    used: set[str] = set()
    fresh = [line for line in lines if line.trees]
    while talk and fresh:
        words = {word for line in fresh for word in _nouns_of(line.trees[0])}
        used |= words | {singular for word in words for singular in singulars(word)}
        fresh = []
        for line in in_time(talk):
            if found := as_said_of(line.words, line.asks, used):
                line.part = found.role
                line.trees = [Not(tree) if found.denies else tree for tree in found.trees]
                fresh.append(line)
        talk = [line for line in talk if not line.trees]


def _nouns_of(tree: Tree) -> Iterator[str]:
    if isinstance(tree, Noun) or isinstance(tree, Predicate) and tree.sort != "verb":
        yield from (word.lower() for word in tree.words[-1:])
    if isinstance(tree, tuple):
        for part in tree:
            yield from _nouns_of(part)


def _set_title_aside(text: str, passages: list[Passage], lines: list[Line]) -> None:
    has_stops = any("." in passage.closing for passage in passages)
    starts = Counter(start for line in lines for start in _starts(line.words))
    for at, (passage, line) in enumerate(zip(passages[:-1], lines, strict=False)):
        is_alone = passage.closing.strip("*") in ("", ":") and _END_OF_LINE.match(
            text, line.span.end
        )
        is_heading = line.words[:1] == ("#",) or ":" in passage.closing
        if (at and not is_heading) or not is_alone or passage.bullet or line.label:
            continue
        if line.part in ("statement", "unread") and is_title(line.words):
            is_talk = not (listed("meta") - listed("closed")).isdisjoint(map(str.lower, line.words))
            # Other sentences would have a form of each word of a statement.
            is_verbless = not line.trees or any(starts[it] < 2 for it in _starts(line.words[1:]))
            if is_verbless and (has_stops or is_talk or not line.trees):
                line.part, line.trees, line.doubts, line.note = "framing", [], [], "it is a title"


def _set_leads_aside(lines: list[Line]) -> None:
    """Retries questions and remarks that open with words which no statement has."""
    known = {word for line in lines if line.trees for word in line.words} - listed("closed")
    known |= {word.capitalize() for word in known} | {word.lower() for word in known}
    for line in lines:
        words = line.part == "unread" and not line.label and with_plain_lead(line.words, known)
        if not words:
            continue
        part, trees, denies = frame(words, line.asks, quotes=True)
        if part not in ("statement", "unread") and not denies:
            left_out = " ".join(word for word in line.words if word not in words)
            line.doubts.append(f'"{left_out}" was taken as talk about the problem')
            line.part, line.trees = part, trees


def _starts(words: Words) -> set[str]:
    return {word.lower()[:3] for word in words}


def _find_question(lines: list[Line]) -> None:
    """Leaves one `question` at most, and no `request` or `marked` statement."""
    for line, following in zip(lines, lines[1:], strict=False):
        if line.part == "marked" and not line.trees:  # "Conclusion:" on a line of its own
            line.part = "framing"
            if following.part == "statement":
                following.part = "marked"
    questions = [line for line in lines if line.part == "question"]
    has_claims = any(line.part == "option" and line.trees for line in lines)
    if not questions and not has_claims and (target := _target(lines)):
        target.part = "question"
    for line in questions[:-1]:
        line.give_up("only one question can be answered at a time")
    for line in lines:
        if line.part == "marked" and line.trees and not _is_numbered_premise(line):
            line.give_up("it is unclear whether this is given or asked")
        elif line.part == "marked":
            line.part = "statement" if line.trees else "framing"
        elif line.part == "request":
            line.part = "framing"
        if line.part == "framing" and line.note.startswith("no rule"):
            line.note = "it speaks of the problem, and of no individual"


def _is_numbered_premise(line: Line) -> bool:
    return line.words[0].lower().startswith("statement") and line.words[1:2] != ("to",)


def _target(lines: list[Line]) -> Line | None:
    """The statement that a request such as "True or false?" is about."""
    said = [at for at, line in enumerate(lines) if line.part != "framing" and not line.label]
    requests = [at for at in said if lines[at].part == "request"]
    claims = [at for at in said if lines[at].part != "request"]
    if not claims or not lines[claims[-1]].trees:
        return None
    last = lines[claims[-1]]
    has_options = any(line.verdict for line in lines)
    if last.part == "marked" and (requests or has_options or not _is_numbered_premise(last)):
        return last
    if any(
        {"what", "which"} & set(lines[at].words) and "value" not in lines[at].words
        for at in requests
    ):
        return None
    before = claims[-2] if len(claims) > 1 else -1
    if any(before < at < claims[-1] for at in requests):
        return last
    trailing = [lines[at] for at in requests if at > claims[-1]]
    if any({"following", "below"} & set(line.words) for line in trailing):
        return None
    return last if trailing or has_options else None
