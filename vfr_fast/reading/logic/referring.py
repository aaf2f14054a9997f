"""Says who a noun phrase stands for: an individual, a variable, or one mentioned before."""

from collections.abc import Callable, Set
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.program.terms import Var
from vfr_fast.reading.logic.forms import family, looks_plural, singulars
from vfr_fast.reading.logic.meanings import Argument, Individual
from vfr_fast.reading.logic.syntax import Joined, NotUnderstoodError, Noun, Predicate, Tree, Words
from vfr_fast.reading.logic.words import listed


class Setting(NamedTuple):
    """What the rest of the text shows. `is_kind` settles "*Dogs* can swim" against "*James* can
    swim"; `letters` name individuals, and other letters are variables."""

    is_kind: Callable[[Words], bool]
    has_singular: Callable[[str], bool]
    letters: Set[str]
    closed: bool
    # The words that have followed an "it" with nothing to refer to, as in "if it is cold".
    impersonal: set[Words]
    # The rules whose opening pronoun is anything at all, as in "if it is red, it is big".
    generic: Set[Words]


class _Mention(NamedTuple):
    argument: Argument
    head: str


class Scope:
    """What one sentence has mentioned. `topics` are the individuals of the sentence before."""

    def __init__(self, setting: Setting, topics: list[Individual], words: Words) -> None:
        self.doubts: list[str] = []
        self.individuals: list[Individual] = []
        self.in_rule = False
        self.variables = 0
        # What a relative clause leaves out, as in "whatever the dog chases".
        self.gap: Argument | None = None
        self._setting, self._topics, self._words = setting, topics, words
        self._mentions: list[_Mention] = []
        self._is_generic = words in setting.generic

    def forget(self) -> None:
        self._mentions, self.variables = [], 0

    def is_impersonal(self, word: str, predicate: Tree) -> bool:
        """The "it" of "it rains", and the "there" of "there is smoke"."""
        if word != "it":
            return word == "there"
        if self._is_generic or any(isinstance(it.argument, Var) for it in self._mentions):
            return False
        first = predicate
        while not isinstance(first, Predicate):
            first = first.parts[0] if isinstance(first, Joined) else first.part
        is_weather = first.object is None and not listed("weather").isdisjoint(first.words)
        if is_weather or not (self._mentions or self._topics):
            self._setting.impersonal.add(first.words)
        return first.words in self._setting.impersonal and (is_weather or not self._mentions)

    def is_group(self, noun: Noun) -> bool:
        """Whether "the dogs" are all dogs. "The scissors" are one thing."""
        if noun.number == "one" or not looks_plural(head := noun.words[-1]):
            return False
        if head in listed("persons", "things"):
            return True
        is_group = self._setting.has_singular(head)
        self.doubts += [f'"the {head}" was taken as "all {head}"'] * is_group
        return is_group

    def number(self, noun: Noun) -> str:
        is_described = noun.such is not None or len(noun.words) > 1 and noun.words[-1].islower()
        is_plural = is_described or bool(singulars(noun.words[-1].lower()))
        if noun.determiner or noun.number == "one" or (noun.number and is_plural):
            return noun.number
        return "many" if self._setting.is_kind(noun.words) else "one"

    def is_general(self, noun: Tree) -> bool:
        if not isinstance(noun, Noun) or noun.determiner in ("the", "that", "pronoun"):
            return False
        return bool(noun.determiner) or self.number(noun) == "many"

    def is_letter(self, words: Words) -> bool:
        letter = words[-1].lower()
        is_free = len(letter) == 1 and letter not in self._setting.letters
        return (
            self.in_rule and is_free and all(w in listed("persons", "things") for w in words[:-1])
        )

    def variable(self, head: str) -> Var:
        self.variables += 1
        variable = Var(var="XYZ"[self.variables - 1 : self.variables] or f"X{self.variables}")
        self._mentions.append(_Mention(variable, head))
        return variable

    def known(self) -> list[_Mention]:
        if self._mentions:
            return list(dict.fromkeys(self._mentions))
        return [_Mention(topic, "") for topic in self._topics]

    def referent(self, noun: Noun, subject: Argument | None) -> Argument:
        """Who a name, a letter, "the dog" or a pronoun is. `subject` is that of its verb."""
        words = tuple(word.lower() for word in noun.words)
        if noun.determiner == "pronoun":
            return self._antecedent(words[0], subject)
        if self.is_letter(words):
            earlier = [each.argument for each in self._mentions if each.head == words[-1]]
            return earlier[0] if earlier else self.variable(words[-1])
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
        if noun.determiner == "that" and words != noun.words:
            raise NotUnderstoodError(f'it is unclear who "that {" ".join(noun.words)}" is')
        if words[0].endswith("'s") and len(words[0]) == 3:
            raise NotUnderstoodError("it has a possessive of a variable")
        if words[0].isdecimal():
            self.doubts.append("a number was taken as a name, with no arithmetic")
        individual = Individual("the" if noun.determiner else "", words)
        self._mentions.append(_Mention(individual, ""))
        self.individuals.append(individual)
        return individual

    def _antecedent(self, word: str, subject: Argument | None) -> Argument:
        if word == "gap" and self.gap is not None:
            return self.gap
        if word.endswith(("self", "selves")) and subject is not None:
            return subject
        if word == "you":
            earlier = [each.argument for each in self._mentions if each.head == word]
            if not earlier and not self.in_rule:
                raise NotUnderstoodError('it is unclear who "you" are')
            return earlier[0] if earlier else self.variable(word)
        if self._is_generic and not self._mentions:
            self.doubts.append(f'"{word}" was taken as any individual')
            return self.variable("something" if word == "it" else "someone")
        known = self.known()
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
            if self.in_rule and word in ("it", "they") and self._words[0] != word:
                self.doubts.append(f'"{word}" was taken to refer to the sentence before')
            self._mentions.append(choices[0])
            self.individuals.append(choices[0].argument)
        return choices[0].argument

    def is_referred_to(self, head: str) -> bool:
        """Whether a later "that dog" or "it" may need "a dog" to be a variable."""
        pairs = set(pairwise(self._words))
        is_pronoun_free = not any(each.head in listed("things") for each in self._mentions)
        has_pronoun = (
            "it" in self._words and is_pronoun_free and all(map(_is_person, self._mentions))
        )
        return self.in_rule and (has_pronoun or bool({("that", head), ("the", head)} & pairs))


def _is_person(mention: _Mention) -> bool:
    if isinstance(mention.argument, Individual):
        return not mention.argument.determiner
    return mention.head in listed("persons")
