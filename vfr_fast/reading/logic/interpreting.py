"""Turns a sentence's tree into implications, or into a query."""

from collections.abc import Callable
from typing import NamedTuple

from vfr_fast.program.terms import Var
from vfr_fast.reading.logic.forms import looks_plural, singulars
from vfr_fast.reading.logic.meanings import (
    Argument,
    Cases,
    Concept,
    Implication,
    Individual,
    Literal,
    Query,
)
from vfr_fast.reading.logic.referring import Scope, Setting
from vfr_fast.reading.logic.syntax import (
    Clause,
    Conditional,
    Joined,
    Not,
    NotUnderstoodError,
    Noun,
    Predicate,
    Tensed,
    Tree,
    Words,
)
from vfr_fast.reading.logic.words import listed

ARBITRARY = Individual("", ("an arbitrary one",))

_MOST_CASES = 64
_ALWAYS: Cases = [()]
_NO_ONE = Individual("", ())


class _Place(NamedTuple):
    """Where a phrase stands. In a conclusion, what it quantifies over is added to `given`."""

    concludes: bool
    negated: bool = False
    mood: str = ""
    number: str = ""

    def flipped(self) -> "_Place":
        return self._replace(negated=not self.negated)


def both(left: Cases, right: Cases) -> Cases:
    if len(left) * len(right) > _MOST_CASES:
        raise NotUnderstoodError("it has too many alternatives")
    return [a + b for a in left for b in right]


def _all_of(parts: list[Cases]) -> Cases:
    cases = _ALWAYS
    for part in parts:
        cases = both(cases, part)
    return cases


def _denial(cases: Cases) -> Cases:
    return _all_of([[(literal.opposite(),) for literal in case] for case in cases])


class Interpreter:
    """For one sentence. `topics` are the individuals of the sentence before, its subject first."""

    def __init__(self, setting: Setting, topics: list[Individual], words: Words) -> None:
        self.scope = Scope(setting, topics, words)
        self.doubts = self.scope.doubts
        self.excludes = False
        self._closed, self._is_kind = setting.closed, setting.is_kind
        self._given = _ALWAYS
        self._asks = False
        self._contrasts = "but" in words or "yet" in words
        self._sought: Var | None = None
        self._words = words

    def statement(self, tree: Tree) -> list[Implication]:
        if isinstance(tree, Conditional):
            return self._conditional(tree)
        if isinstance(tree, Joined) and tree.word == "and":
            return [each for part in tree.parts for each in self.statement(part)]
        self._given = _ALWAYS
        if isinstance(tree, Clause) and getattr(tree.subject, "determiner", "") == "only":
            subject = self.scope.variable("something")
            self._given = self._predicate(tree.predicate, subject, _Place(False))
            return self._implications(self._description(tree.subject, subject))
        if isinstance(tree, Clause) and getattr(tree.subject, "word", "") == "and":
            parts = tree.subject.parts
            if getattr(parts[0], "determiner", "") == "only":
                raise NotUnderstoodError("it leaves open which of several things holds")
            if any(self.scope.is_general(part) for part in parts):
                return self.statement(Joined("and", tuple(Clause(p, tree[1]) for p in parts)))
        return self._implications(self._clause(tree, _Place(True)))

    def query(self, tree: Tree) -> Query:
        given: list[Implication] = []
        condition, self._asks = None, True
        if isinstance(tree, Conditional):
            if tree.word not in ("if", "given"):
                raise NotUnderstoodError(f'a question cannot have "{tree.word}"')
            self.scope.in_rule = True
            condition, tree = self._clause(tree.condition, _Place(False)), tree.result
        is_existential = isinstance(tree, Clause) and self._asks_for_any(tree.subject)
        proofs = self._clause(tree, _Place(not is_existential))
        if len(proofs) > 1 and _may_offer_choice(self._words):
            self.doubts.append('"or" was taken to ask whether either holds, and not which')
        supposed = both(condition or _ALWAYS, self._given)
        if len(supposed) > 1:
            raise NotUnderstoodError("it supposes alternatives")
        general = _variables([*supposed] if is_existential else [*supposed, *proofs])
        general -= {self._sought}
        if len(general) > 1:
            raise NotUnderstoodError("it is about more than one unnamed individual")
        if general:
            supposed, proofs = (_about_arbitrary(c, general) for c in (supposed, proofs))
        given += [Implication((), literal) for literal in supposed[0]]
        disproofs = [] if _variables(proofs) else _denial(proofs)
        return Query(given, proofs, disproofs, self._sought, bool(general))

    def _asks_for_any(self, subject: Tree) -> bool:
        if not isinstance(subject, Noun):
            return False
        return subject.determiner in ("which", "some", "any") or subject.words == ("there",)

    def _conditional(self, tree: Conditional) -> list[Implication]:
        word, condition, result, leads = tree
        if word == "iff":
            forward = self._conditional(tree._replace(word="if"))
            self.scope.forget()
            return forward + self._conditional(tree._replace(word="only if"))
        self.scope.in_rule, self._given = True, _ALWAYS
        if word == "only if":
            if isinstance(result, Clause) and self.scope.is_general(result.subject):
                subject = result.subject._replace(
                    determiner="a", number=self.scope.number(result[0])
                )
                result = Clause(subject, result.predicate)
            self._given = self._clause(result, _Place(False))
            return self._implications(self._clause(condition, _Place(True)))
        if word == "unless" and not self._closed:
            self.doubts.append('"unless" was taken to need a stated denial, as the world is open')
        place = _Place(False, negated=word == "unless")
        # "It is red if something is big" reads backwards; "A dog is happy if it plays" forwards.
        if leads or getattr(getattr(result, "subject", None), "determiner", "") == "pronoun":
            self._given = self._clause(condition, place)
            return self._implications(self._clause(result, _Place(True)))
        if isinstance(result, Joined):
            self.doubts.append("the condition was applied to every clause before it")
        heads = self._clause(result, _Place(True), opens=True)
        conditions = self._clause(condition, place)
        self._given = both(self._given, conditions)
        return self._implications(heads)

    def _implications(self, heads: Cases) -> list[Implication]:
        if (
            self.excludes
            and len(heads) == 2
            and all(len(it) == 1 and it[0].negated for it in heads)
        ):
            # "Nothing is both A and B": each rules out the other.
            return [
                Implication((*body, other.opposite()), head)
                for body in self._given
                for (head,), (other,) in (heads, heads[::-1])
            ]
        if len(heads) != 1:
            raise NotUnderstoodError("it leaves open which of several things holds")
        return [Implication(body, head) for body in self._given for head in heads[0]]

    def _joined(self, tree: Joined, place: _Place, read: Callable[[Tree], Cases]) -> Cases:
        parts = [read(part) for part in tree.parts]
        if (tree.word == "and") != place.negated:
            return _all_of(parts)
        return [case for part in parts for case in part]

    def _clause(self, tree: Tree, place: _Place, opens: bool = False) -> Cases:
        """`opens` if this is a conclusion whose subject the condition will refer to."""
        if isinstance(tree, Not):
            return self._clause(tree.part, place.flipped())
        if isinstance(tree, Conditional):
            raise NotUnderstoodError("it denies a rule")
        if isinstance(tree, Joined):
            return self._joined(tree, place, lambda part: self._clause(part, place, opens))
        subject, predicate = tree
        if isinstance(subject, Not):
            return self._clause(Clause(subject.part, predicate), place.flipped())
        if isinstance(subject, Joined):
            return self._joined(
                subject, place, lambda it: self._clause(Clause(it, predicate), place)
            )
        if subject.determiner == "pronoun" and self.scope.is_impersonal(
            subject.words[0], predicate
        ):
            return self._predicate(predicate, _NO_ONE, place)
        if subject.words == ("they",) and not self.scope.in_rule and len(self.scope.known()) > 1:
            raise NotUnderstoodError('it is unclear who "they" are')
        if not subject.determiner and subject.number == "many" and subject.such is None:
            head = subject.words[-1].lower()
            if not singulars(head) and not self._is_kind(subject.words):
                self.doubts.append(f'"{head}" does not agree with its verb')
        if subject.determiner == "the" and self.scope.is_group(subject):
            subject = subject._replace(determiner="all")
        if not self.scope.is_general(subject) or self.scope.is_letter(subject.words):
            return self._predicate(predicate, self.scope.referent(subject, None), place)
        determiner = subject.determiner
        if place.negated:
            raise NotUnderstoodError("it denies a generalisation")
        if not place.concludes:
            if determiner in ("all", "no", "only") or (determiner == "" and not self.scope.in_rule):
                raise NotUnderstoodError("a condition cannot be about every individual")
            if determiner == "":
                self.doubts.append("a plural in a condition was taken one individual at a time")
            variable, description = self._introduce(subject)
            return both(description, self._predicate(predicate, variable, place))
        is_new = self.scope.in_rule and not opens
        if determiner == "only" or (determiner == "some" and not opens and subject.such is None):
            raise NotUnderstoodError("it does not say which individual it is about")
        if is_new and determiner in ("a", "some"):
            raise NotUnderstoodError("it does not say which individual it is about")
        if determiner == "a" and not opens and _is_episode(predicate):
            raise NotUnderstoodError("it does not say which individual it is about")
        variable, description = self._introduce(subject)
        self._given = both(self._given, description)
        self.excludes |= determiner == "no"
        return self._predicate(predicate, variable, place._replace(negated=determiner == "no"))

    def _introduce(self, noun: Noun) -> tuple[Var, Cases]:
        variable = self.scope.variable(noun.words[-1].lower())
        if noun.determiner == "which":
            self._sought = variable
        return variable, self._description(noun, variable)

    def _description(self, noun: Noun, argument: Argument) -> Cases:
        head = noun.words[-1].lower()
        number = noun.number
        kind = Concept("kind", noun.words, number=number, selects=True)
        if getattr(noun.such, "link", ()) == ("of",) and not noun.such.words:
            member = noun.such._replace(sort="is", words=tuple(map(str.lower, noun.words)))
            return self._predicate(member, argument, _Place(False, number=number))
        cases = _ALWAYS if head in ("someone", "something") else _nominal(kind, argument)
        return cases if noun.such is None else both(cases, self._relative(noun.such, argument))

    def _relative(self, such: Tree, argument: Argument) -> Cases:
        if isinstance(such, Clause):
            self.scope.gap = argument
            return self._clause(such, _Place(False))
        return self._predicate(such, argument, _Place(False))

    def _predicate(self, tree: Tree, subject: Argument, place: _Place) -> Cases:
        if isinstance(tree, Not):
            return self._predicate(tree.part, subject, place.flipped())
        if isinstance(tree, Tensed):
            return self._predicate(tree.part, subject, self._tensed(tree, place))
        if isinstance(tree, Joined):
            if tree.word == "or" and isinstance(tree.parts[0], Not) and _is_bare(tree.parts[1]):
                # "Not red or blue" denies both.
                self.doubts.append('"not ... or ..." was taken as "neither ... nor ..."')
                neither = Not(Joined("or", (tree.parts[0].part, *tree.parts[1:])))
                return self._predicate(neither, subject, place)
            if place.concludes and not self._contrasts and _may_deny_both(tree):
                self.doubts.append('in "not ... and ...", only the first was taken as denied')
            return self._joined(tree, place, lambda part: self._predicate(part, subject, place))
        sort = "is" if tree.sort == "after" else tree.sort
        number = place.number
        if sort == "kind":
            number = "" if looks_plural(tree.words[-1]) else "one"
        concept = Concept(sort, tree.words, tree.link, place.mood, number)
        if tree.sort != "verb" and place.mood == "can":
            concept = concept._replace(mood="")
            if not place.negated:
                self.doubts.append('"can be" was taken as "is"')
        if tree.object is not None:
            return self._relation(concept, subject, tree.object, place)
        cases = _nominal(concept, subject)
        if tree.such is not None:
            cases = both(cases, self._relative(tree.such, subject))
        return _denial(cases) if place.negated else cases

    def _tensed(self, tree: Tensed, place: _Place) -> _Place:
        if tree.mood == "may":
            self.doubts.append("a possibility or a tendency was taken as certain")
        elif self._asks:
            pass
        elif tree.mood == "must" and not self.scope.in_rule and not self.scope.variables:
            if _is_deed(tree):
                self.doubts.append("what will or must be done was taken as done")
        elif tree.mood == "must" and not place.concludes:
            self.doubts.append("what will or must be so was taken as so")
        elif tree.mood == "must" and _is_deed(tree) and self._may_be_duty():
            self.doubts.append("what must be done was taken as done")
        mood = tree.mood if tree.mood in ("past", "did", "can") else ""
        return place._replace(mood=mood, number=tree.number)

    def _may_be_duty(self) -> bool:
        """As in "Drivers must stop", where "If ..., it must stop" draws a conclusion."""
        return not self.scope.in_rule and not {"must", "shall"}.isdisjoint(self._words)

    def _relation(self, concept: Concept, subject: Argument, other: Tree, place: _Place) -> Cases:
        if isinstance(other, Not):
            return self._relation(concept, subject, other.part, place.flipped())
        if isinstance(other, Joined):
            if place.negated and other.word == "and":
                raise NotUnderstoodError('"not ... and ..." can be read in two ways')
            return self._joined(
                other, place, lambda it: self._relation(concept, subject, it, place)
            )

        def related(argument: Argument, negated: bool = place.negated) -> Cases:
            args = (argument,) if subject is _NO_ONE else (subject, argument)
            return [(Literal(concept, args, negated),)]

        determiner, head = other.determiner, other.words[-1].lower()
        if determiner in ("the", "that", "pronoun") or self.scope.is_letter(other.words):
            return related(self.scope.referent(other, subject))
        is_plain = other.such is None and head not in listed("persons", "things")
        is_plain &= "," not in other.words and "or" not in other.words
        words = tuple(word.lower() for word in other.words)
        if is_plain and determiner == "":
            if other.words[-1][0].isupper() or not self._is_kind(other.words):
                return related(self.scope.referent(other, subject))
            return related(Individual("", words))
        is_had = concept.words[0:1] in (("has",), ("have",), ("had",), ("exist",))
        if is_plain and is_had and determiner in ("no", "any"):
            form = "" if looks_plural(head) or not self._is_kind(words) else "a"
            return related(Individual(form, words), place.negated != (determiner == "no"))
        if is_plain and determiner == "a" and not self.scope.is_referred_to(head):
            return related(Individual("a", words))
        if place.concludes and determiner != "which":
            if determiner not in (("any", "") if place.negated else ("all", "any", "no", "")):
                raise NotUnderstoodError("it does not say which individual it is about")
            variable, description = self._introduce(other)
            self._given = both(self._given, description)
            return related(variable, place.negated or determiner == "no")
        if place.negated or determiner not in ("a", "some", "any", "which"):
            raise NotUnderstoodError("a condition cannot be about every individual")
        variable, description = self._introduce(other)
        return both(related(variable), description)


def _may_offer_choice(words: Words) -> bool:
    """ "Is Rex a dog or a cat?" is not answered by "yes"."""
    asks_for_verdict = {"true", "false", "that", "either", "follow", "statement"} & set(words)
    return "or" in words and not asks_for_verdict


def _is_deed(tree: Tensed) -> bool:
    return getattr(getattr(tree.part, "part", tree.part), "sort", "") == "verb"


def _is_bare(tree: Tree) -> bool:
    return isinstance(tree, Predicate)


def _may_deny_both(tree: Joined) -> bool:
    first, second, *_ = tree.parts
    if isinstance(first, Tensed) and isinstance(second, Tensed) and second.number == "many":
        # "Dogs do not bark and bite"
        first, second = (it.part if _is_deed(it) else it for it in (first, second))
    return (
        tree.word == "and" and isinstance(first, Not) and _is_bare(first.part) and _is_bare(second)
    )


def _is_episode(predicate: Tree) -> bool:
    """ "A dog chased Bob" and "A dog is in the yard" are about one dog."""
    if not isinstance(predicate, Tensed):
        return False
    part = predicate.part
    is_placed = isinstance(part, Predicate) and part.sort == "is"
    is_placed = is_placed and (
        not part.words or part.words[-1].endswith("ing") and part.words[-1] != "thing"
    )
    is_passing = isinstance(part, Predicate) and part.sort == "is" and len(part.words) == 1
    is_passing = is_passing and part.words[0] in listed("passing_states")
    return predicate.mood in ("past", "did") or is_placed or is_passing


def _nominal(concept: Concept, argument: Argument) -> Cases:
    """ "Big, red dog" is three literals, and "big or red dog" two cases."""
    args = () if argument is _NO_ONE else (argument,)
    *modifiers, head = (word.lower() for word in concept.words)
    is_denied = any(word.startswith("non-") for word in (*modifiers, head))
    if "," not in modifiers and "or" not in modifiers and not is_denied:
        return [(Literal(concept._replace(words=(*modifiers, head)), args),)]

    def literal(part: Concept, word: str) -> Literal:
        bare = word.removeprefix("non-")
        return Literal(part._replace(words=(bare,)), args, negated=bare != word)

    noun = literal(concept._replace(selects=concept.selects or bool(modifiers)), head)
    adjectives = [
        literal(Concept("is", (), mood=concept.mood), word)
        for word in modifiers
        if word not in (",", "or")
    ]
    if "or" not in modifiers:
        return [(*adjectives, noun)]
    return [(adjective, noun) for adjective in adjectives]


def _variables(cases: Cases) -> set[Argument]:
    return {arg for case in cases for it in case for arg in it.args if isinstance(arg, Var)}


def _about_arbitrary(cases: Cases, variables: set[Argument]) -> Cases:
    return [
        tuple(
            it._replace(args=tuple(ARBITRARY if arg in variables else arg for arg in it.args))
            for it in case
        )
        for case in cases
    ]
