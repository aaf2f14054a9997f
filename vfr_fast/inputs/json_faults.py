"""Names what a word processor or a spreadsheet did to JSON."""

import json
import re
import unicodedata

_CSV_QUOTED = re.compile(r'\s*+"\s*+[{\[]')


def damage_hint(error: json.JSONDecodeError) -> str | None:
    char = error.doc[error.pos : error.pos + 1]
    if char and char in "“”„'‘’":
        return 'JSON needs straight double quotes (")'
    if _CSV_QUOTED.match(error.doc):
        return "it is quoted as a cell of a CSV file; save it as plain text"
    if error.msg.startswith("Invalid control") and char in "\t\n":
        return r"inside a string, write a tab as \t and a line break as \n"
    if char and char in "\u00a0\u202f":
        return "replace the non-breaking space with a plain one"
    if char and char not in " \t\r\n" and not char.isprintable():
        return f"remove the invisible character U+{ord(char):04X}"
    if not char.isascii():
        return f"replace the {unicodedata.name(char, 'character').lower()} with plain ASCII"
    if error.msg == "Extra data" and char in ",;":
        return f"remove the {char!r} after the closing bracket"
    return None
