"""The forms of a clue, as patterns over the symbols of sketch.py. The first that fits is taken."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias

from vfr_fast.reading.grid.formulas import Formula, all_of, any_of, may_coincide, same
from vfr_fast.reading.grid.puzzle import Puzzle, Term, UnreadError, Value
from vfr_fast.reading.grid.relations import Gap, Relations
from vfr_fast.reading.grid.sketch import Comparison, Symbol

Symbols: TypeAlias = list[Symbol]
_Rule: TypeAlias = Callable[..., Formula | None]

MAX_SYMBOLS = 64
_MAX_STEPS = 300

_GAP = "(?:q?#|d|s)*"
_LIST = "M(?:,M)*&M"
_CHOICE = "M(?:[,o]M)*oM"
_SURPLUS_COMMA = re.compile(r"^,|,(?=[&+oOrtXWIuTi;k,2y]|$)|(?<=[&+oOt;]),")


def marks_of(symbols: Symbols) -> str:
    return "".join(symbol.mark for symbol in symbols)


def _fit(pattern: str, symbols: Symbols) -> list[Symbols] | None:
    """The symbols that each group of the pattern takes."""
    match = re.fullmatch(pattern, marks_of(symbols))
    if match is None:
        return None
    return [symbols[slice(*match.span(group + 1))] for group in range(match.re.groups)]


def _values(symbols: Symbols, mark: str) -> list[Any]:
    return [symbol.value for symbol in symbols if symbol.mark == mark]


def _terms(symbols: Symbols) -> list[Term]:
    return _values(symbols, "M")


def _gap(symbols: Symbols) -> Gap:
    marks, amounts = marks_of(symbols), _values(symbols, "#")
    if len(amounts) > 1 or (amounts and "A" in marks) or ("p" in marks and not amounts):
        raise UnreadError("its distance was not understood")
    bound = (_values(symbols, "q") or ["="])[0]
    counts_between = "B" in marks or "Z" in marks
    return Gap(amounts[0] if amounts else None, bound, "d" in marks or "A" in marks, counts_between)


def _denied(denial: Symbols, formula: Formula) -> Formula:
    return ("not", formula) if denial else formula


def _distinct(terms: list[Term]) -> list[Formula]:
    return [("not", same(a, b)) for a, b in combinations(terms, 2) if may_coincide(a, b)]


def _either(parts: list[Formula], ending: str = "") -> Formula:
    """Puzzle books mean "but not both", and logicians do not."""
    if ending == "X" and len(parts) != 2:
        raise UnreadError('"not both" needs two choices')
    if ending or len(parts) > 2:
        return ("xor", *parts) if ending == "X" else any_of(parts)
    why = '"either ... or" was taken to rule out both'
    return "convention", why, any_of(parts), ("xor", *parts)


def _may_mean_directly(comparison: Comparison) -> bool:
    is_spatial = comparison.sense in ("across", "lead", "vertical")
    return is_spatial or comparison.word.startswith(("follow", "preced"))


class Grammar:
    def __init__(self, puzzle: Puzzle, relations: Relations) -> None:
        self._puzzle, self._relations = puzzle, relations
        self._steps = 0

    def clue(self, symbols: Symbols) -> Formula:
        """Raises UnreadError."""
        if len(symbols) > MAX_SYMBOLS:
            raise UnreadError("it has too many parts")
        surplus = {match.start() for match in _SURPLUS_COMMA.finditer(marks_of(symbols))}
        symbols = [symbol for at, symbol in enumerate(symbols) if at not in surplus]
        doubts = []
        for at, symbol in enumerate(symbols):
            if symbol.mark == "M" and isinstance(symbol.value, Comparison):
                term, doubt = self._relations.extreme(symbol.value)
                symbols[at] = symbol._replace(value=term)
                doubts += [doubt] if doubt else []
        formula = self._statement(symbols) or self._stacked(symbols)
        if formula is None:
            raise UnreadError("it has no known form of clue")
        for doubt in doubts:
            formula = ("doubt", doubt, formula)
        return formula

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise UnreadError("it has too many parts")

    def _statement(self, symbols: Symbols) -> Formula | None:
        self._step()
        if symbols and symbols[0].mark == "N":
            inner = self._simple(symbols[1:])
            return inner and ("not", inner)
        return self._simple(symbols) or self._compound(symbols)

    def _compound(self, symbols: Symbols) -> Formula | None:
        marks = marks_of(symbols)
        if marks.startswith("i"):
            for first, _, second in self._halves(symbols[1:], "t" if "t" in marks else ","):
                return "implies", first, second
            return None
        if marks.startswith("x"):
            for first, _, second in self._halves(symbols[1:], ";oO&,"):
                return "xor", first, second
        if marks.startswith("n"):
            for first, _, second in self._halves(symbols[1:], "r"):
                return "and", ("not", first), ("not", second)
        for first, mark, second in self._halves(symbols, "iITu"):
            if first[0] == "and" and "&" in marks:
                first = ("doubt", "the condition was taken to cover both statements", first)
            if mark == "I":
                return "not", ("xor", first, second)
            if mark == "u":
                return "or", first, second
            return ("implies", second, first) if mark == "i" else ("implies", first, second)
        if "o" in marks or "O" in marks:
            ending = marks[-1] if marks[-1] in "XW" else ""
            inner = symbols[marks.startswith("e") : len(symbols) - len(ending)]
            for first, _, second in self._halves(inner, "oO"):
                if not set(marks) & set("&;"):
                    return _either([first, second], ending)
        for first, _, second in self._halves(symbols, ";&,"):
            if not set(marks) & set("oO") or ";" in marks:
                return "and", first, second
        return None

    def _halves(self, symbols: Symbols, joints: str) -> Iterator[tuple[Formula, str, Formula]]:
        for at, symbol in enumerate(symbols):
            first = self._statement(symbols[:at]) if symbol.mark in joints else None
            if first and (second := self._statement(symbols[at + 1 :])):
                yield first, symbol.mark, second

    def _simple(self, symbols: Symbols) -> Formula | None:
        rules: list[tuple[str, _Rule]] = [
            ("[fB](M)&(M),?1(.+?)[,&;]2(.+)", self._one_and_the_other),
            ("(M)&(M)(M)&(M)y", self._one_and_the_other),
            (f"({_LIST})D", self._all_different),
            (f"#({_LIST})y?", self._everyone),
            ("(M)&(M)(!?)(S|D)", self._together),
            (f"(M)&(M)(!?)({_GAP}[Ap]|q?#[BZ]|Zq?#)", self._pair),
            ("(p)(M)&(M)(q?#)", lambda mark, a, b, gap: self._pair(a, b, [], gap + mark)),
            ("(M)&(M)()(pq?#)", self._pair),
            ("(q?#[BZ])(M)&?(M)", lambda gap, a, b: self._pair(a, b, [], gap)),
            ("(!)(q?#[BZ])(M)&(M)", lambda no, gap, a, b: self._pair(a, b, no, gap)),
            ("(B)(M)&(M),?(q?#)", lambda mark, a, b, gap: self._pair(a, b, [], gap + mark)),
            (f"({_GAP}[RAp])(M),?(M)", lambda how, b, a: self._related(a, how, b)),
            ("(d?)B(M)&(M),?(M)", lambda d, a, c, b: self._between(b[0].value, d, a + c, [])),
            ("0s?(R)(M)", self._outermost),
            ("(M)'(d?A)(M)", self._related),
            ("(M)(M)'(d?A)", lambda a, b, how: self._related(a, how, b)),
            ("(M)'(d?(?:LA|Ad?L))(M)", lambda b, how, a: self._on_side(a, how, b)),
            (f"(M)({_GAP})(M)'(d?LA?)", lambda a, gap, b, how: self._on_side(a, gap + how, b)),
            (f"(M)(M)({_GAP})h(d?L)", lambda b, a, gap, how: self._on_side(a, gap + how, b)),
            ("n(M(?:[,r]M)*rM)(.+)", self._neither),
            (f"e?({_CHOICE})(.+?)([XW]?)", self._one_of),
            ("x(M[&o]M)(.+)", partial(self._one_of, ending=[Symbol("X", None, 0, 0)])),
            (f"e({_LIST})(.+)", partial(self._one_of, ending=[Symbol("W", None, 0, 0)])),
            (f"({_LIST})(.+)", self._each),
            ("(M)(.+)", lambda subject, rest: self._predicate(subject[0].value, rest)),
        ]
        for pattern, rule in rules:
            if (parts := _fit(pattern, symbols)) and (formula := rule(*parts)):
                return formula
        return None

    def _stacked(self, symbols: Symbols) -> Formula | None:
        """Several values in one phrase, as in "the Dane in the red house drinks tea"."""
        symbols = [symbol for symbol in symbols if symbol.mark != ","]
        parts = _fit(f"(M+)(M|!M|!?{_GAP}[RAp]M)(M*)", symbols)
        if parts is None or (parts[2] and "!" in marks_of(parts[1])):
            return None
        subject, others = _terms(parts[0]), _terms(parts[1] + parts[2])
        head = next((term for term in subject if isinstance(term, Value)), subject[0])
        pairs = [(head, term) for term in subject if term is not head]
        pairs += [(others[0], term) for term in others[1:]]
        formula = self._predicate(head, parts[1])
        is_related = marks_of(parts[1]) != "M"
        holders = [subject, others] if is_related else [subject + others]
        if formula is None or (is_related and isinstance(subject[-1], frozenset)):
            return None
        if not all(may_coincide(a, b) for terms in holders for a, b in combinations(terms, 2)):
            return None
        why = "values that stand together were taken to have one holder"
        return "doubt", why, all_of([*(same(*pair) for pair in pairs), formula])

    def _one_and_the_other(self, a: Symbols, b: Symbols, one: Symbols, other: Symbols) -> Any:
        terms = _terms(a + b)
        ways = [
            (self._predicate(x, one), self._predicate(y, other)) for x, y in (terms, terms[::-1])
        ]
        if not all(first and second for first, second in ways):
            return None
        return all_of([any_of(("and", *way) for way in ways), *_distinct(terms)])

    def _all_different(self, listed: Symbols) -> Formula:
        terms = _terms(listed)
        return all_of(_distinct(terms) or [("not", same(terms[0], terms[1]))])

    def _everyone(self, listed: Symbols) -> Formula | None:
        return self._all_different(listed) if len(_terms(listed)) == self._puzzle.width else None

    def _together(self, a: Symbols, b: Symbols, denial: Symbols, how: Symbols) -> Formula:
        formula = same(a[0].value, b[0].value)
        return formula if bool(denial) == (how[0].mark == "D") else ("not", formula)

    def _pair(self, a: Symbols, b: Symbols, denial: Symbols, how: Symbols) -> Formula:
        return _denied(denial, self._related(a, how, b))

    def _related(self, a: Symbols, how: Symbols, b: Symbols) -> Formula:
        return self._relation(a[0].value, how, b[0].value)

    def _outermost(self, how: Symbols, subject: Symbols) -> Formula:
        end, doubt = self._relations.extreme(how[0].value)
        formula = same(subject[0].value, end)
        return ("doubt", doubt, formula) if doubt else formula

    def _on_side(self, a: Symbols, how: Symbols, b: Symbols) -> Formula:
        return self._related(a, [s._replace(mark="R") if s.mark == "L" else s for s in how], b)

    def _relation(self, a: Term, how: Symbols, b: Term) -> Formula:
        comparison = next(iter(_values(how, "R")), None)
        formula = self._relations.relate(a, b, comparison, _gap(how))
        is_bare = marks_of(how) == "R" and self._puzzle.row and not self._puzzle.says_directly
        if is_bare and comparison and _may_mean_directly(comparison):
            direct = self._relations.relate(a, b, comparison, Gap(direct=True))
            return "convention", "a bare direction was taken to mean directly", formula, direct
        return formula

    def _between(self, middle: Term, how: Symbols, ends: Symbols, order: Symbols) -> Formula:
        a, b = _terms(ends)
        sense = "across" if self._puzzle.row else "sequence"

        def within(direct: bool) -> Formula:
            before, gap = Comparison(sense, -1, "between"), Gap(direct=direct)
            return any_of(
                all_of(
                    self._relations.relate(*pair, before, gap)
                    for pair in ((x, middle), (middle, y))
                )
                for x, y in ((a, b), (b, a))[: 1 if order else 2]
            )

        if how:
            return within(direct=how[0].mark == "d")
        return "convention", '"between" was taken to mean directly', within(False), within(True)

    def _neither(self, listed: Symbols, rest: Symbols) -> Formula | None:
        terms = _terms(listed)
        parts = [self._predicate(term, rest) for term in terms]
        if not all(parts) or "!" in marks_of(rest):
            return None
        wide = all_of(("not", part) for part in parts)
        if not _distinct(terms):
            return wide
        why = '"neither ... nor" was taken to name different holders'
        return "convention", why, wide, all_of([wide, *_distinct(terms)])

    def _one_of(self, listed: Symbols, rest: Symbols, ending: Symbols) -> Formula | None:
        parts = [part for term in _terms(listed) if (part := self._predicate(term, rest))]
        return _either(parts, marks_of(ending)) if parts else None

    def _each(self, listed: Symbols, rest: Symbols) -> Formula | None:
        terms = _terms(listed)
        parts = [part for term in terms if (part := self._predicate(term, rest))]
        if not parts:
            return None
        if (
            marks_of(rest) == "M"
            and isinstance(rest[0].value, frozenset)
            and len(rest[0].value) > 1
        ):
            return "doubt", "they were taken to be different", all_of(parts + _distinct(terms))
        why = "what is said of several was taken to hold for each"
        return all_of(parts) if marks_of(rest) == "!M" else ("doubt", why, all_of(parts))

    def _predicate(self, subject: Term, symbols: Symbols) -> Formula | None:
        self._step()
        marks = marks_of(symbols)
        for at, mark in enumerate(marks):
            if mark in "+," and "O" not in marks:
                first = self._predicate(subject, symbols[:at])
                second = first and self._predicate(subject, symbols[at + 1 :])
                if first and second and (mark == "+" or marks[at + 1] == "!"):
                    is_unclear = marks[0] == "!" and marks[at + 1] != "!"
                    both = ("and", first, second)
                    return (
                        ("doubt", '"not" was taken to end at "and"', both) if is_unclear else both
                    )
        if marks.startswith("!"):
            inner = (
                None if "&" in marks and "B" not in marks else self._positive(subject, symbols[1:])
            )
            if inner and "O" in marks:
                return "doubt", '"not" was taken to cover both choices', ("not", inner)
            if inner:
                return "not", inner
            return self._choices(subject, symbols[1:], "r", deny=True) if "r" in marks else None
        if marks.startswith("n"):
            return self._choices(subject, symbols[1:], "r,", deny=True) or self._positive(
                subject, symbols
            )
        return self._positive(subject, symbols)

    def _positive(self, subject: Term, symbols: Symbols) -> Formula | None:
        if parts := _fit("([SD]?)(M)", symbols):
            return _denied(_values(parts[0], "D"), same(subject, parts[1][0].value))
        if parts := _fit(f"({_GAP}p?R|{_GAP}[Ap]|Zq?#)(M|{_LIST}|e?{_CHOICE}|nMrM)", symbols):
            each = [self._relation(subject, parts[0], term) for term in _terms(parts[1])]
            marks = marks_of(parts[1])
            if "n" in marks:
                return "not", any_of(each)
            return _either(each) if "o" in marks else all_of(each)
        if parts := _fit("(Z)(M)(q?#)", symbols) or _fit("(s?R)(M),?(q?#[BZ])", symbols):
            return self._relation(subject, parts[0] + parts[2], parts[1][0].value)
        if parts := _fit("(s?R)(M)[+&]!(?:d|d?A)", symbols):
            other, how = parts[1][0].value, parts[0]
            return (
                "and",
                self._relation(subject, how, other),
                ("not", self._relations.relate(subject, other, how[-1].value, Gap(direct=True))),
            )
        if parts := _fit("([ds]?)B(M&M)(k?)y?", symbols):
            return self._between(subject, *parts)
        if parts := _fit("(M)&(M)", symbols):
            terms = _terms(symbols)
            return all_of(same(subject, term) for term in terms) if may_coincide(*terms) else None
        if parts := _fit("e?(.+?[oO].+?)([XW]?)", symbols):
            return self._choices(subject, parts[0], "oO,", ending=marks_of(parts[1]))
        return None

    def _choices(
        self, subject: Term, symbols: Symbols, joints: str, deny: bool = False, ending: str = ""
    ) -> Formula | None:
        cuts = [-1, *(at for at, s in enumerate(symbols) if s.mark in joints), len(symbols)]
        pieces = [symbols[start + 1 : stop] for start, stop in zip(cuts, cuts[1:], strict=False)]
        if len(pieces) < 2 or any(set(marks_of(piece)) & set("+oO") for piece in pieces):
            return None
        parts = [part for piece in pieces if (part := self._predicate(subject, piece))]
        if len(parts) < len(pieces):
            return None
        if deny:
            return all_of(("not", part) for part in parts)
        terms = _terms(symbols)
        if all(marks_of(piece) == "M" for piece in pieces) and not _distinct(terms):
            return any_of(parts)
        return _either(parts, ending)
