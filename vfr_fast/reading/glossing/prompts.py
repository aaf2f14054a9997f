"""What a model is shown for one sentence. Only one that was not trained for it gets examples."""

from vfr_fast.models.protocol import Message
from vfr_fast.reading.glossing.notation import letters_in
from vfr_fast.reading.glossing.speech import spoken

_INSTRUCTIONS = """Write down what a sentence says about an order, as in the examples. X, Y, Z and \
W are the things in it, and the last line names what they are ordered by. Write "none" if it says \
nothing about this order, and "unclear" if you are not sure."""

_EXAMPLES = (
    ("X finished well clear of Y.", "first", "X before Y"),
    ("X has to wait for Y to end.", "first", "Y before X"),
    ("The moment X is over, Y begins.", "first", "X then Y"),
    ("Hope you had a good weekend!", "first", "none"),
    ("X is a bargain compared with Y.", "cheapest", "X before Y"),
    ("X only comes up to Y's chin.", "tallest", "Y before X"),
    ("X closes the show, and Y doesn't open it.", "first", "X last, not Y first"),
    ("X and Y are sitting shoulder to shoulder.", "leftmost", "X beside Y"),
    ("I heard X might have been ahead of Y.", "first", "unclear"),
    ("X lives one flight up from Y.", "lowest", "Y then X"),
    ("X was in nappies when Y left school.", "oldest", "Y before X"),
    ("Who took the bronze medal?", "first", "who third"),
    ("Line them up for me, baby of the family first.", "oldest", "order reverse"),
)


def cue(sentence: str, first: str) -> str:
    """`first` names position 1, as in "oldest"."""
    return f"{sentence}\n{'Order' if first == 'first' else first.capitalize()}:"


def messages(sentence: str, first: str, trained: bool) -> list[Message]:
    shown = [] if trained else [Message("system", _INSTRUCTIONS)]
    for example, its_first, reading in () if trained else _EXAMPLES:
        reply = spoken(reading, letters_in(example), its_first)
        shown += [Message("user", cue(example, its_first)), Message("assistant", reply)]
    return [*shown, Message("user", cue(sentence, first))]
