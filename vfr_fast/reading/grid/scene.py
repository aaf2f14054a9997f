"""Sentences that set the scene: what they say of the row of places, and whether they restrict."""

import re
from itertools import pairwise

from vfr_fast.reading.english.kinds import is_plural, singular
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.puzzle import Category, Puzzle, Row, UnreadError, cue_of
from vfr_fast.reading.grid.tokens import Token, key_of

_END = rf"(?:the )?(?:far |very )?({'|'.join(v.ENDS)})(?:most|ernmost| most)?"
_PLACE = rf"(?:{'|'.join(sorted(v.PLACES))})"
_FROM_TO = re.compile(rf"\b{_END} (?:\( )?(?:\w+ )?(?:\d+ )?(?:\) )?to {_END}\b")
_NUMBER_AT = re.compile(
    rf"\b(\d+) (?:{_PLACE} )?"
    rf"(?:(?:\(|,|=|is|being|on|at|the one|the {_PLACE}|furthest|farthest|to) ){{0,5}}"
    rf"{_END}\b(?! to (?:the )?(?:{'|'.join(v.ENDS)}))"
)
_END_IS = re.compile(
    rf"\b{_END} (?:\w+ )?(?:is|being|=) (?:the )?(?:{_PLACE} )?(?:number )?(\d+)\b"
)
_STARTING = re.compile(rf"\b(?:from|starting (?:at|on|from|with)|beginning (?:at|on)) {_END}\b")
_IN_A_ROW = re.compile(
    rf"\b(?:in|form|forms) (?:a|one) (?:single |straight )?(?:row|line|queue)\b|\bnumbered\b"
    rf"|\b(?:row|line|queue) of\b|\bside by side\b|\b\d+ (?:\w+ )?{_PLACE}s\b|\bqueue\b"
    rf"|\b{_PLACE}s (?:[(:] )?1 (?:to|through|-|,) \d"
)
_COUNT = re.compile(
    rf"(?<!no )\b(\d+) (?:(?:adjacent|different|neighbou?ring|consecutive) )?"
    rf"(?:{_PLACE}s|people|friends|persons)\b"
)
_OWN_PLACES = re.compile(
    r"\b([a-z]+s) (?:(?:,|are|is|stand|in a row) ){0,4}(?:numbered|(?:\( )?1 (?:to|through|-) \d)"
    r"|\b(?:row of \d+|\d+ numbered|\d+ adjacent|\d+(?= \w+ , [^,]+ , numbered)) ([a-z]+s)\b"
)
_RANGE = re.compile(r"\b(\d+) (?:to|through|-) (\d+)\b")
# What every grid assumes, and figures of speech.
_HARMLESS = re.compile(
    r"""\b(?:no|none|nobody)\b(?!.{1000}|.*\b(?:next|adjacent|neighbou?r|left|right))
        .{0,90}?\b(?:more\ than\ once|twice|the\ same|shares?|shared
        | repeat|repeated|repeats|alike|in\ common)\b
        (?:\ (?:the|a|any)\ same)?
    | \b(?:not|never)\ (?:shared?|repeated|repeat)\b
    | \b(?:next\ to|beside|adjacent\ to)\ (?:each\ other|one\ another)\b
    | \b(?:clues?|hints?|facts?|statements?|lists?|listed|categories|options|information|given)
        \ (?:below|above)\b
    | \b(?:last|first)\ (?:night|week|weekend|month|year|summer|names?)\b
    | \bfirst\ to\ last\b | \b(?:in\ )?(?:some|no\ particular|any|unknown)\ order\b
    | \bnot\ necessarily\ in\ (?:that|this|the\ same)\ order\b
    | \bon\ the\ same\ (?:street|road|block)\b | \bin\ the\ same\ (?:street|row|building)\b
    | \bone\ after\ (?:another|the\ other)\b | \bno\ ties\b
    | \b(?:lies?|lying)\ (?=in\ a\ (?:row|line)\b|in\ \w+s\ 1\ |side\ by\ side\b)
    | \bnamed\ after\b | \badjacent\ (?=\w+s\b)
    | \b(?:seen|viewed)\ from\ (?:across\ )?the\ (?:street|road|front)\b""",
    re.VERBOSE,
)
_UNSETTLING = re.compile(rf"\b(?:{'|'.join(v.UNSETTLING)})\b")
_RESTRICTING = re.compile(rf"\b(?:{'|'.join(v.RESTRICTING)})\b")
_SPATIAL = re.compile(
    rf"\b(?:(?:left|right) of|next to|adjacent|neighbou?rs?|leftmost|rightmost"
    rf"|{_PLACE}s? between)\b"
)
_EVENT = re.compile(r"(arriv|depart|finish)(?:e?s?|ed|ing|als?|ures?)")
_SEQUENTIAL = re.compile(r"\b(?:before|after|ahead|behind|earlier|later|last|beat|above|below)\b")
_NUMBERED_PLACE = re.compile(rf"\b(?:(?:\d+|middle|last) {_PLACE}|{_PLACE} (?:number |# )?\d)\b")


def spelled(tokens: list[Token]) -> str:
    """The words in lower case, with numbers in digits."""
    is_kept = ("one", "first", "second")
    return " ".join(
        token.key if token.number is not None and token.word not in is_kept else token.word
        for token in tokens
    )


def _digits(tokens: list[Token]) -> str:
    return " ".join(token.key if token.number is not None else token.word for token in tokens)


def lay_out(
    categories: list[Category], scene: list[list[Token]], rest: list[list[Token]]
) -> Puzzle:
    """The puzzle, with a row if the scene describes one or the other sentences rely on one."""
    said = {token.word for tokens in rest for token in tokens}
    row = Row(
        is_lateral=any(
            a.word in ("left", "right") and b.word == "of" for ts in rest for a, b in pairwise(ts)
        ),
        events={match[1] for match in map(_EVENT.fullmatch, said) if match},
    )
    width = len(categories[0].values)
    for tokens in scene:
        words = _digits(tokens)
        signs, _ = _orientation(words.replace("the 1 ", "the one "), width)
        row.signs.update(signs)
        if signs or _IN_A_ROW.search(words):
            row.stated = True
            row.nouns |= {token.key for token in tokens if token.word in v.PLACES}
    for category in categories:
        if category.scale and _names_places(category, row):
            numbers = category.scale.numbers
            category.values.sort(key=lambda value: numbers[value.index])
            row.nouns |= category.topic | {token.key for token in category.values[0].tokens}
            return Puzzle(categories, row, category)
    if row.stated and (row.signs or not categories[0].scale):
        return Puzzle(categories, row, None)
    is_ranked = any(each.scale and each.scale.kind in ("rank", "label") for each in categories)
    if row.stated or not is_ranked:
        clues = " . ".join(map(_digits, rest))
        has_numbers = not row.stated and any(each.scale for each in categories)
        has_places = _SPATIAL.search(clues) or (not has_numbers and _NUMBERED_PLACE.search(clues))
        if has_places or (not has_numbers and _SEQUENTIAL.search(clues)):
            row.guessed = not has_places and not row.stated
            row.nouns |= {t.key for tokens in rest for t in tokens if t.word in v.STOREYS}
            return Puzzle(categories, row, None)
    return Puzzle(categories, None, categories[0])


def _names_places(category: Category, row: Row) -> bool:
    """Houses 1 to 5 do, and so do rooms 101 to 105 if they are said to be in a row."""
    numbers = sorted(category.scale.numbers) if category.scale else []
    if not numbers or any(b - a != 1 for a, b in pairwise(numbers)):
        return False
    if numbers[0] != 1 and not row.stated:
        return False
    words = category.topic | {token.key for token in category.values[0].tokens}
    return not words.isdisjoint(v.PLACES - {"place"})


def _orientation(words: str, width: int) -> tuple[list[tuple[str, int]], str]:
    """What the words say of which way the numbers run, and the words that are left."""
    signs: list[tuple[str, int]] = []

    def note(end: str, number: int, phrase: str) -> str:
        if number not in (1, width):
            return phrase
        sense, side = v.ENDS[end]
        signs.append((sense, -side if number == 1 else side))
        return " "

    words = _NUMBER_AT.sub(lambda m: note(m[2], int(m[1]), m[0]), words)
    words = _END_IS.sub(lambda m: note(m[1], int(m[2]), m[0]), words)
    words = _FROM_TO.sub(lambda m: note(m[1], 1, m[0]), words)
    if re.search(r"\b(?:numbered|counted|counting|numbers?)\b", words) and not signs:
        words = _STARTING.sub(lambda m: note(m[1], 1, m[0]), words)
    return signs, words


def doubt_about(tokens: list[Token], puzzle: Puzzle) -> str:
    """Why a sentence that names no value might restrict something, or "". Raises UnreadError."""
    words = _HARMLESS.sub(" ", spelled(tokens))
    if found := _UNSETTLING.search(words):
        raise UnreadError(f'"{found[0]}" may change how the puzzle works')
    numbered = re.sub(r"(?<!the )\b(?:one|first)\b", "1", words)
    signs, rest = _orientation(numbered, puzzle.width)
    if puzzle.row and any(puzzle.row.signs.get(sense, sign) != sign for sense, sign in signs):
        raise UnreadError("the places are numbered in two directions")
    counts = [int(match[1]) for match in _COUNT.finditer(words)]
    ranges = [(int(match[1]), int(match[2])) for match in _RANGE.finditer(numbered)]
    misfits = any(n != puzzle.width for n in counts) or any(r != (1, puzzle.width) for r in ranges)
    if misfits and puzzle.row:
        raise UnreadError(f"the places are not 1 to {puzzle.width}, as the lists of values are")
    if found := _RESTRICTING.search(rest if signs else words):
        return f'"{found[0]}" was taken to restrict nothing'
    numbers = (int(n) for n, noun in re.findall(r"\b(\d+) (\w+)", words) if is_plural(noun))
    counted = (1, puzzle.width, len(puzzle.categories))
    misfits = misfits or any(number not in counted for number in numbers)
    has_several = re.search(r"\b(?:has|have|owns?|keeps?) (?!1\b)\d+ ", words)
    if has_several and re.search(r"\b(?:categor|list)\w+ $", words[: has_several.start()]):
        has_several = None
    if has_several and re.search(r"\b(?:each|one|some|every\w*)\b", words[: has_several.start()]):
        raise UnreadError("a holder may have several values")
    return "its number was taken to restrict nothing" if misfits else ""


def gives_direction(tokens: list[Token], width: int) -> bool:
    return bool(_orientation(_digits(tokens), width)[0])


def rename_places(sentences: list[list[Token]], categories: list[Category]) -> None:
    """A text may have its own word for a place, as in "five kennels, numbered 1 to 5"."""
    taken = {cue for category in categories for cue in category.cues}
    taken |= {cue_of(t.word) for c in categories for value in c.values for t in value.tokens}
    found = [m[1] or m[2] for tokens in sentences for m in _OWN_PLACES.finditer(spelled(tokens))]
    # Or it is counted once and numbered later: "five kennels", then "kennel 2".
    width = len(categories[0].values)
    numbered = {
        noun.word
        for tokens in sentences
        for noun, number in pairwise(tokens)
        if number.form == "digits" and number.number in range(1, width + 1)
        if not is_plural(noun.word)
    }
    found += holder_nouns(sentences, width) & numbered
    nouns = {key_of(noun) for noun in found if noun not in v.PLAIN and cue_of(noun) not in taken}
    for tokens in sentences if nouns else ():
        for at, token in enumerate(tokens):
            if token.key in nouns:
                word = v.OWN_PLACE + ("" if token.word == token.key else "s")
                tokens[at] = token._replace(word=word, key=v.OWN_PLACE)


def holder_nouns(scene: list[list[Token]], width: int) -> frozenset[str]:
    """The nouns that the scene counts as many of as there are values, singular and plural."""
    nouns: set[str] = set()
    for tokens in scene:
        for count, noun in pairwise(tokens):
            if count.number == width and noun.word == "children":
                nouns |= {"children", "child"}
            elif count.number == width and is_plural(noun.word) and noun.word not in v.KEYWORDS:
                nouns |= {noun.word, singular(noun.word)}
    return frozenset(nouns)


def loose_words(tokens: list[Token], width: int) -> list[str]:
    """The words of a sentence that are no part of the usual way to set a puzzle out."""
    _, rest = _orientation(_HARMLESS.sub(" ", spelled(tokens)), width)
    return [word for word in rest.split() if word.isalpha() and word not in v.SETTING]


def stated_count(tokens: list[Token]) -> int:
    """How many places or people a sentence says that there are; 0 if it does not."""
    match = _COUNT.search(spelled(tokens))
    return int(match[1]) if match else 0
