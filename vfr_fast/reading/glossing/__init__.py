"""A model reads, one at a time, the sentences that the rules left."""

from vfr_fast.reading.glossing.glossary import Glossary
from vfr_fast.reading.glossing.translating import Memory, Translator

__all__ = ["Glossary", "Memory", "Translator"]
