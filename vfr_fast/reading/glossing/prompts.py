"""What a model is shown for one sentence. Only one that was not trained for it gets examples."""

from vfr_fast.models.protocol import Message

_INSTRUCTIONS = """Write down what a sentence says about an order. X, Y, Z and W are the things in \
it. The last line says which end comes first. "X before Y" means that X is nearer that end, \
"X then Y" that Y directly follows X, and "X beside Y" that they are neighbours. Write "none" if \
it says nothing about this order, and "unclear" if you are not sure."""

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
    return f"{sentence}\n{'Earliest' if first == 'first' else first.capitalize()} first:"


def messages(sentence: str, first: str, trained: bool) -> list[Message]:
    shown = [] if trained else [Message("system", _INSTRUCTIONS)]
    for example, its_first, reading in () if trained else _EXAMPLES:
        shown += [Message("user", cue(example, its_first)), Message("assistant", f" {reading}")]
    return [*shown, Message("user", cue(sentence, first))]
