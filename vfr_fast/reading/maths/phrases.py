"""Operands that start with a word: "the sum of", "divide ... by", "the square root of"."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from vfr_fast.reading.maths.cursor import NotReadError
from vfr_fast.reading.maths.idioms import IDIOMS, Idiom
from vfr_fast.reading.maths.lexicon import PREFIXES, SYMBOL_OPERATORS, WORD_OPERATORS
from vfr_fast.reading.maths.nodes import Node, apply, negated, number
from vfr_fast.reading.maths.operators import Operators
from vfr_fast.reading.maths.tokens import Token

_SCALINGS = {
    "twice": ("*", 2), "thrice": ("*", 3), "halve": ("/", 2), "square": ("^", 2), "cube": ("^", 3),
}  # fmt: skip
_ROOTS = {"√": 2, "∛": 3, "∜": 4, "square root": 2, "cube root": 3}
_FOLDS = {
    "sum": "+", "add": "+", "mean": "+", "product": "*", "multiply": "*",
    "gcd": "#gcd", "lcm": "#lcm", "min": "#min", "max": "#max",
}  # fmt: skip
_PAIRS = ("difference", "difference between", "distance", "quotient")
MOST_PLACES = 1000
_EACH = {"squares": 2, "cubes": 3}
_COMMAS = (",", "tight comma")
_OPERATORS = SYMBOL_OPERATORS | WORD_OPERATORS
# Operators that give the same whether they apply to a whole phrase or to its last operand.
_HARMLESS = {"+": ("plus", "minus"), "*": ("times", "multiplied", "divided", "over")}
_COUNTS = ("twice", "thrice")


class Phrases(Operators):
    in_percent = False  # whether the question asks for a number of percent

    listed: Sequence[Node] = ()  # the latest list, which "their sum" refers to

    def phrase(self) -> Node:
        token = self.take()
        key = token.key
        if key in _FOLDS:
            return self._fold(key)
        if key in _PAIRS:
            return self._pair(key)
        if key in IDIOMS:
            return self._idiom(IDIOMS[key])
        if key in _SCALINGS:
            operator, amount = _SCALINGS[key]
            return apply(operator, self._operand(token), amount)
        if key in _ROOTS or key == "root":
            return self._root(token)
        match key:
            case "abs":
                return apply("|", self._operand(token))
            case "factorial":
                return apply("!", self._operand(token))
            case "reciprocal":
                return apply("/", 1, self._operand(token))
            case "frac":
                return apply("/", self.bracket(), self.bracket()).shaped("closed")
            case "pow" | "round call":
                return self._call(key)
            case "differing":
                node = self._pair("distance")
                self.expect("differ")
                return node
            case "margin":
                return self._margin()
            case "remainder":
                return self._remainder()
            case "subtract" | "take":
                return self._subtraction(key)
            case "divide" | "increase" | "decrease" | "raise":
                return self._command(key)
        return self._proportion(key)

    def _idiom(self, idiom: Idiom) -> Node:
        first = self.expression()
        self.expect(*idiom.links)
        operands = [first, self.expression()]
        node = apply(idiom.operator, *operands[:: -1 if idiom.reverse else 1])
        return apply("|", node) if idiom.unsigned else node

    def _margin(self) -> Node:
        """ "By how much is 71 larger than 26?" """
        first = self.sum()
        if not self.at_comparison():
            raise self.stuck()
        larger = self.expect("more", "fewer").key == "more"
        operands = [first, self.sum()]
        return apply("-", *operands[:: 1 if larger else -1])

    def _call(self, key: str) -> Node:
        if self.key != "(":
            raise self.stuck()
        value, *rest = self._arguments()
        if key == "pow" and len(rest) == 1:
            return apply("^", value, *rest).shaped("closed")
        places = rest[0].literal if rest else 0
        if (
            key == "pow"
            or len(rest) > 1
            or not isinstance(places, int)
            or abs(places) > MOST_PLACES
        ):
            raise NotReadError("the call has other arguments than are known")
        self.decimal = True
        return apply("#round", value, Fraction(10) ** -places)

    def _operand(self, token: Token) -> Node:
        """The one operand of a prefix: as little as can be, with a doubt if more could be meant."""
        if not self.at_operand():
            # "Add 4 twice" doubles no result.
            if self.it is None or self.peek(-2).key in ("#", ")") or token.text.lower() in _COUNTS:
                raise self.stuck()
            return self.recall()
        if self.key == "(" and token.key not in _SCALINGS:
            return self.bracket()
        symbol = token.key in ("√", "∛", "∜")
        node = self.signed() if symbol else self.over_slash(self.signed())
        if node.shape == "closed" or (token.key in ("twice", "thrice") and node.has_unknown):
            return node
        if symbol:
            unclear = self.key in ("/", "name") and not self.peek().spaced
        else:
            parallel = self.peek(1).key == token.key
            unclear = self.key in _OPERATORS and not parallel
        if self.key == "name" and not symbol and node.literal is not None:
            self.seed = node
            return self.product(tight=True)
        if unclear:
            self.doubts.append(f"“{token.text}” was applied to the next operand alone")
        return node

    def _root(self, token: Token) -> Node:
        degree = _ROOTS.get(token.key, token.value)
        if token.text == r"\sqrt" and self.peek().text == "[":
            degree = self.bracket().literal or 0
        if not degree:
            raise NotReadError("the degree of a root must be a number other than zero")
        node = self._operand(token)
        if degree % 2 == 1 and (node.literal or 0) < 0:
            return negated(apply("^", negated(node), Fraction(1, degree))).shaped("closed")
        return apply("^", node, Fraction(1, degree)).shaped("closed")

    def _fold(self, key: str) -> Node:
        operator = _FOLDS[key]
        if key == "multiply" and self.accept("by"):
            return apply("*", self.recall(), self._last("*"))
        ranging = self.key == "filler"  # "add the numbers 1 to 10"
        items = self._items("#mean" if key == "mean" else operator)
        if key == "add" and not ranging and self.accept("to", "with", "onto"):
            amount = reduce(lambda left, right: apply("+", left, right), items)
            return self.shifted(self.expression(), "+", amount, sure=True)
        if key == "multiply" and len(items) == 1 and self.accept("by", "with"):
            return apply("*", items[0], self._last("*"))
        if len(items) == 1:
            if key == "add" and self.it is not None:
                return self.shifted(self.recall(), "+", items[0], sure=True)
            if key in ("add", "sum", "multiply", "product") and items[0].step == operator:
                return items[0]
            items = self._split(items[0])
        if len({item.shape == "percent" for item in items}) > 1 and operator == "+":
            self.doubts.append("a percentage was added as its hundredths")
        node = reduce(lambda left, right: apply(operator, left, right), items)
        return (apply("/", node, len(items)) if key == "mean" else node).shaped("closed")

    def _pair(self, key: str) -> Node:
        items = self._items("/" if key == "quotient" else "-")
        if len(items) == 1 and key == "quotient" and self.accept("to", "by"):
            items.append(self._last("/"))
        elif len(items) == 1 and key == "distance" and self.accept("from", "to"):
            items.append(self._last("-"))
        if (
            len(items) == 1
            and items[0].step == ("/" if key == "quotient" else "-")
            and key != "distance"
        ):
            return items[0]  # "Find the difference: 90 - 47"
        if len(items) == 1:
            items = self._split(items[0])
        if len(items) != 2:
            raise NotReadError(f"a {key.split()[0]} takes two numbers")
        if key == "quotient":
            return apply("/", *items).shaped("closed")
        node = apply("-", *items).shaped("closed")
        if key != "distance" and node.has_unknown:
            self.doubts.append("a difference was taken in the order written")
            return node
        first, second = items[0].literal, items[1].literal
        if key == "difference" and (first is None or second is None or first < second):
            self.doubts.append("a difference was taken without its sign")
        return apply("|", node)

    def _split(self, item: Node) -> list[Node]:
        """A list of one number is several: "the sum of 100,200,300", "of one hundred and five"."""
        token = self.peek(-2) if self.peek(-1).key == ")" else self.peek(-1)
        if not token.parts or item.literal != token.value:
            raise NotReadError("a list needs two numbers or more") if not self.key else self.stuck()
        if len(token.parts) > 2 and any(part < 100 for part in token.parts):
            self.doubts.append("commas were read as parting a list, not thousands")
        return [number(part) for part in token.parts]

    def _items(self, operator: str) -> list[Node]:
        if self.peek(-1).text.startswith("their") and self.listed:
            return list(self.listed)
        if self.key in _EACH:
            power = _EACH[self.take().key]
            if self.key in _EACH or len(bases := self._items(operator)) < 2:
                raise self.stuck()
            return [apply("^", base, power) for base in bases]
        start = self.at
        self.accept(":")
        if self.peek().text.lower() in ("numbers", "following", "these", "two"):
            while self.accept("filler", ":"):
                pass
        if self.key == "(":
            items = self._arguments()
            if (
                len(items) > 1
                or not self.peek(-1).spaced
                and operator.startswith("#")
                and self.key != "and"
            ):
                return items
            self.seed = items[0].shaped("closed")
        self.open_lists += 1
        items = [self.expression()]
        while self.key == "#" == self.peek(-1).key and all(
            each.shape == "" and not each.operands for each in items[-1:]
        ):
            if self.peek().parts or self.peek(-1).parts or not self.peek().text[0].isdecimal():
                break
            items.append(self.atom())  # "sum 1 2 3"
        closed = False
        while self._list_goes_on(closed):
            closed |= "and" in (self.take().key, self.key)
            self.accept("and")
            items.append(self._last(operator, parallel=items[0].shape == "worded"))
        self.open_lists -= 1
        if len(items) > 1:
            self.listed = tuple(items)
            self._check_commas(self.tokens[start : self.at])
            if not closed and self.peek(-1).parts and not self.peek(-1).text[0].isdecimal():
                self.doubts.append("“and” was read as part of a number, not as ending the list")
        return items

    def _arguments(self) -> list[Node]:
        opener = self.take().text
        items = [self.expression()]
        while self.accept(*_COMMAS):
            items.append(self.expression())
        self.close(opener)
        return items

    def _list_goes_on(self, closed: bool) -> bool:
        if self.key not in _COMMAS and self.key != "and":
            return False
        ahead = 2 if self.key == "," and self.peek(1).key == "and" else 1
        following = self.peek(ahead)
        if not self.at_operand(ahead):
            return False
        if following.key in PREFIXES and (
            self.peek(ahead + 1).key == "it" or not self.at_operand(ahead + 1)
        ):
            return False  # a new step: "add 5 and double it"
        if following.key == "it":
            return not self.algebra and self.peek(ahead + 1).key not in ("is", "=")
        return not closed or (self.key != "," and self.open_lists == 1 and not self.algebra)

    def _check_commas(self, tokens: list[Token]) -> None:
        keys = [token.key for token in tokens]
        runs = "".join("," if key == "tight comma" else "#" if key == "#" else " " for key in keys)
        if "#,#" in runs.split() and len(runs.split()) > 1:
            self.doubts.append("a comma between digits was read as parting a list")
        grouped = [token for token in tokens if token.parts and token.text[0].isdecimal()]
        if len(grouped) == 1 and grouped[0].parts[0] >= 100 and "," in grouped[0].text:
            self.doubts.append(f"“{grouped[0].text[:40]}” was read as one number, not a list")

    def _last(self, operator: str, parallel: bool = False) -> Node:
        """The operand that ends a phrase, which nothing closes."""
        node = self.expression(tight=True)
        if node.is_open_sum and operator != "+" and not node.has_unknown:
            self.doubts.append("a sum at the end of a phrase was read as one operand")
        if self.key not in WORD_OPERATORS or self.key in _HARMLESS.get(operator, ()):
            return node
        coefficient = self.key == "times" and self.peek(1).key in ("#", "name", "number", "itself")
        if (coefficient and operator in "+-") or parallel:
            self.seed = node
            node = self.product()
            if not node.has_unknown:
                self.doubts.append("a product at the end of a phrase was read as one operand")
        else:
            self.doubts.append(f"“{self.peek().text}” was applied to the whole phrase before it")
        return node

    def _remainder(self) -> Node:
        if self.peek().text.lower() == "you":
            self.take()
        commanded = self.accept("divide")
        node = self.expression(tight=True)
        if self.accept("by" if commanded else "divided"):
            operands: tuple[Node, ...] = node, self._last("#mod")
        elif node.step == "/" and node.shape != "percent":
            operands = node.operands
        else:
            raise self.stuck()
        self.check_remainder(*operands)
        return apply("#mod", *operands)

    def _subtraction(self, key: str) -> Node:
        self.accept(":")
        amount = self.expression()
        if self.accept("from"):
            return self.shifted(self.expression(), "-", amount, sure=True)
        if key == "take" and self.it is None:
            return amount
        if key == "take" and self.peek().text.lower() != "away":
            if self.used_it:
                return amount
            raise NotReadError("“take” does not say from what")
        if key == "take":
            self.take()
        elif self.it is None and amount.step == "-":
            return amount
        if amount.is_open_sum:
            self.doubts.append("a sum at the end of a phrase was read as one operand")
        return self.shifted(self.recall(), "-", amount, sure=True)

    def _command(self, key: str) -> Node:
        if key == "raise":
            if self.key in ("power", "to the", "to"):
                self.seed = self.recall()
            node = self.power()
            return apply("^", node, self.exponent()) if self.accept("to") else node
        self.accept(":")
        first = self.recall() if self.key in ("by", "among") else self.expression()
        if key == "divide" and (
            self.key == "among" or (self.key == "into" and self.peek(2).key == "parts")
        ):
            self.take()
            node = apply("/", first, self._last("/"))
            self.accept("parts")
            return node
        if key == "divide" and self.accept("in half"):
            return apply("/", first, 2)
        if key == "divide" and self.accept("into"):
            return self.divided_into(first, self._last("/"))
        if self.key != "by" and key in ("divide", "decrease") and first.step == "/":
            return first  # "Divide 12/4", "Reduce 6/8"
        self.expect("by")
        if key == "divide":
            return apply("/", first, self._last("/"))
        amount = self.growth(self._last("+"))
        return self.shifted(first, "+" if key == "increase" else "-", amount, sure=True)

    def _proportion(self, key: str) -> Node:
        if key == "goes":
            divisor = self.expression()
            self.expect("into")
            total = self._last("/")
            if not divisor.literal or total.literal is None or total.literal % divisor.literal:
                self.doubts.append("“how many times” was not rounded down")
            return apply("/", total, divisor)
        if key in ("change", "drop"):
            whole = self.expression()
            self.expect("to")
            part = apply("-", self.expression(), whole)
            if (whole.literal or 0) <= 0:
                self.doubts.append("a change was taken as a share of a start that may be negative")
            return self.share(part if key == "change" else negated(part), whole, percent=True)
        if self.accept("of"):
            whole = self.expression()
            self.expect("is", "=")
            return self.share(self.expression(), whole, key == "what percent")
        if self.at_comparison():
            larger, whole = self.take().key == "more", self.sum()
            self.expect("is")
            return self._share_of_gap(self.sum(), larger, whole, key == "what percent")
        self.expect("is")
        return self.share_of(self.sum(), key == "what percent")

    def share_of(self, part: Node, percent: bool) -> Node:
        """Reads what the share is one of: "of 80", "more than 80", or nothing."""
        if self.accept("of"):
            return self.share(part, self.expression(), percent)
        if self.at_comparison():
            return self._share_of_gap(part, self.take().key == "more", self.sum(), percent)
        if self.key in WORD_OPERATORS:
            raise self.stuck()
        return self.share(part, number(1), percent)

    def _share_of_gap(self, part: Node, larger: bool, whole: Node, percent: bool) -> Node:
        if whole.literal is None or whole.literal <= 0:
            self.doubts.append("a difference was taken as a share of what may be negative")
        gap = apply("-", part, whole)
        return self.share(gap if larger else negated(gap), whole, percent)

    def share(self, part: Node, whole: Node, percent: bool) -> Node:
        ratio = part if whole.literal == 1 else apply("/", part, whole)
        if not percent:
            return ratio
        self.decimal = self.in_percent = True
        return apply("*", ratio, 100)
