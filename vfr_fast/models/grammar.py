"""Writing GBNF, the grammar format of llama.cpp."""

_ESCAPES = {code: f"\\x{code:02X}" for code in (*range(0x20), 0x7F)} | {
    ord('"'): '\\"',
    ord("\\"): "\\\\",
    ord("\n"): "\\n",
}


def literal(text: str) -> str:
    """A quoted GBNF literal that matches exactly `text`."""
    return f'"{text.translate(_ESCAPES)}"'
