"""The whole grammar of ordering problems. Its start parts are "sentence" and "option"."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.grammar.phrases import add_phrases
from vfr_fast.reading.ordering.grammar.questions import add_questions
from vfr_fast.reading.ordering.grammar.statements import add_statements
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

GRAMMAR = Grammar(LEXICON, open_classes=["PLAIN"])
add_phrases(GRAMMAR)
add_statements(GRAMMAR)
add_questions(GRAMMAR)
