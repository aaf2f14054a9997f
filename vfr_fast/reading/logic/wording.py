"""Puts a sentence's tokens in the form that the grammar takes.

Words are in lower case, except those whose capital shows them to be names.
"""

import re
from functools import cache

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.logic.grammar import parses
from vfr_fast.reading.logic.syntax import Words
from vfr_fast.reading.logic.words import listed, phrases

_CLASS = r"the (?:class|category|set) of(?= [a-z]+ (?:$|,|and |then ))"
_NO_RULE = r"(?!.* (?:if|iff|when|whenever|unless) )"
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
    (r" (it|he|she|that|who|what|whoever|whatever|there|\w+(?:one|body|thing)) 's(?= )", r" \1 is"),
    (r"'re(?= )", " are"),
    (r"'ll(?= )", " will"),
    (r" 's(?= )", "'s"),
    (r" no one(?= )", " nobody"),
    (r"^ for (?:any|every|each) (\w+) , if (?:they are|(?:it|he|she|th(?:at|e) \1) is)(?= )",
     r" if a \1 is"),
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
     r"(?:above|facts|rules|statements|premises|information|following|we)"
     r"| (?:this|all|what) (?:\w+ )?is)", " if"),
    (r"^ in (?:every|any) case (?:where|in which)(?= )", " if"),
    (r" not only( .*?) but(?= )", r"\1 and"),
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
     r" (?:it follows|we know|we can (?:conclude|infer|deduce)"
     r"|(?:that|this) (?:means|implies)) that(?= )",
     r"\1 then"),
    (r" then (?:it follows(?! (?:the \w+|the \w+ \w*[^s ]|[A-Z]\w+) $)"
     r"|we know|we can conclude)(?= )",
     " then"),
    (r"^( if .*) , (?:that|this) means(?= )", r"\1 then"),
    (r" not the case that(?= )", " not true that"),
    (r" (?:has|have|is bound|are bound|is sure|are sure|is guaranteed|are guaranteed) to(?= be )",
     " must"),
    (r" (is|are) (not )?(?:(?:known|found) to be|considered(?: to be)?"
     r"|(?:classified|categori[sz]ed|described|regarded) as)"
     r"(?= )(?<!not known to be)", r" \1 \2"),
    (r" (is|are) known (?:not to|to not) be(?= )", r" \1 not"),
    (r" is known( not)? to(?= (?!the )[a-z]+ (?:the |[A-Z]))", r" does\1"),
    (r"^ (?:(?:we|you) (?:are told|observe|see|learn|find)|observe|notice|every(?:one|body) knows"
     r"|it (?:turns out|(?:is|has been) (?:established|observed|shown)|so happens)"
     r"|(?:the )?records show) that(?= )",
     " we know that"),
    (r"^ mark(?= the following )", " label"),
    (r" untrue that(?= )", " false that"),
    (r" happens to(?= (?!be )[a-z]+ )", " does"),
    (r" remains(?= [a-z]+ $)", " is"),
    (r" (is|are) anything but(?= [a-z]+ $)", r" \1 not"),
    (r" happens (?:not to|to not) be(?= )", " is not"),
    (r" can be (?:described|classified) as(?= [a-z]+ $| an? )", " is"),
    (r" does not hold that(?= )", " is not true that"),
    (r" some (?:kind|sort|type) of(?= [a-z]+ (?:$|,))", " a kind of"),
    (r" that same(?= )", " that"),
    (r"^( being .*) is enough to make(?= )", r"\1 makes"),
    (r"^( none of the \w+(?: \w+)?(?<=s)) is(?= )", r"\1 are"),
    (r"^ that ((?:the )?\w+(?: \w+)? is \w+) implies that(?= )", r" if \1 then"),
    (r" not ever(?= )", " not"),
    (r"( (?:not|no) .*) at all $", r"\1 "),
    (r"^ (?:any given|every last)(?= )", " every"),
    (r" that some(?:one|body)(?= )", " that person"),
    (r" does not have the (?:property|quality) of being(?= )", " is not"),
    (r" forms?(?= a sub(?:set|class) of )", " are"),
    (r"^( (?:if|when|whenever) .*) , (?:this|that) makes (?:them|it)(?= \w+ $)", r"\1 , they are"),
    (r"^ it is never the case that an? (\w+)(?= is )", r" no \1"),
    (r"^ those that(?= )", " those who"),
    (r"^( (?:if|when|whenever)) one (is .*) one(?= is )", r"\1 someone \2 he"),
    (r" while(?: also)? being(?= )", " and"),
    (r"^ no(thing|body) is (\w+) without(?: also)? being(?= \w+ $)", r" any\1 that is \2 is"),
    (r"^( (?:any\w+|every\w+) (?:who|that) is \w+) without being(?= \w+ is )", r"\1 and not"),
    (r" (?:counts|qualifies) as(?= )", " is"),
    (r" (?:count|qualify) as(?= )", " are"),
    (r" (?:turns out to be|ends up being|has the (?:property|quality) of being)(?= )", " is"),
    (r" (?:turn out to be|end up being|have the (?:property|quality) of being)(?= )", " are"),
    (rf" (?:belongs to|falls (?:under|into|in)|is (?:in|a member of)) {_CLASS}", " is a kind of"),
    (rf" (?:belong to|fall (?:under|into|in)|are (?:in|members of)) {_CLASS}", " are a kind of"),
    (r" (is|are) (not )?(?:an? )?(?:example|instance|subset|subclass|subtype)s? of(?: an?)?"
     r"(?= [a-z]+ (?:$|,|and |then ))", r" \1 \2a kind of"),
    (r" (is|are) (not )?([a-z]+) (?:in (?:colou?r|shape|size)|by nature)(?= (?:$|,|and |then ))",
     r" \1 \2\3"),
    (r"'s (?:colou?r|shape) is(?= )", " is"),
    (r" (?:not at all|by no means|in no way)(?= )", " not"),
    (r"^( (?:no|nobody|nothing) .*?) ever(?= )", r"\1"),
    (r"^( [A-Z]?[a-z]+ is) no(?= [a-z]+ $)(?<! there is no)(?<! it is no)", r"\1 not a"),
    (r" (?:every|each) one of the(?= )", " each of the"),
    (r"^ it is (the (?!case )\w+(?: \w+)?|[A-Z]\w+) (?:that|who)(?= [a-z]+s (?:the |[A-Z]))",
     r" \1"),
    (r"^ (?:going by|in (?:light|view) of|judging (?:by|from))(?= )", " given"),
    (r"^ from what you(?: 've|'ve| have) been told(?= )", " given this"),
    (r"^ (?:(?:would|do) you agree|am i (?:right|correct))(?= that )", " is it true"),
    (r"^ suppose (?:that )?((?:someone|something|an?) [^,:;]*) [;,] then(?= )", r" if \1 then"),
    (r"^( being .*) (?:means|implies|guarantees|ensures)(?: that)? (?:you are|one is)(?= )",
     r"\1 implies being"),
    (r"^( being .*) (?:(?:guarantees|ensures|leads to|results in) being|is "
     r"(?:enough|sufficient) (?:to be|for being))(?= )",
     r"\1 implies being"),
    (r"^( being .*) (?:means|implies) not being(?= \w+ $)", r"\1 implies being not"),
    (r"^ being ((?:an? )?\w+) (?:rules out|precludes|excludes|prevents \w+ from) being"
     r"(?= (?:an? )?\w+ $)",
     r" nothing is both \1 and"),
    (r"(?: ,)? (?:in the event that|(?<=, )assuming(?: that)?)(?= (?:he|she|it|they) )", " if"),
    (r" (?:gets|turns)(?= (?:\w+ed|\w+en by|wet|hot|cold|sick|angry|dirty|dark|hungry|warm|dry) )",
     " is"),
    (r" (?:get|turn)(?= (?:\w+ed|wet|hot|cold|sick|angry|dirty|dark|hungry|warm|dry) )", " become"),
    (r"^( (?:any|every|some|no)(?:thing|one|body)) (?=[a-z]{2,}ing the )", r"\1 that is "),
    (r"(?: , though| , however) $", " "),
    (rf"^({_NO_RULE} [^,]*?)(?: ,)? (?:al|even )?though(?= (?:he|she|it|they) )", r"\1 and"),
    (rf"^{_NO_RULE} (?:al|even )?though ([^,]*) ,(?= [^,]*$)", r" \1 and"),
    (r"^ (?:besides|in addition to|apart from) being (\w+) , ((?:the )?\w+ is)(?= )",
     r" \2 \1 and is"),
    (r"^ as for ((?:the )?\w+) , (?:he|she|it)(?= )", r" \1"),
    (r"^( (?:the )?\w+ is \w+) without being(?= \w+ $)", r"\1 and is not"),
    (r"^( if (?:the )?\w+ is (\w+))(?: ,)?(?: then)? so is ((?:the )?\w+) $", r"\1 then \3 is \2 "),
    (r"^ (\w+|the \w+(?: \w+)?) being (\w+) (?:implies|means) that(?= )", r" if \1 is \2 then"),
    (r"^ it is impossible for an? (\w+(?: \w+)?) to be(?= \w+ $)", r" no \1 is"),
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
_PLURAL = r"(?= [a-z]+s (?:$|,|and |then |is |are ))"
_ASPECT = r"(?:colou?r|shape|size|taste|flavou?r|smell|nature|texture|temperament|personality)"
# The same for wordings that have a second meaning, as "belongs to" has. Each brings a doubt.
_LIKELY_REWRITES = (
    (rf" (?:belongs to|is among|is a member of) the{_PLURAL}", " is a kind of"),
    (rf" (?:belong to|are among|are members of) the{_PLURAL}", " are a kind of"),
    (rf" (?:every|each|any) member of the{_PLURAL}", " each of the"),
    (rf" has an? (\w+) {_ASPECT}(?= )", r" is \1"),
    (rf"(?<! not) have an? (\w+) {_ASPECT}(?= )", r" are \1"),
    (r" belongs to the ([a-z]+) (?:family|class|category|species) $", r" is a kind of \1 "),
    (r" has the (?:attribute|property)(?= [a-z]+ $)", " is"),
    (r"^ there are no ([a-z]+) ([a-z]+s) $", r" no \2 are \1 "),
    (r"^ ([a-z]{2,}) implies ([a-z]{2,}) $", r" being \1 implies being \2 "),
)
# Wordings that are read as they stand, though they have a second meaning.
_AMBIGUOUS = (
    (re.compile(r"(?<! or) (?:not true|false) that .* (?:and|or|if|when|unless) "),
     "it is unclear how much of the sentence is denied"),
    (re.compile(r"^ (?:if|when|whenever) [^;]* ; (?!then )"),
     "what follows the semicolon was taken as part of the rule"),
    (re.compile(r" (?:every|any|no)(?:one|body|thing) else "),
     '"else" was taken to leave no one out'),
    (re.compile(r"(?:^| all| every| each| any| an?| only| :) (?:true|false|certain|unknown) ,"
                r" (?!(?:true|false|untrue|unknown|uncertain|not|or|and|the|all|every|an?) )[a-z]"),
     "the word before the first comma was taken as talk, and not as an adjective"),
    (re.compile(r" (?:(?:do|can) we|can it be) (?:know|tell|say|determined?|known)"
                r" (?:whether|if) "),
     "it was taken to ask whether this holds, and not whether that can be known"),
)  # fmt: skip
_HYPHENATED = re.compile(r"\b\w++(?:-\w++)+")
_VERB_AFTER_NAME = frozenset({"is", "has", "does", "was", "isn't", "doesn't", "can", "and", "also",
                              "really", "never"})  # fmt: skip


@cache
def _rewrites(likely: bool) -> list[tuple[re.Pattern[str], str]]:
    rewrites = _LIKELY_REWRITES if likely else _REWRITES
    return [(re.compile(pattern), replacement) for pattern, replacement in rewrites]


@cache
def _asides(name: str) -> re.Pattern[str]:
    choices = "|".join(sorted(phrases(name), key=len, reverse=True))
    return re.compile(
        rf"(?<! not)(?: , ({choices})(?: ,|(?= $))|^ ({choices}) ,| ({choices}))(?= )"
    )


@cache
def _hedging_verb() -> re.Pattern[str]:
    return re.compile(rf" ({'|'.join(sorted(listed('hedging_verbs')))}) to(?= )")


def worded(passage: Passage, text: str, names: frozenset[str]) -> tuple[Words, list[str]]:
    """The words, and the doubts that putting them so brings. `names` come from `names_in`."""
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
            is_subject = word in names or "?" not in passage.closing
            is_name |= may_be_name and is_subject and following.endswith("s") and word != "a"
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


def qualities_in(passages: list[Passage]) -> frozenset[str]:
    """The adverbs that the text uses as adjectives, as in "Bob is well"."""
    return frozenset(
        word
        for passage in passages
        if not listed("also_adjectives").isdisjoint(words := passage.tokens.words)
        for before, word, after in zip(words, words[1:], [*words[2:], "."], strict=False)
        if word in listed("also_adjectives")
        and (before in ("is", "are", "not", "and") or before == words[1] and words[0] == "is")
        and (after in ("and", "then", "is", "are") or not after.isalpha())
    )


def with_quantifier(words: Words, qualities: frozenset[str]) -> Words:
    """ "All" shows that the "well" of "Well, kind people are rich" is one of the `qualities`."""
    if not words or (words[0] not in qualities and words[:2] != ("just", ",")):
        return words
    heads = listed("persons", "things")
    is_rule = words[1:2] == (",",) or not heads.isdisjoint(words[1:2])
    return ("all", *words) if is_rule and parses("statement", ("all", *words)) else words


def _rewritten(written: str) -> tuple[Words, list[str]]:
    line = written
    for pattern, replacement in _rewrites(likely=False):
        if pattern.search(line):  # Quicker than a substitution that finds nothing.
            line = pattern.sub(replacement, line)
    doubts = []
    for pattern, replacement in _rewrites(likely=True):
        if found := pattern.search(line):
            meant = found.expand(replacement).strip()
            doubts.append(f'"{found[0].strip()}" was taken as "{meant}"')
            line = pattern.sub(replacement, line)
    line = " ".join(["", *line.split(), ""])
    doubts += (doubt for pattern, doubt in _AMBIGUOUS if any(map(pattern.search, {written, line})))
    hedge = _asides("hedges").search(line) or _hedging_verb().search(line)
    if hedge:
        line = _hedging_verb().sub(" may", _asides("hedges").sub("", line))
        doubts.append(f'"{hedge[0].strip(" ,")}" was left out')
    return tuple(_asides("emphasis").sub("", line).split()), doubts
