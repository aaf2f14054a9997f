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
    has_options = bool(options_in(text))
    stem = without_heading(_OPTION.sub("", text)) if has_options else text.rstrip()
    lines, _, last_line = stem.rpartition("\n")
    if lines and (has_options or "?" in last_line):
        passage = lines
    elif "?" in stem:
        ends = _SENTENCE_END.finditer(stem, 0, stem.rfind("?"))
        passage = stem[: max((end.end() for end in ends), default=0)]
    else:
        passage = stem
    # Where the question is the greater part, what precedes it is only an instruction.
    return " ".join((passage if 2 * len(passage) > len(stem) else text).casefold().split())


def bare_name(name: str) -> str:
    """Without an article, or what `plain` drops."""
    return re.sub(r"^(?:the|an?) ", "", plain(unicodedata.normalize("NFC", name)))
