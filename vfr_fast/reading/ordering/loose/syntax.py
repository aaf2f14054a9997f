"""The whole loose grammar: the strict one, with room for fillers and more kinds of clause."""

from collections.abc import Callable, Set

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.grammar.phrases import add_phrases
from vfr_fast.reading.ordering.grammar.questions import add_questions
from vfr_fast.reading.ordering.grammar.statements import add_statements
from vfr_fast.reading.ordering.loose.ellipsis import add_ellipsis
from vfr_fast.reading.ordering.loose.gaps import add_gaps
from vfr_fast.reading.ordering.loose.measures import add_comparisons, add_counts
from vfr_fast.reading.ordering.loose.times import add_chains, add_fronted, add_overlaps, add_waiting
from vfr_fast.reading.ordering.words.vocabulary import (
    LEXICON,
)


def loose_grammar(meaningful: Set[str], is_filler: Callable[[str], bool]) -> Grammar:
    """Its verbs name no event, since each could then be read both as a verb and as a filler."""
    grammar = Grammar(LEXICON.with_one_value("VERB", "any"), ["PLAIN"], is_filler)
    grammar.known |= meaningful
    for add in (add_phrases, add_statements, add_questions):
        add(grammar)
    add_gaps(grammar)
    add_comparisons(grammar)
    add_fronted(grammar)
    add_waiting(grammar)
    add_overlaps(grammar)
    add_chains(grammar)
    add_ellipsis(grammar)
    add_counts(grammar)
    return grammar
