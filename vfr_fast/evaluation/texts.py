"""The parts of a problem's text, told by layout alone, and the spelling of names."""

import re
import unicodedata

from vfr_fast.reading.replies.marks import plain

_OPTION = re.compile(r"^[ \t]*\(?([A-Z])[).][ \t]+(.*)$", re.MULTILINE)
_HEADING = re.compile(r"(?<=[.?!\n])[ \t]*(?:\w+ )?(?:options|choices):?\s*\Z", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!]\s|\n")


def options_in(text: str) -> dict[str, str]:
    """The words of each lettered line, if there are several."""
    options = dict(_OPTION.findall(text))
    return options if len(options) > 1 else {}


def without_heading(text: str) -> str:
    """Drops a closing "Options:", once its options are gone."""
    return _HEADING.sub("", text.rstrip()).rstrip()


def passage_of(text: str) -> str:
    """What problems have in common if they only ask different things about it."""
    stem = without_heading(_OPTION.sub("", text)) if options_in(text) else text
    ends = [end.end() for end in _SENTENCE_END.finditer(stem, 0, max(stem.rfind("?"), 0))]
    # Where the question is the greater part, what precedes it is only an instruction.
    if ends and 2 * ends[-1] > len(stem):
        stem = stem[: ends[-1]]
    elif "?" in stem and not ends:
        stem = text
    return " ".join(stem.casefold().split())


def bare_name(name: str) -> str:
    """Without an article, or what `plain` drops."""
    return re.sub(r"^(?:the|an?) ", "", plain(unicodedata.normalize("NFC", name)))
