"""Reading by model: formalize, check against the text, repair, and ask again about the rest."""

from vfr_fast.reading.formalizing.loop import read_with_model

__all__ = ["read_with_model"]
