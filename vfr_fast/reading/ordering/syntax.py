"""The whole grammar of ordering problems. Its start parts are "sentence" and "option"."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.phrases import add_phrases
from vfr_fast.reading.ordering.questions import add_questions
from vfr_fast.reading.ordering.statements import add_statements
from vfr_fast.reading.ordering.vocabulary import LEXICON

GRAMMAR = Grammar(LEXICON, open_classes=["PLAIN"])
add_phrases(GRAMMAR)
add_statements(GRAMMAR)
add_questions(GRAMMAR)
