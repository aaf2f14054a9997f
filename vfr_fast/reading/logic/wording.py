"""Puts a sentence's tokens in the form that the grammar takes.

Words are in lower case, except those whose capital shows them to be names.
"""

import re
from functools import cache

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.logic.syntax import Words
from vfr_fast.reading.logic.words import listed, phrases

# Applied in turn to the words, which are joined by spaces and have one at each end.
_REWRITES = (
    (r" (?:can't|cant|cannot)(?= )", " can not"),
    (r" won't(?= )", " will not"),
    (r"^ \( ([^()]*?)(?: \.)? \) $", r" \1 "),
    (r"^ [A-Za-z]+\d+ :(?= )", ""),
    (r"^ not (?:a single|one)(?= )", " no"),
    (r"(?: , while|(?: ,)? whereas)(?= )", " and"),
    (r"^( (?:is|are|does|do|can) .*?) (?:therefore|thus)(?= )", r"\1"),
    (r"^( (?:is|are|does|do|can) .*?)(?: ,)? then $", r"\1 "),
    (r" (is|are|was|were|does|do|did|has|have|must|could|should|would)n'?t(?= )", r" \1 not"),
    (r" (it|he|she|that|who|what|there|\w+(?:one|body|thing)) 's(?= )", r" \1 is"),
    (r"'re(?= )", " are"),
    (r"'ll(?= )", " will"),
    (r" 's(?= )", "'s"),
    (r" no one(?= )", " nobody"),
    (r"^ for (?:any|every|each) (\w+) , if (?:they are|it is|he is|she is)(?= )", r" if a \1 is"),
    (r"( not .*?)(?: ,)? nor (do|does|is|are|can) (?:it|they|he|she)(?= )", r"\1 and \2 not"),
    (r" (?:he (?:or|/) she|she (?:or|/) he)(?= )", " he"),
    (r" (?:him (?:or|/) her|her (?:or|/) him)(?= )", " him"),

    (r" (every|any|some) (one|thing|body)(?= (?:who|that|which) )", r" \1\2"),
    (r" one (?=person |thing |individual )", " a "),
    (r" another(?= (?:,|then|and) )", " something else"),
    (r" happens to be(?= )", " is"),
    (r" happen to be(?= )", " are"),
    (r"^ should ([\w' -]{1,40}?) be(?= .*[^ ] (?:,|then) )", r" if \1 is"),
    (r"^ (?:assuming|given|supposing)(?: that)?(?= [^,:]*(?:is|are|has|\w\ws) [^,:]*\w ,)"
     r"(?! (?:the|these|this|all|what|only) (?:\w+ )?"
     r"(?:above|facts|rules|statements|premises|information|following|is|we))", " if"),
    (r"^ in (?:every|any) case (?:where|in which)(?= )", " if"),
    (r" not only(?= )", ""),
    (r" as well as(?= )", " and"),
    (r" (?:if and only if|when and only when|exactly when|precisely when|just in case)(?= )",
     " iff"),
    (r" (?:provided|providing|as long as|so long as|on condition|in case|any ?time)(?: that)?"
     r"(?= (?!above|below|[,:]|facts|rules|information|is |$))", " if"),
    (r"^ (?:every time|each time|in the event that|once|where)(?= )", " if"),
    (r"^ (?:and|but|finally|next|plus)(?: ,)?(?= )", ""),
    (r"^ for (?:all|every|any|each) [a-zA-Z](?: (?:,|and) [a-zA-Z])*(?: [,:])?(?= if )", ""),
    (r"^( (?:if|when|whenever) .*?)(?: ,)?(?: then)?"
     r" (?:it follows|we know|we can conclude|(?:that|this) means) that(?= )", r"\1 then"),
    (r" then (?:it follows|we know|we can conclude)(?= )", " then"),
    (r"^( if .*) , (?:that|this) means(?= )", r"\1 then"),
    (r" not the case that(?= )", " not true that"),
    (r" (?:has|have|is bound|are bound|is sure|are sure|is guaranteed|are guaranteed) to(?= be )",
     " must"),
    (r" (is|are) (not )?(?:known to be|considered(?: to be)?|classified as)"
     r"(?= )(?<!not known to be)", r" \1 \2"),
    (r" counts as(?= )", " is"),
    (r" count as(?= )", " are"),
    (r" (?:gets|turns)(?= (?:\w+ed|wet|hot|cold|sick|angry|dirty|dark|hungry|warm|dry) )", " is"),
    (r" (?:get|turn)(?= (?:\w+ed|wet|hot|cold|sick|angry|dirty|dark|hungry|warm|dry) )", " become"),
    (r" fails to(?= )", " does not"),
    (r" fail to(?= )", " do not"),
    (r" lacks(?= )", " does not have"),
    (r" lack(?= )", " do not have"),
    (r"(?: ,)? too(?= (?:$|,|and |then ))", ""),
    (r"(?: ,)? either $", " "),
    (r" (must|will) then(?= )", r" \1"),
    (r" (?:;|&)(?= )", " and"),
    (r" and (?:and|if)(?= )", " and"),
    (r" non[ -](?=\w)", " non-"),
)  # fmt: skip
_HYPHENATED = re.compile(r"\b\w++(?:-\w++)+")
_VERB_AFTER_NAME = frozenset({"is", "has", "does", "was", "isn't", "doesn't", "can", "and"})


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]


@cache
def _asides(name: str) -> re.Pattern[str]:
    choices = "|".join(sorted(phrases(name), key=len, reverse=True))
    return re.compile(rf"(?<! not)(?: , ({choices}) ,|^ ({choices}) ,| ({choices}))(?= )")


@cache
def _hedging_verb() -> re.Pattern[str]:
    return re.compile(rf" ({'|'.join(sorted(listed('hedging_verbs')))}) to(?= )")


def worded(passage: Passage, text: str, names: frozenset[str]) -> tuple[Words, str]:
    """The words, and a hedge that was left out of them, if any. `names` come from `names_in`."""
    line = f" {' '.join(_cased(passage, names))} "
    source = text[passage.span.start : passage.span.end]
    if "-" in source:
        for compound in _HYPHENATED.findall(source):
            spaced = f" {compound.lower().replace('-', ' ')} "
            if (at := line.lower().find(spaced)) >= 0:
                stop = at + len(spaced) - 1
                line = line[: at + 1] + line[at + 1 : stop].replace(" ", "-") + line[stop:]
    return _rewritten(line)


@cache
def _closed() -> frozenset[str]:
    return listed("closed", "prepositions")


def _cased(passage: Passage, names: frozenset[str]) -> list[str]:
    words, written = passage.tokens.words, passage.tokens.written
    if len(words) != len(written) or _is_title_case(written):
        return words
    cased: list[str] = []
    for at, word in enumerate(words):
        opens = at == 0 or not words[at - 1][0].isalnum() and words[at - 1] != ","
        following = words[at + 1] if at + 1 < len(words) else ""
        if word.isdecimal() and cased and (cased[-1][0].isupper() or at == 1 and following != ":"):
            cased[-1] += f"-{word}" if cased[-1] not in _closed() else f" {word}"
        elif word in _closed():
            may_be_name = word in ("will", "may", "a") and written[at][0].isupper()
            is_name = may_be_name and (not opens or following in _VERB_AFTER_NAME)
            is_name |= may_be_name and word in names and following.endswith("s") and word != "a"
            cased.append(written[at] if is_name else word)
        elif written[at][0].isupper() and (word in names or not opens):
            cased.append(word if _is_shouted(written[at]) else word.capitalize())
        else:
            cased.append(word)
    return cased


def _is_shouted(word: str) -> bool:
    return word.isupper() and word.lower() in listed("meta") and len(word) > 1


def _is_title_case(written: list[str]) -> bool:
    return len(written) > 2 and not any(word[0].islower() for word in written)


def names_in(passages: list[Passage]) -> frozenset[str]:
    """The words that have a capital inside a sentence."""
    return frozenset(
        word.lower()
        for passage in passages
        if not _is_title_case(written := passage.tokens.written)
        for before, word in zip(written, written[1:], strict=False)
        if word[0].isupper() and before[0].isalpha()
    )


def _rewritten(line: str) -> tuple[Words, str]:
    for pattern, replacement in _rewrites():
        line = pattern.sub(replacement, line)
    line = " ".join(["", *line.split(), ""])
    hedge = _asides("hedges").search(line) or _hedging_verb().search(line)
    if hedge:
        line = _hedging_verb().sub(" may", _asides("hedges").sub("", line))
    return tuple(_asides("emphasis").sub("", line).split()), hedge[0].strip(" ,") if hedge else ""
