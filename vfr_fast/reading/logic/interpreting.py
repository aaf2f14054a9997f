"""Turns a sentence's tree into implications, or into a query."""

from collections.abc import Callable, Set
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.program.terms import Var
from vfr_fast.reading.logic.forms import family, looks_plural, singulars
from vfr_fast.reading.logic.meanings import (
    Argument,
    Cases,
    Concept,
    Implication,
    Individual,
    Literal,
    Query,
)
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


class Setting(NamedTuple):
    """What the rest of the text shows. `is_kind` settles "*Dogs* can swim" against "*James* can
    swim"; `letters` name individuals, and other letters are variables."""

    is_kind: Callable[[Words], bool]
    has_singular: Callable[[str], bool]
    letters: Set[str]
    closed: bool
    # The words that have followed an "it" with nothing to refer to, as in "if it is cold".
    impersonal: set[Words]


class _Mention(NamedTuple):
    argument: Argument
    head: str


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
        self.doubts: list[str] = []
        self.individuals: list[Individual] = []
        self.excludes = False
        self._setting, self._topics, self._words = setting, topics, words
        self._mentions: list[_Mention] = []
        self._given = _ALWAYS
        self._variables = 0
        self._in_rule = self._asks = False
        self._gap: Argument | None = None
        self._sought: Var | None = None

    def statement(self, tree: Tree) -> list[Implication]:
        if isinstance(tree, Conditional):
            return self._conditional(tree)
        if isinstance(tree, Joined) and tree.word == "and":
            return [each for part in tree.parts for each in self.statement(part)]
        self._given = _ALWAYS
        if isinstance(tree, Clause) and getattr(tree.subject, "determiner", "") == "only":
            subject = self._variable("something")
            self._given = self._predicate(tree.predicate, subject, _Place(False))
            return self._implications(self._description(tree.subject, subject))
        if isinstance(tree, Clause) and getattr(tree.subject, "word", "") == "and":
            parts = tree.subject.parts
            if any(self._is_general(part) for part in parts):
                return self.statement(Joined("and", tuple(Clause(p, tree[1]) for p in parts)))
        return self._implications(self._clause(tree, _Place(True)))

    def query(self, tree: Tree) -> Query:
        given: list[Implication] = []
        condition, self._asks = None, True
        if isinstance(tree, Conditional):
            if tree.word not in ("if", "given"):
                raise NotUnderstoodError(f'a question cannot have "{tree.word}"')
            self._in_rule = True
            condition, tree = self._clause(tree.condition, _Place(False)), tree.result
        is_existential = isinstance(tree, Clause) and self._asks_for_any(tree.subject)
        proofs = self._clause(tree, _Place(not is_existential))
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
            self._mentions, self._variables = [], 0
            return forward + self._conditional(tree._replace(word="only if"))
        self._in_rule, self._given = True, _ALWAYS
        if word == "only if":
            if isinstance(result, Clause) and self._is_general(result.subject):
                subject = result.subject._replace(determiner="a", number=self._number(result[0]))
                result = Clause(subject, result.predicate)
            self._given = self._clause(result, _Place(False))
            return self._implications(self._clause(condition, _Place(True)))
        if word == "unless" and not self._setting.closed:
            self.doubts.append('"unless" was taken to need a stated denial, as the world is open')
        place = _Place(False, negated=word == "unless")
        # "It is red if something is big" reads backwards; "A dog is happy if it plays" forwards.
        if leads or getattr(getattr(result, "subject", None), "determiner", "") == "pronoun":
            self._given = self._clause(condition, place)
            return self._implications(self._clause(result, _Place(True)))
        heads = self._clause(result, _Place(True), opens=True)
        conditions = self._clause(condition, place)
        self._given = both(self._given, conditions)
        return self._implications(heads)

    def _implications(self, heads: Cases) -> list[Implication]:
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
        if subject.determiner == "pronoun" and self._is_impersonal(subject.words[0], predicate):
            return self._predicate(predicate, _NO_ONE, place)
        if subject.words == ("they",) and not self._in_rule and len(self._known()) > 1:
            raise NotUnderstoodError('it is unclear who "they" are')
        if subject.determiner == "the" and self._is_group(subject):
            subject = subject._replace(determiner="all")
        if not self._is_general(subject) or self._is_letter(subject.words):
            return self._predicate(predicate, self._referent(subject, None), place)
        determiner = subject.determiner
        if place.negated:
            raise NotUnderstoodError("it denies a generalisation")
        if not place.concludes:
            if determiner in ("all", "no", "only") or (determiner == "" and not self._in_rule):
                raise NotUnderstoodError("a condition cannot be about every individual")
            if determiner == "":
                self.doubts.append("a plural in a condition was taken one individual at a time")
            variable, description = self._introduce(subject)
            return both(description, self._predicate(predicate, variable, place))
        is_new = self._in_rule and not opens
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

    def _is_impersonal(self, word: str, predicate: Tree) -> bool:
        """The "it" of "it rains", and the "there" of "there is smoke"."""
        if word != "it":
            return word == "there"
        if any(isinstance(mention.argument, Var) for mention in self._mentions):
            return False
        first = predicate
        while not isinstance(first, Predicate):
            first = first.parts[0] if isinstance(first, Joined) else first.part
        is_weather = first.object is None and not listed("weather").isdisjoint(first.words)
        if is_weather or not (self._mentions or self._topics):
            self._setting.impersonal.add(first.words)
        return first.words in self._setting.impersonal and (is_weather or not self._mentions)

    def _is_group(self, noun: Noun) -> bool:
        """Whether "the dogs" are all dogs. "The scissors" are one thing."""
        if noun.number == "one" or not looks_plural(head := noun.words[-1]):
            return False
        if head in listed("persons", "things"):
            return True
        is_group = self._setting.has_singular(head)
        self.doubts += [f'"the {head}" was taken as "all {head}"'] * is_group
        return is_group

    def _number(self, noun: Noun) -> str:
        is_described = noun.such is not None or len(noun.words) > 1 and noun.words[-1].islower()
        is_plural = is_described or bool(singulars(noun.words[-1].lower()))
        if noun.determiner or noun.number == "one" or (noun.number and is_plural):
            return noun.number
        return "many" if self._setting.is_kind(noun.words) else "one"

    def _is_general(self, noun: Tree) -> bool:
        if not isinstance(noun, Noun) or noun.determiner in ("the", "that", "pronoun"):
            return False
        return bool(noun.determiner) or self._number(noun) == "many"

    def _is_letter(self, words: Words) -> bool:
        letter = words[-1].lower()
        is_free = len(letter) == 1 and letter not in self._setting.letters
        return (
            self._in_rule and is_free and all(w in listed("persons", "things") for w in words[:-1])
        )

    def _variable(self, head: str) -> Var:
        self._variables += 1
        variable = Var(var="XYZ"[self._variables - 1 : self._variables] or f"X{self._variables}")
        self._mentions.append(_Mention(variable, head))
        return variable

    def _introduce(self, noun: Noun) -> tuple[Var, Cases]:
        variable = self._variable(noun.words[-1].lower())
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
            self._gap = argument
            return self._clause(such, _Place(False))
        return self._predicate(such, argument, _Place(False))

    def _known(self) -> list[_Mention]:
        if self._mentions:
            return list(dict.fromkeys(self._mentions))
        return [_Mention(topic, "") for topic in self._topics]

    def _referent(self, noun: Noun, subject: Argument | None) -> Argument:
        """Who a name, a letter, "the dog" or a pronoun is. `subject` is that of its verb."""
        words = tuple(word.lower() for word in noun.words)
        if noun.determiner == "pronoun":
            return self._antecedent(words[0], subject)
        if self._is_letter(words):
            earlier = [each.argument for each in self._mentions if each.head == words[-1]]
            return earlier[0] if earlier else self._variable(words[-1])
        if noun.determiner:
            variables = [each for each in self._mentions if isinstance(each.argument, Var)]
            same = [each for each in variables if family(each.head) == family(words[-1])]
            for heads in ("persons", "things"):
                if not same and words[-1] in listed(heads):
                    same = [each for each in variables if each.head in listed(heads)]
            if len(same) > 1:
                raise NotUnderstoodError(f"it is unclear which {words[-1]} is meant")
            if same:
                return same[0].argument
            is_vague = words[-1] in listed("persons", "things", "broad_kinds") and variables
            if noun.determiner == "that" and len(variables) == 1:
                return variables[0].argument
            if is_vague:
                raise NotUnderstoodError(f"it is unclear which {words[-1]} is meant")
        if words[0].endswith("'s") and len(words[0]) == 3:
            raise NotUnderstoodError("it has a possessive of a variable")
        if words[0].isdecimal():
            self.doubts.append("a number was taken as a name, with no arithmetic")
        individual = Individual("the" if noun.determiner else "", words)
        self._mentions.append(_Mention(individual, ""))
        self.individuals.append(individual)
        return individual

    def _antecedent(self, word: str, subject: Argument | None) -> Argument:
        if word == "gap" and self._gap is not None:
            return self._gap
        if word.endswith(("self", "selves")) and subject is not None:
            return subject
        if word == "you":
            earlier = [each.argument for each in self._mentions if each.head == word]
            if not earlier and not self._in_rule:
                raise NotUnderstoodError('it is unclear who "you" are')
            return earlier[0] if earlier else self._variable(word)
        known = self._known()
        variables = [each for each in known if isinstance(each.argument, Var)]
        if word in ("first", "second"):
            if len(variables) != 2:
                raise NotUnderstoodError(f'it is unclear who "the {word}" is')
            return variables[word == "second"].argument
        choices = [each for each in variables if each.argument != subject]
        choices = choices or [each for each in known if each.argument != subject]
        if word in ("he", "she", "him", "her") and not any(map(_is_person, choices)) and choices:
            self.doubts += [f'it is unclear who "{word}" is'] * (not self._mentions)
        if len(choices) > 1:
            wanted = word != "it"
            fitting = [each for each in choices if _is_person(each) == wanted]
            choices = fitting or choices
        if not choices:
            raise NotUnderstoodError(f'it is unclear who "{word}" is')
        is_late_variable = choices[0] != known[0] and known[0] not in variables and subject is None
        is_late_variable &= _is_person(known[0]) == (word != "it") and word != "they"
        if len(choices) > 1 or is_late_variable:
            self.doubts.append(f'"{word}" could refer to more than one individual')
        if not self._mentions and isinstance(choices[0].argument, Individual):
            if self._in_rule and word in ("it", "they") and self._words[0] != word:
                self.doubts.append(f'"{word}" was taken to refer to the sentence before')
            self._mentions.append(choices[0])
            self.individuals.append(choices[0].argument)
        return choices[0].argument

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
            return self._joined(tree, place, lambda part: self._predicate(part, subject, place))
        sort = "is" if tree.sort == "after" else tree.sort
        number = "one" if sort == "kind" and not looks_plural(tree.words[-1]) else place.number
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
        elif tree.mood == "must" and not self._in_rule and not self._variables:
            if getattr(getattr(tree.part, "part", tree.part), "sort", "") == "verb":
                self.doubts.append("what will or must be done was taken as done")
        elif tree.mood == "must" and not place.concludes:
            self.doubts.append("what will or must be so was taken as so")
        mood = tree.mood if tree.mood in ("past", "did", "can") else ""
        return place._replace(mood=mood, number=tree.number)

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
        if determiner in ("the", "that", "pronoun") or self._is_letter(other.words):
            return related(self._referent(other, subject))
        is_plain = other.such is None and head not in listed("persons", "things")
        is_plain &= "," not in other.words and "or" not in other.words
        words = tuple(word.lower() for word in other.words)
        if is_plain and determiner == "":
            if other.words[-1][0].isupper() or not self._setting.is_kind(other.words):
                return related(self._referent(other, subject))
            return related(Individual("", words))
        is_had = concept.words[0:1] in (("has",), ("have",), ("had",), ("exist",))
        if is_plain and is_had and determiner in ("no", "any"):
            form = "" if looks_plural(head) or not self._setting.is_kind(words) else "a"
            return related(Individual(form, words), place.negated != (determiner == "no"))
        if is_plain and determiner == "a" and not self._is_referred_to(head):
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

    def _is_referred_to(self, head: str) -> bool:
        """Whether a later "that dog" or "it" may need "a dog" to be a variable."""
        pairs = set(pairwise(self._words))
        is_pronoun_free = not any(each.head in listed("things") for each in self._mentions)
        has_pronoun = (
            "it" in self._words and is_pronoun_free and all(map(_is_person, self._mentions))
        )
        return self._in_rule and (has_pronoun or bool({("that", head), ("the", head)} & pairs))


def _is_person(mention: _Mention) -> bool:
    if isinstance(mention.argument, Individual):
        return not mention.argument.determiner
    return mention.head in listed("persons")


def _is_bare(tree: Tree) -> bool:
    return isinstance(tree, Predicate)


def _is_episode(predicate: Tree) -> bool:
    """ "A dog chased Bob" and "A dog is in the yard" are about one dog."""
    if not isinstance(predicate, Tensed):
        return False
    part = predicate.part
    is_placed = isinstance(part, Predicate) and part.sort == "is"
    is_placed = is_placed and (
        not part.words or part.words[-1].endswith("ing") and part.words[-1] != "thing"
    )
    return predicate.mood in ("past", "did") or is_placed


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
