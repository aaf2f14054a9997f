"""The prompts. Every one opens with `CLUES`, so that the model's state for it is reused."""

from collections.abc import Iterable

from vfr_fast.models.protocol import Message
from vfr_fast.program.reading import Direction
from vfr_fast.reading.formalizing.notation import ARROW
from vfr_fast.reading.formalizing.task import Scene


def scene_text(scene: Scene) -> str:
    types = f"\nTypes: {', '.join(scene.types)}" if scene.types else ""
    return f"Items: {', '.join(scene.entities)}\nEnds: {', '.join(scene.direction)}{types}"


def request(scene: Scene, sentences: Iterable[str], faults: Iterable[str] = ()) -> Message:
    rejected = [f"Rejected: {fault}" for fault in faults]
    return Message("user", "\n".join([*rejected, scene_text(scene), *sentences]))


def scene_request(text: str) -> Message:
    return Message("user", f"List the items to order and the two ends, or say none.\n{text}")


def _example(
    items: str, ends: str, *lines: tuple[str, str], types: tuple[str, ...] = ()
) -> tuple[Message, Message]:
    scene = Scene(tuple(items.split(", ")), Direction(*ends.split(", ")), types)
    reply = "\n".join(sentence + ARROW + reading for sentence, reading in lines)
    return request(scene, (sentence for sentence, _ in lines)), Message("assistant", reply)


CLUES = (
    Message(
        "system",
        "Copy each sentence, then list the items it names and what it says about their order.",
    ),
    *_example(
        "jar, tin, box, mug",
        "heaviest, lightest",
        ("The mug is the third heaviest.", "mug: #3 from heaviest"),
        ("The tin is lighter than the jar.", "tin, jar: nearer lightest"),
        ("The box is the lightest.", "box: #1 from lightest"),
        ("The jar weighs more than the mug.", "jar, mug: nearer heaviest"),
    ),
    *_example(
        "Ivo, Uma, Kai, Zed, Lou",
        "first, last",
        ("Kai came second to last.", "Kai: #2 from last"),
        ("Uma placed behind Ivo.", "Uma, Ivo: nearer last"),
        ("Zed came second.", "Zed: #2 from first"),
        ("Lou came last.", "Lou: #1 from last"),
        ("Ivo was just ahead of Zed.", "Ivo, Zed: just nearer first"),
    ),
)

# Added for sentences that the rules could not read, which are rarely so plain.
HARDER = _example(
    "wash, dry, fold, iron",
    "first, last",
    ("Hi all.", "none"),
    ("Dry needs wash done.", "dry, wash: nearer last"),
    ("Iron is not last, nor next to dry.", "not iron: #1 from last; not iron, dry: adjacent"),
    ("Fold is third or last.", "fold: #3 from first or fold: #1 from last"),
    ("Maybe skip one.", "unclear"),
)

TYPES = _example(
    "Ola, Pia, Rui, Sam",
    "first, last",
    ("Pia and Sam are junior players.", "Pia, Sam: type junior"),
    ("Ola is a guest player.", "Ola: type guest"),
    ("Rui is a senior player.", "Rui: type senior"),
    ("Each guest plays ahead of each junior.", "all guest, all junior: nearer first"),
    ("Sam plays later than Pia.", "Sam, Pia: nearer last"),
    ("All seniors follow all juniors.", "all senior, all junior: nearer last"),
    types=("guest", "junior", "senior"),
)

QUESTIONS = (
    *_example(
        "elm, fir, yew",
        "tallest, shortest",
        ("Which is second shortest?", "ask who #2 from shortest"),
        ("Rank them, tallest first.", "ask order from tallest"),
        ("Is the fir taller than the yew?", "ask whether fir, yew: nearer tallest"),
        ("Which could be true?", "ask which could"),
    ),
)

SCENES = (
    scene_request("Rex is slower than Bo. Old Tip is faster than Bo. Who is the fastest?"),
    Message("assistant", "Items: Rex, Bo, Old Tip\nEnds: fastest, slowest"),
    scene_request("Which city is the largest in Peru?"),
    Message("assistant", "none"),
    scene_request("The soup follows the green salad. The pie needs the soup. What comes last?"),
    Message("assistant", "Items: soup, green salad, pie\nEnds: first, last"),
)
