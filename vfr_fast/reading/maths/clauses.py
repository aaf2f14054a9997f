"""Reads sentences clause by clause: equations, requests, steps of a calculation, and framing."""

from fractions import Fraction

from vfr_fast.program.maths import Equation
from vfr_fast.program.terms import Span
from vfr_fast.reading.maths.cursor import NotReadError
from vfr_fast.reading.maths.lexicon import (
    ASKING,
    ENDS,
    FORMATS,
    FRAMING,
    SYMBOL_OPERATORS,
    WORD_OPERATORS,
)
from vfr_fast.reading.maths.nodes import Node, apply, check_size, number, unknown
from vfr_fast.reading.maths.operators import NUMBER
from vfr_fast.reading.maths.phrases import MOST_PLACES, Phrases
from vfr_fast.reading.maths.tokens import Token

_PAUSES = frozenset({",", "then", "all", "and"})
_SKIPPED = FRAMING | {",", ";", ":", "and", "then", "of", "to", "with", "from", "into"}
_CHAT = _SKIPPED | {"word", "it", "is", "auxiliary", "for", "by"}
_BLANKS = ("blank", "what")
_HAVING = ("has", "have", "is", "was", "are", "got", "need", "want")


def _is_gap(node: Node) -> bool:
    """Whether it is the difference of two amounts, and not of two shares."""
    if node.step == "|":
        (node,) = node.operands
    return node.step == "-" and any(not -1 <= (each.literal or 0) <= 1 for each in node.operands)


class Clauses(Phrases):
    """After each `sentence`, `it` is the latest value, and other fields hold all read so far."""

    def __init__(self, tokens: list[Token], algebra: bool, doubts: list[str]) -> None:
        super().__init__(tokens, algebra, doubts)
        self.equations: list[Equation] = []
        self.wanted: list[Node] = []
        self.introduced: list[Node] = []  # as by "let x be a number"
        self.rounding: Fraction | None = None
        self.form = ""  # the key of "as a decimal" or "as a fraction"
        self.asked = False  # whether a request waits for what it asks for
        self.ever_asked = False
        self.wants_roots = False
        self.steps = 0

    def sentence(self) -> None:
        """Reads up to the sentence's end, and stops before it."""
        self.seed, self.open_lists, self.in_bars = None, 0, False
        self.asked &= self.peek(-1).key == "\n"
        while self.key and self.key not in ENDS:
            start = self.at
            self._clause()
            if self.at == start:
                raise self.stuck()

    def is_chat(self) -> bool:
        """Whether the sentence ahead comes before the problem and has no word of maths."""
        if self.it is not None or self.equations or self.wanted:
            return False
        ahead = 0
        while self.peek(ahead).key in _CHAT:
            ahead += 1
        ended = self.peek(ahead).key in (".", "!")
        return ended and any(self.peek(at).key == "word" for at in range(ahead))

    def skip_sentence(self) -> None:
        while self.key and self.key not in ENDS:
            self.take()

    def _clause(self) -> None:
        key, following = self.key, self.peek(1).key
        if key in FORMATS or (key in ("to", "with") and self.peek(2).key == "places"):
            self._format()
        elif key == "all" and following not in WORD_OPERATORS:
            self.take()
        elif key == "into" and self.ever_asked:  # "Substitute x = 2 into x^3"
            self.asked = bool(self.take())
        elif key in _SKIPPED or (key == "it" and self._is_idle()):
            self.take()
        elif key in ASKING or key == "for":
            self._request()
        elif key == "number" and following == "name" and self.peek(2).key == "filler":
            self.take()  # "A number x satisfies ..."
        elif key == "decrease" and self._is_reducing():
            self.take()
        elif key == "number" and following == "exceed" and not self.algebra:
            self._excess()
        elif key == "number" and following == "is" and self._asks_what_number():
            self.take()
            self.asked = bool(self.take())
        elif self.it is not None and key in WORD_OPERATORS | {"all"}:
            self._step()
        elif key == "=" and self.peek().text.lower() in ("makes", "make") and self.wanted:
            self.take()  # "What value of x makes ... true?"
        elif key == "=" and self.peek().text.lower() == "make" and self._names_subject():
            self.asked = bool(self.take())
        elif self.it is not None and key in ("=", "is") and self.algebra:
            self.seed = self.recall()
            self._statement()
        elif key == "=" and self.peek().text in ("to get", "to obtain") and self.equations:
            self.asked = bool(self.take())
        elif key in ("=", "is", "auxiliary") and not self._opens_yes_or_no():
            self.take()
        else:
            self._statement()

    def _opens_yes_or_no(self) -> bool:
        """As "is" does in "Is 2x = 6?", and does not in "When is 2x = 6?"."""
        before = self.peek(-1)
        if before.key in ("ask", "what", "which"):
            return False
        if self.key == "=":
            return self.at_operand(1) or before.key not in FRAMING | {"it", "auxiliary"}
        if before.key in ("noun", "it") or before.text.lower() in ("when", "where", "how"):
            return False
        if before.key == "name":
            return self.at_operand(1)
        return self.at_operand(1) or self.peek(1).text.lower() in ("there", "both")

    def _is_reducing(self) -> bool:
        """As in "Reduce 6/8 to lowest terms", where nothing is taken away."""
        if self.peek().text.lower() != "reduce" or self.algebra or self.it is not None:
            return False
        ahead = 1
        while self.peek(ahead).key in SYMBOL_OPERATORS | {"#", "(", ")"}:
            ahead += 1
        after = self.peek(ahead)
        return ahead > 1 and (after.key == "as fraction" or after.text == "to a single number")

    def _excess(self) -> None:
        """ "What number exceeds 3 by 26?"."""
        self._drop_value()
        self.take()
        self.take()
        base = self.expression()
        self.expect("by")
        amount = self.expression()
        if amount.literal is None or self.peek(-1).key == "%":
            raise self.stuck()
        self.it = apply("+", base, amount)

    def _names_subject(self) -> bool:
        return self.peek(1).key == "name" and self.peek(2).text == "the subject"

    def _asks_what_number(self) -> bool:
        return not self.algebra or (
            self.peek().text.startswith("wh") and self.peek(2).key == "name"
        )

    def _is_idle(self) -> bool:
        """Whether "this" or "the answer" is only talked about, as in "solve this:"."""
        following = self.peek(1).key
        if following in ("is", "="):
            return self.it is None or not self.algebra or not self.at_operand(2)
        return following not in WORD_OPERATORS and (
            self.it is None or following not in SYMBOL_OPERATORS
        )

    def _request(self) -> None:
        token = self.take()
        if token.key == "simplify" and self.algebra and not self.equations:
            self.doubts.append("“simplify” was read as a request for a value")
        if token.key == "roots":
            self.wants_roots = True
            if not self.algebra:
                raise NotReadError("roots are asked for, and there is no unknown")
        self.asked = True
        self.ever_asked |= token.key != "for"
        if (
            token.key == "which"
            and self.key == "name"
            and not (self.wanted and token.text in ("for which", "at which"))
        ):
            self.wanted.append(unknown(self.take().text))
            if self.key in ("is", "auxiliary") or self.peek().text.lower() in (
                "makes",
                "make",
                "gives",
            ):
                self.take()
        elif token.key == "solve for" and self.key == "name" and self.peek(1).spaced:
            following = self.peek(1).key  # as in "Solve for x -2x = 4"
            if following in ("name", "#", "(") or (following == "-" and not self.peek(2).spaced):
                self.wanted.append(unknown(self.take().text))

    def _step(self) -> None:
        """ "Then times 3": an operator whose left operand is the value so far."""
        self.accept("all")
        if self.at_comparison():  # "100 as a percentage more than 80" adds nothing.
            raise self.stuck()
        self.seed = self.recall()
        self.it = self.expression()

    def _side(self) -> Node:
        """A pause closes what came before: "2 plus 3, times 4"."""
        node = self.expression()
        while True:
            pauses = 0
            while pauses < 3 and self.peek(pauses).key in _PAUSES:
                pauses += 1
            following = self.peek(pauses)
            if not pauses or following.key not in WORD_OPERATORS:
                return node
            if self.peek(pauses - 1).key == "and" and following.key == "minus" and pauses == 1:
                return node
            for _ in range(pauses):
                self.take()
            self.seed = node.shaped("closed")
            node = self.expression()

    def _statement(self) -> None:
        if self.wants_roots:
            self._skip_function_name()
        first = self.peek()
        had = self.peek(-1).text.lower().endswith(_HAVING) and self.peek(-1).key != "ask"
        made = self.peek(-1).text.lower() in ("make", "makes", "is")
        self.used_it = self.seed is not None
        node = self._side()
        if node.literal is not None and self.key not in ("=", "is") and (had or self.key == "noun"):
            raise NotReadError("it tells of an amount, as a word problem does")
        if self.key in ("is", "=") and self.peek(1).key in ("what percent", "what fraction"):
            self.take()
            percent = self.take().key == "what percent"
            node = self.share_of(node, percent)
        elif self.key == "as percent" and self.peek(1).key == "of":
            self.take()
            self.take()
            node = self.share(node, self.expression(), percent=True)
        elif self.accept("exceed"):
            node = apply("-", node, self.expression())
            self.asked = bool(self.expect("by what"))
        elif node.has_unknown and (self.key == "vanishes" or (made and self._at_zero())):
            self._drop_value()
            self.equations.append(
                Equation(node.postfix(), (0,), Span(first.start, self.take().end))
            )
            self.it, self.asked = None, False
            return
        if self.key in ("=", "is") and self.at_operand(1) and not self._at_blank():
            self._equation(node, first)
        else:
            self._value(node, first)
        if self.key == "tight comma" and self.equations:
            self.take()
            self.doubts.append("a comma between digits was read as parting two equations")
        elif self.key in ("#", "name", "word", "(", "number"):
            raise self.stuck()

    def _at_zero(self) -> bool:
        return self.peek().text.lower() == "zero" and self.peek(1).key in ENDS | {""}

    def _at_blank(self) -> bool:
        if self.peek(1).key == "it" and self.peek(2).key in ("", "?", "."):
            return True
        if self.peek(2).key in WORD_OPERATORS:  # "100 is what times 20?"
            return False
        return self.peek(1).key == "number" and self.peek(1).text.lower().startswith("wh")

    def _skip_function_name(self) -> None:
        """The zeros of f(x) = x^2 - 4 are those of its right side."""
        keys = [token.key for token in self.tokens[self.at : self.at + 5]]
        if keys == ["name", "(", "name", ")", "="]:
            for _ in keys:
                self.take()
        elif keys[:2] == ["name", "="] and self.peek().text == "y":
            self.doubts.append("the roots of “y = …” were taken to be where y is 0")
            self.take()
            self.take()

    def _equation(self, left: Node, first: Token) -> None:
        if not self.algebra:
            raise NotReadError("it states an equality, and asks for no value")
        self._drop_value()
        sides = [left]
        while self.key in ("=", "is") and self.at_operand(1):
            if len(sides) > 1 and self.peek().text.lower() not in ("=", "equals"):
                break
            self.take()
            sides.append(self._side())
        if not any(side.has_unknown for side in sides):
            raise NotReadError("an equation has no unknown")
        if len(sides) > 2:
            self.doubts.append("a chain of equals signs was read as one equation for each")
        if self.key == "?" and not self.ever_asked and not self._holds_number(sides):
            self.doubts.append("an equation with a question mark was read as a statement")
        span = Span(first.start, self.peek(-1).end)
        for one, other in zip(sides, sides[1:], strict=False):
            self.steps = check_size(self.steps + one.size + other.size)
            self.equations.append(Equation(one.postfix(), other.postfix(), span))
        self.it, self.asked = None, False

    @staticmethod
    def _holds_number(sides: list[Node]) -> bool:
        return any(NUMBER in side.postfix() for side in sides)

    def _value(self, node: Node, first: Token) -> None:
        if self.algebra and (node.shape == "comparison" or first.key == "negative"):
            raise NotReadError("it may restrict the answer in a way that cannot be expressed")
        asked = self.asked or self.key == "?"
        if self.accept("=", "is"):
            asked = self.ever_asked = True
            self.accept("=")
            if self.key in (*_BLANKS, "number", "it", "?") and self.peek(1).key in WORD_OPERATORS:
                raise NotReadError("it asks for an operand; write an equation with an unknown")
            self.accept(*_BLANKS, "number", "it")
        self._drop_value()
        self.it = None
        if not self.algebra:
            self.it = node
        elif self.wants_roots and not node.is_name and node.has_unknown and not self.equations:
            span = Span(self.tokens[0].start, self.peek(-1).end)
            self.equations.append(Equation(node.postfix(), (0,), span))
        elif asked and node.has_unknown:
            self.steps = check_size(self.steps + node.size)
            self.wanted.append(node)
        else:
            self.it = node
            if node.is_name:
                self.introduced.append(node)
                self.listed = self.introduced

    def _drop_value(self) -> None:
        """A value may give way only to one made from it. A bare name was merely introduced."""
        if self.it is not None and not self.used_it and not self.it.is_name:
            raise NotReadError("it holds a second calculation; ask for one at a time")

    def _format(self) -> None:
        key = self.key
        if key in ("as decimal", "as fraction"):
            self.form = self.take().key
        elif key == "as whole":
            self.doubts.append(f"“{self.take().text}” was not taken as a request to round")
        elif key == "as percent":
            if self.it is None or self.algebra:
                raise self.stuck()
            self.take()
            if not self.in_percent:
                if _is_gap(self.it):
                    raise NotReadError("it does not say what the difference is a percentage of")
                self.it = self.share(self.it, number(1), percent=True)
        elif self.accept("round"):
            if self.key == "it" and self.peek(1).key not in WORD_OPERATORS:
                self.take()
            elif self.at_operand():
                self._statement()
            while self.accept("filler", "it"):
                pass
            self._round()
        else:
            self._round()

    def _round(self) -> None:
        if self.accept("nearest"):
            unit = self._nearest()
        else:
            self.expect("to", "with")
            places = self.expect("#").value
            self.expect("places")
            if places.denominator != 1 or places > MOST_PLACES:
                raise NotReadError(f"decimal places are a whole number up to {MOST_PLACES}")
            unit = Fraction(1, 10 ** int(places))
        self.decimal = True
        if self.it is not None and not self.algebra:
            self.it = apply("#round", self.it, unit)
        elif self.rounding is None:
            self.rounding = unit
        else:
            raise NotReadError("it asks for a second rounding")

    def _nearest(self) -> Fraction:
        if self.accept("whole"):
            return Fraction(1)
        if self.key == "ordinal" and self.peek().text.lower() != "second":
            unit = Fraction(1, self.peek().value or 1)
        elif self.key == "#" and self.peek().value:
            unit = Fraction(self.peek().value)
        else:
            raise self.stuck()
        self.take()
        return unit
