"""Learns a router from labelled texts, by L* or RPNI. Routing itself never imports this."""

from vfr_fast.routing.learning.learner import (
    DEFAULT_BUDGET,
    Learned,
    Misroute,
    learn,
    misroutes,
    standard_alphabet,
)

__all__ = ["DEFAULT_BUDGET", "Learned", "Misroute", "learn", "misroutes", "standard_alphabet"]
