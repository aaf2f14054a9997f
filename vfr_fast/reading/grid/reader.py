"""Reads a whole puzzle: its categories first, then each sentence in turn."""

import re

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import in_time
from vfr_fast.program import Program
from vfr_fast.program.printer import group_text
from vfr_fast.program.question import Question
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.clues import Clues
from vfr_fast.reading.grid.declaring import Declared, find_categories
from vfr_fast.reading.grid.formulas import Builder
from vfr_fast.reading.grid.glosses import is_usual_gloss
from vfr_fast.reading.grid.inferring import infer_categories
from vfr_fast.reading.grid.lines import Line, is_clue_heading, split_lines
from vfr_fast.reading.grid.mentions import DERIVED, EXACT, Mentions
from vfr_fast.reading.grid.puzzle import UnreadError, cue_of
from vfr_fast.reading.grid.questions import Asker, is_request
from vfr_fast.reading.grid.scene import (
    doubt_about,
    gives_direction,
    holder_nouns,
    lay_out,
    loose_words,
    rename_places,
    stated_count,
)
from vfr_fast.reading.grid.tokens import Token

MAX_VALUES = 20
MAX_CATEGORIES = 20
MAX_SENTENCES = 500

_FEWEST_SENTENCES = 3
_OFFER = re.compile(r"(?:\w+ )?(?:options|choices|answers) (?::|are)|choose (?:from|one of)")
_PROSE = re.compile(
    r"\b(?:each|every|differ|unique|distinct|match|clue|names|row\b|queue|numbered|houses|floors"
    r"|seats|offices|positions|rooms|people|friends)",
    re.IGNORECASE,
)


def read_grid(text: str, narrow: bool = False) -> Reading | None:
    """None unless the text has two categories or more, with the same number of values in each.

    `narrow` reads "either ... or", "neither ... nor", "left of" and "between" as puzzle books
    often mean them, and lists each such choice as a doubt. Raises LimitError.
    """
    if sum(map(text.count, ".?\n\r")) < _FEWEST_SENTENCES or not _may_declare(text):
        return None
    clean = plain(text)
    lines = split_lines(clean)
    declared = find_categories(lines, clean)
    if len(declared.categories) < 2:
        rest = [line for at, line in enumerate(lines) if at not in declared.lines]
        inferred = infer_categories(rest, clean, declared.categories)
        declared.categories.extend(inferred)
        names = ", ".join(category.name for category in inferred)
        declared.doubts.append(f"these categories were inferred from the clues: {names}")
    if len(declared.categories) < 2 or _is_table_of_numbers(declared):
        return None
    sizes = {
        "values in a category": (len(declared.categories[0].values), MAX_VALUES),
        "categories": (len(declared.categories), MAX_CATEGORIES),
        "sentences": (len(lines), MAX_SENTENCES),
    }
    for what, (size, most) in sizes.items():
        if size > most:
            if not declared.is_labelled or not any(map(is_clue_heading, lines)):
                return None
            message = f"a grid puzzle in English may have {most} {what}, and this has {size:,}"
            raise LimitError("size", message, "write it as a program for vfr solve")
    return _Reader(text, lines, declared, narrow).reading()


def _may_declare(text: str) -> bool:
    """Whether it has two marked lists, or a word that a puzzle in prose can hardly do without."""
    return sum(map(text.count, ":([|=—–→")) + text.count(" - ") > 1 or bool(_PROSE.search(text))


def _is_table_of_numbers(declared: Declared) -> bool:
    """Such as the rows of a Sudoku, with commas."""
    labels = "".join(value.label for each in declared.categories for value in each.values)
    return not declared.is_labelled and not any(map(str.isalpha, labels))


class _Reader:
    def __init__(self, text: str, lines: list[Line], declared: Declared, narrow: bool) -> None:
        self._text, self._lines, self._declared = text, lines, declared
        self._builder = Builder(narrow)
        self._doubts = list(declared.doubts)
        categories = declared.categories
        rename_places([line.tokens for line in lines] + list(declared.lines.values()), categories)
        stated = [line.tokens for at, line in enumerate(lines) if at not in declared.lines]
        cased = any(token.text.istitle() for tokens in stated for token in tokens[:1])
        mentions = Mentions(categories, stated, cased)
        # A story before the lists is not searched for words that only resemble a value.
        first = min(declared.lines, default=0)
        self._counts = [
            mentions.count(line.tokens, DERIVED if at > first else EXACT)
            for at, line in enumerate(lines)
        ]
        self._opening = self._end_of_opening()
        scene = [
            declared.lines.get(at, line.tokens)
            for at, line in enumerate(lines)
            if at in declared.lines or not (self._counts[at] or line.label or line.asks)
            if at < self._opening or not line.bullet or stated_count(line.tokens)
        ]
        clues = [
            line.tokens
            for at, line in enumerate(lines)
            if at >= self._opening and self._counts[at] and at not in declared.lines
        ]
        self._puzzle = lay_out(categories, scene, clues)
        if self._puzzle.row and self._puzzle.row.guessed:
            self._doubts.append(
                "the clues were taken to speak of one order, which is not described"
            )
        marks = (v.SYMBOLS.get((token.word,)) for tokens in stated for token in tokens)
        self._puzzle.says_directly = "d" in marks
        self._puzzle.holders = holder_nouns(scene, self._puzzle.width)
        self._groups = self._puzzle.groups()
        self._clues = Clues(self._puzzle, mentions)
        self._asker = Asker(self._clues, self._builder)

    def _end_of_opening(self) -> int:
        """The first line after the story and the lists."""
        last = max(self._declared.lines, default=-1)
        for at in range(len(self._lines)):
            if at > last and (self._counts[at] or self._lines[at].bullet):
                return at
            if (
                at
                and is_clue_heading(self._lines[at])
                and at > min(self._declared.lines, default=0)
            ):
                return at
        return len(self._lines)

    def reading(self) -> Reading | None:
        sentences: dict[int, Sentence] = {}
        asked = []
        for at, line in enumerate(in_time(self._lines)):
            try:
                if line.label:
                    sentences[at] = Sentence(line.span, "option")
                elif (
                    at not in self._declared.lines
                    and is_request(line)
                    and not self._opens_with_label(line)
                    and not self._asker.is_general(line)
                ):
                    asked.append(at)
                    sentences[at] = Sentence(line.span, "question")
                else:
                    sentences[at] = self._sentence(at, line)
            except UnreadError as error:
                sentences[at] = Sentence(line.span, "unread", note=str(error))
            self._take_doubts(line)
        question = self._question(asked, sentences)
        constraints = tuple(c for sentence in sentences.values() for c in sentence.constraints)
        roles = [sentence.role for sentence in sentences.values()]
        is_read = roles.count("clue") > roles.count("unread")
        if not is_read and not self._declared.is_labelled:
            return None
        try:
            program = Program(
                groups=self._groups,
                constraints=constraints,
                question=question,
                source=self._text,
            )
        except InvalidError:
            return None
        doubts = tuple(dict.fromkeys(self._doubts))
        return Reading(
            self._text, program, tuple(sentences.values()), None, doubts, category="grid"
        )

    def _opens_with_label(self, line: Line) -> bool:
        """As in "Name Ann is left of pet cat", which commands nothing."""
        is_command = line.asks or line.words[2:3] == ["'s"]
        return not is_command and self._clues.mentions.is_label(line.tokens, 0)

    def _take_doubts(self, line: Line) -> None:
        if self._builder.doubts:
            quote = " ".join(self._text[slice(*line.body)].split())
            self._doubts.append(f"{'; '.join(dict.fromkeys(self._builder.doubts))}: {quote}")
            self._builder.doubts.clear()

    def _sentence(self, at: int, line: Line) -> Sentence:
        if at in self._declared.misfits:
            raise UnreadError(
                f"it does not list {self._puzzle.width} values, as the other lists do"
            )
        if at in self._declared.lines:
            self._check_declaration(line, self._declared.lines[at])
            groups = (
                group for group in self._groups if group.span and group.span.end == line.span.end
            )
            return Sentence(line.span, "entities", forms=tuple(map(group_text, groups)))
        if self._is_gloss(at, line):
            self._builder.doubts.append("it was taken to give words their usual meaning")
            return Sentence(line.span, "framing", note="it restricts nothing")
        is_opening = at < self._opening
        if self._counts[at] or not is_opening or at > min(self._declared.lines, default=0):
            try:
                formula = self._clues.read(line.tokens)
                return Sentence(line.span, "clue", self._builder.constraints(formula, line.span))
            except UnreadError:
                if (self._counts[at] or not is_opening) and not self._is_aside(at, line):
                    raise
        if doubt := doubt_about(line.tokens, self._puzzle):
            if self._counts[at] or not (is_opening or is_request(line)):
                raise UnreadError("it may be a clue, but has no known form")
            self._builder.doubts.append(doubt)
        if self._counts[at]:
            self._builder.doubts.append("it names a value, but was set aside")
        elif self._is_on_topic(at, line) and not self._is_stock(line):
            self._builder.doubts.append("it names no value, and was set aside")
        return Sentence(line.span, "framing", note="it restricts nothing")

    def _is_gloss(self, at: int, line: Line) -> bool:
        row = self._puzzle.row
        return bool(
            row and line.tokens and not self._counts[at] and is_usual_gloss(line.tokens, row)
        )

    def _is_aside(self, at: int, line: Line) -> bool:
        """Whether a sentence that is no clue could be a story, a heading or an instruction."""
        if _OFFER.match(" ".join(line.words)) and any(each.asks for each in self._lines[:at]):
            return True
        if self._counts[at]:
            return at < min(self._declared.lines, default=0) and not line.bullet
        if (
            is_request(line)
            or is_clue_heading(line)
            or gives_direction(line.tokens, self._puzzle.width)
        ):
            return True
        if stated_count(line.tokens) and line.words[0] == "there":
            return True
        return not line.bullet and "M" not in self._clues.sketch(line.tokens).marks

    def _is_on_topic(self, at: int, line: Line) -> bool:
        """A story that comes first, and speaks of no category, place or clue, restricts nothing."""
        if at > max(self._declared.lines, default=-1):
            return True
        topics = frozenset().union(*(category.topic for category in self._puzzle.categories))
        topics |= v.CLUE_HEADINGS | {"list", "row", "street", "line"}
        return any(token.key in topics or token.word in v.PLACES for token in line.tokens)

    def _is_stock(self, line: Line) -> bool:
        """Whether it is a heading or a request, counts the holders, or says how a grid works."""
        counts = any(
            t.number == self._puzzle.width and t.form != "ordinal" for t in line.tokens[:5]
        )
        is_first = line is next(
            each for each in self._lines if len(each.tokens) > 4 or each is line
        )
        if is_request(line) or is_clue_heading(line) or (counts and is_first):
            return True
        cues = frozenset().union(*(category.cues for category in self._puzzle.categories))
        words = loose_words(line.tokens, self._puzzle.width)
        return all(word in self._puzzle.holders or cue_of(word) in cues for word in words)

    def _check_declaration(self, line: Line, rest: list[Token]) -> None:
        if [token.word for token in rest if token.word not in (",", "or")][-2:] == ["can", "be"]:
            rest = [token for token in rest if token.word != "can"]  # "The pet can be a, b or c."
        if doubt := doubt_about(rest, self._puzzle):
            self._builder.doubts.append(doubt)
        if self._clues.mentions.count(rest):
            self._builder.doubts.append("it names a value outside its list")
        fixed = self._puzzle.fixed
        lists_places = self._puzzle.row and fixed and fixed.span and fixed.span.end == line.span.end
        if gives_direction(rest, self._puzzle.width) and not lists_places:
            listed = min((token.start for token in line.tokens if token not in rest), default=0)
            lead = [token for token in rest if token.start < listed]
            if gives_direction(lead, self._puzzle.width) and not any(
                t.form == "digits" for t in lead
            ):
                raise UnreadError("it may list the values in their order")
            self._builder.doubts.append("the values were taken to be listed in no order")

    def _question(self, asked: list[int], sentences: dict[int, Sentence]) -> Question | None:
        options = [line for line in self._lines if line.label]
        if not asked and not options:
            return Question(kind="order")
        questions = []
        turns: list[int | None] = [*asked] or [None]
        for at in turns:
            line = options[0] if at is None else self._lines[at]
            try:
                questions.append(self._asker.question(None if at is None else line, options))
            except UnreadError as error:
                sentences[self._lines.index(line)] = Sentence(line.span, "unread", note=str(error))
                return None
            self._take_doubts(line)
        if len(questions) == 1:
            return questions[0]
        self._doubts.append("several questions are answered with the whole grid")
        return None if options else Question(kind="order")
