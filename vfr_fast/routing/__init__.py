"""Chooses the category of a text: token classes, then one learned DFA for each category."""

from vfr_fast.routing.alphabet import Alphabet, TokenClass
from vfr_fast.routing.dfa import Dfa
from vfr_fast.routing.router import CATEGORIES, Router

__all__ = ["CATEGORIES", "Alphabet", "Dfa", "Router", "TokenClass"]
