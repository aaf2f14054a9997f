"""Infix and postfix operators, loosest first. Symbols and words share one order of operations.

Where `tight` is set, an operator in words ends the expression: it is left to an enclosing phrase.
"""

from fractions import Fraction

from vfr_fast.reading.maths.cursor import Cursor, NotReadError
from vfr_fast.reading.maths.lexicon import PREFIXES, SYMBOL_OPERATORS, VERBS, WORD_OPERATORS
from vfr_fast.reading.maths.nodes import Node, apply, negated, number, unknown

NUMBER = "number"  # the unknown that "a number" and "what" stand for

_COMPARING = {"more": "+", "fewer": "-", "off": "-"}
_ADDING = {"+": "+", "-": "-", "plus": "+", "minus": "-", "increased": "+", "decreased": "-"}
_MULTIPLYING = {
    "*": "*", "times": "*", "multiplied": "*", "mod": "#mod",
    "/": "/", "÷": "/", "divided": "/", "over": "/",
}  # fmt: skip
_ENDINGS = {
    "squared": ("^", 2), "cubed": ("^", 3), "doubled": ("*", 2), "tripled": ("*", 3),
    "halved": ("/", 2),
}  # fmt: skip
_POWERS = frozenset({"power", "to the", "raised"})
_JOINING = SYMBOL_OPERATORS | WORD_OPERATORS | {"of", "and"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "（": "）"}
_SHARES = ("percent", "fraction", "vulgar", "mixed", "decimal", "closed")


def _is_part(node: Node) -> bool:
    """Whether it is written as 1/4 or ¼ is."""
    is_slashed = node.step == "/" and node.shape == "" and not node.has_unknown
    return is_slashed or node.shape == "vulgar"


class Operators(Cursor):
    def phrase(self) -> Node:
        """An operand that starts with a word, such as "the sum of 2 and 3"."""
        raise NotImplementedError

    def expression(self, tight: bool = False) -> Node:
        left = self.sum(tight)
        if tight or self.key not in _COMPARING:
            return left
        token = self.take()
        if token.key == "off" and left.shape != "percent":
            raise NotReadError("only a percentage can be taken “off”")
        if left.is_open_sum or left.shape in ("fraction", "worded"):
            self.doubts.append(f"“{token.text}” was applied to all that comes before it")
        elif _is_part(left) and "than" in token.text:
            self.doubts.append("a fraction was taken as an amount, not as a share")
        with self.nested():
            base = self.expression()
        if left.shape == "percent" and base.is_open_sum:
            self.doubts.append("a percentage was taken of the whole sum after it")
        node = self.shifted(base, _COMPARING[token.key], left, sure=True)
        return node.shaped("comparison") if left.has_unknown and "than" in token.text else node

    def sum(self, tight: bool = False) -> Node:
        left = self.product(tight)
        while self.key in _ADDING and not (tight and self.key in WORD_OPERATORS):
            key = self.take().key
            sure = key in ("increased", "decreased") and not left.is_open_sum
            amount = self.product(tight)
            left = self.shifted(left, _ADDING[key], self.growth(amount) if sure else amount, sure)
        return left

    def growth(self, amount: Node) -> Node:
        """To increase by a quarter is to increase by 25%."""
        if amount.shape != "fraction":
            if _is_part(amount):
                self.doubts.append("a fraction was taken as an amount, not as a share")
            return amount
        self.doubts.append("a fraction was taken as a share, not as an amount")
        return amount.shaped("percent")

    def shifted(self, base: Node, operator: str, amount: Node, sure: bool) -> Node:
        """`sure` says that a percentage is one of the base, as in "80 increased by 10%"."""
        if base.shape == "percent":
            if sure or amount.shape != "percent":
                self.doubts.append("a percentage was added as its hundredths")
            return apply(operator, base, amount).shaped(amount.shape)
        if amount.shape == "percent":
            if not sure:
                self.doubts.append("a percentage was taken as one of the amount before it")
            return apply("*", base, apply(operator, 1, amount))
        return apply(operator, base, amount)

    def product(self, tight: bool = False) -> Node:
        preceding = self.peek(-1).key
        left = last = self.signed()
        divided = in_fraction = False  # of the last operator; a fraction is written 3/4
        while True:
            token = self.peek()
            if token.key in _MULTIPLYING and not (tight and token.key in WORD_OPERATORS):
                operator = _MULTIPLYING[self.take().key]
                slash = token.key == "/" and not token.spaced
                in_fraction, divided = slash and not divided, operator != "*"
                last = self.signed()
                if operator == "/" and not slash:
                    last = self._divisor(last, token.key)
                self._check_scope(token.key, preceding, left, last)
            elif token.key == "divided into" and not tight:
                self.take()
                left = last = self.divided_into(left, self.signed())
                continue
            elif token.key == "of" and (in_fraction or last.shape in _SHARES):
                self.take()
                if divided and not in_fraction:
                    self.doubts.append("“of” after a division was read from left to right")
                share, operator, last = last, "*", self.signed()
                divided = in_fraction = False
                if share.shape == "fraction" and not last.has_unknown and self.key in _ADDING:
                    self.doubts.append("a fraction was taken of the next number alone")
            elif self._implies_product(last):
                if divided:
                    self.doubts.append(
                        "a product with no sign after a division was read left to right"
                    )
                operator, last = "*", self.power()
                divided = in_fraction = False
            else:
                return left
            left = apply(operator, left, last)
            if token.key in WORD_OPERATORS:
                left.shape = "worded"

    def _divisor(self, top: Node, key: str) -> Node:
        """3/4 ÷ 1/2 divides by a half."""
        divisor = self.over_slash(top)
        if divisor is not top and key == "/":
            self.doubts.append("a fraction without spaces was read as one divisor")
        return divisor

    def over_slash(self, top: Node) -> Node:
        if self.key != "/" or self.peek().spaced:
            return top
        self.take()
        return apply("/", top, self.signed())

    def _check_scope(self, key: str, preceding: str, left: Node, right: Node) -> None:
        if key == "over" and preceding in ("plus", "minus"):
            self.doubts.append("“over” was applied to the last term alone")
        elif key == "mod" and self.algebra and not left.has_unknown:
            raise NotReadError("“mod” may make a congruence, and only equations are solved")
        elif key == "mod" and preceding in _ADDING:
            self.doubts.append("“mod” was applied to the last term alone")
        elif key == "mod":
            self.check_remainder(left, right)

    def check_remainder(self, *operands: Node) -> None:
        if any(node.step in ("~", "-") or (node.literal or 0) < 0 for node in operands):
            self.doubts.append("conventions differ on the remainder of a negative number")

    def divided_into(self, first: Node, second: Node) -> Node:
        """People say both "4 divided into 20" and "20 divided into 4" for 5."""
        self.doubts.append("“into” does not say which number is the divisor")
        if first.literal and second.literal and first.literal**2 > second.literal**2:
            return apply("/", first, second)
        return apply("/", second, first)

    def _implies_product(self, last: Node) -> bool:
        before, token = self.peek(-1), self.peek()
        if last.shape == "fraction" and token.key in (PREFIXES - VERBS) | {"#", "number", "it"}:
            return (
                token.key != "#"
                or token.text.lower() in ("a", "an")
                or before.value == Fraction(1, 2)
            )
        if before.key not in ("#", ")", "name", "factorial"):
            return False
        if token.key == "name":
            implied = not token.spaced or (before.key != "name" and len(token.text) == 1)
        elif token.key == "(":
            self._check_bracket()
            implied = True
        elif token.key == "#":
            implied = before.key == ")" and not token.spaced
        else:
            implied = token.key in ("√", "∛", "frac") or (token.key == "|" and not self.in_bars)
        numeric_power = last.step == "^" and not last.has_unknown and before.key == "#"
        if numeric_power and token.key == "name" and not token.spaced:
            self.doubts.append("an exponent was ended at its number, as in (2^3)x")
        return implied

    def _check_bracket(self) -> None:
        before, single = self.peek(-1), self.peek(2).key == ")"
        if before.key == "name" and (single or before.text in ("f", "g", "h")):
            raise NotReadError(f"“{before.text}(…)” may be a function")
        repeating = before.shape == "decimal" and not self.algebra
        if single and self.peek(1).key == "#" and (self.peek().spaced or repeating):
            self.doubts.append("a number in brackets was read as a factor")

    def signed(self) -> Node:
        negative = False
        while self.seed is None and self.key in ("-", "+", "minus", "negative"):
            negative ^= self.take().key != "+"
        if not negative:
            return self.power()
        if self.key == "#" and self.peek(1).key in _POWERS | {"squared"}:
            self.doubts.append("a power in words was applied to the number with its sign")
            self.seed = negated(self.atom())
            return self.power()
        return negated(self.power())

    def power(self) -> Node:
        joined = self.seed is None and self.peek(-1).key in _JOINING
        node = self.atom()
        while True:
            key = self.key
            if key == "%":
                self.take()
                self.decimal = True
                node = apply("/", node, 100).shaped("percent")
            elif key == "factorial" and not self.peek().text.endswith("of"):
                self.take()
                node = apply("!", node)
            elif key == "^":
                self.take()
                with self.nested():
                    node = apply("^", node, self.signed())
                if (
                    node.operands[1].literal in (1, -1)
                    and self.key == "/"
                    and self.peek(1).key == "#"
                ):
                    self.doubts.append("an exponent was ended before the slash, as in (8^1)/3")
            elif key in _ENDINGS or (key in _POWERS and self.peek(1).key != "nearest"):
                if (
                    joined
                    and not self.seen_power
                    and not node.has_unknown
                    and node.shape != "closed"
                ):
                    self.doubts.append(f"“{self.peek().text}” was applied to the last number alone")
                self.seen_power = True
                self.take()
                operator, operand = _ENDINGS.get(key) or ("^", self.exponent())
                node = apply(operator, node, operand)
            else:
                return node

    def exponent(self) -> Node:
        """What follows "to the power of" or "to the"."""
        if self.key == "ordinal" or self.peek().text.lower() == "first":
            token = self.take()
            node = number(token.value if token.key == "ordinal" else 1)
        else:
            with self.nested():
                node = self.over_slash(self.signed())
        if self.peek().text.lower() == "power":
            self.take()
        return node

    def atom(self) -> Node:
        if self.seed is not None:
            node, self.seed = self.seed, None
            return node
        match self.key:
            case "#":
                return self._number()
            case "name":
                return unknown(self.take().text)
            case "number" | "itself" if self.algebra:
                if self.take().key == "itself" and self.it is not None:
                    return self.recall()
                return unknown(NUMBER)
            case "itself" if (
                self.it is None
                and self.peek(-2).key == "#"
                and self.peek(-3).key not in SYMBOL_OPERATORS | WORD_OPERATORS | {"negative"}
            ):
                self.take()
                return number(self.peek(-3).value)
            case "it" | "itself":
                self.take()
                return unknown(NUMBER) if self.algebra and self.it is None else self.recall()
            case "(":
                return self.bracket()
            case "|":
                return self._bars()
            case key if key in PREFIXES:
                with self.nested():
                    return self.phrase()
        raise self.stuck()

    def _number(self) -> Node:
        token = self.take()
        self.decimal |= token.shape == "decimal"
        if self.algebra and token.text[0].isdecimal() and "e" in token.text.lower():
            self.doubts.append(f"“{token.text[:40]}” was read as scientific notation")
        if not token.shape and (share := self._mixed_part()):
            return number(token.value + share, "mixed")
        return number(token.value, token.shape)

    def _mixed_part(self) -> Fraction | None:
        r"""The rest of 3\frac{1}{2}, or outside a list of "3 and 1/2"."""
        if self.key == "frac":
            pattern, places = ["frac", "(", "#", ")", "(", "#", ")"], (2, 5)
        elif self.key == "and" and not self.open_lists and not self.algebra:
            pattern, places = ["and", "#", "/", "#"], (1, 3)
        else:
            return None
        tokens = self.tokens[self.at : self.at + len(pattern)]
        if [token.key for token in tokens] != pattern:
            return None
        top, bottom = (tokens[place].value for place in places)
        if not 0 < top < bottom:
            return None
        for _ in pattern:
            self.take()
        return Fraction(top, bottom)

    def bracket(self) -> Node:
        opener = self.expect("(").text
        outside = self.in_bars, self.open_lists
        self.in_bars, self.open_lists = False, 0
        with self.nested():
            node = self.expression()
        self.in_bars, self.open_lists = outside
        self.close(opener)
        return node if node.shape == "percent" else node.shaped("closed")

    def close(self, opener: str) -> None:
        if self.key == ")" and self.peek().text != _CLOSERS.get(opener, self.peek().text):
            raise NotReadError(f"“{opener}” is closed by “{self.peek().text}”")
        if self.key in ("", ".", "?", "\n"):
            raise NotReadError(f"“{opener}” is never closed")
        self.expect(")")

    def _bars(self) -> Node:
        self.take()
        outside, self.in_bars = self.in_bars, True
        with self.nested():
            node = self.expression()
        self.in_bars = outside
        self.expect("|")
        return apply("|", node).shaped("closed")
