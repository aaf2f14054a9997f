"""The entities and the ends of their order: the rules', or else the model's, found in the text."""

import re

from vfr_fast.limits import Deadline
from vfr_fast.models.protocol import LanguageModel
from vfr_fast.program.reading import Direction, Reading
from vfr_fast.reading.formalizing import prompts
from vfr_fast.reading.formalizing.notation import NONE, choice
from vfr_fast.reading.formalizing.task import Scene
from vfr_fast.reading.formalizing.wording import one_line, words

_PLAIN_ENDS = Direction("first", "last")
_MOST_ENTITIES = 12
_MOST_TOKENS = 128
_REPLY = re.compile(r"Items: (.+)\nEnds: ([^,\n]+), ([^,\n]+)")
_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def scene_of_rules(rules: Reading) -> Scene | None:
    if rules.program is None:
        return None
    return Scene(rules.program.entities, rules.direction or _PLAIN_ENDS)


def scene_by_model(text: str, model: LanguageModel, deadline: Deadline) -> Scene | None:
    """One call. None if the model finds no order, or names something that the text lacks."""
    text = one_line(text)
    grammar = f"""root ::= "Items: " item (", " item){{1,{_MOST_ENTITIES - 1}}} ends | "{NONE}"
ends ::= "\\nEnds: " end ", " end
item ::= word (" " word){{0,3}}
end ::= ("most " | "least ")? [a-z]{{2,16}}
word ::= {choice(dict.fromkeys(_WORD.findall(text)))}
"""
    messages = [*prompts.CLUES, *prompts.SCENES, prompts.scene_request(text)]
    reply = model.complete(messages, max_tokens=_MOST_TOKENS, deadline=deadline, grammar=grammar)
    found = None if reply.truncated else _REPLY.fullmatch(reply.text.strip())
    if not found:
        return None
    bare = (re.sub(r"^(?:[Tt]he|an?) ", "", name.strip()) for name in found[1].split(","))
    entities = tuple({name.casefold(): name for name in bare}.values())
    direction = Direction(found[2], found[3])
    spoken = f" {' '.join(words(text))} "
    if len(entities) < 2 or any(f" {' '.join(words(name))} " not in spoken for name in entities):
        return None
    # The text may say only "taller" where an end is "tallest".
    stems = (f" {end.split()[-1].removesuffix('est')[:4]}" for end in direction if end.strip())
    grounded = direction == _PLAIN_ENDS or any(stem in spoken for stem in stems)
    return Scene(entities, direction) if grounded and len(set(direction)) == 2 else None
