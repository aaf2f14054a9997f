"""Random theories in random wordings, against a naive chainer over the theory itself."""

import random

import pytest

import vfr_fast as vfr

ADJECTIVES = "amber brisk clever dusty eager famous gentle hollow jolly mellow nervous tired"
NOUNS = "wolf/wolves mouse/mice yumpus/yumpuses horse/horses pony/ponies blick/blicks finch/finches"
VERBS = "admire/admires carry/carries watch/watches gorp/gorps miss/misses tease/teases"
NAMES = ("Ann", "James", "Mary Lou", "the otter", "the sea lion", "the walrus")
RULES = (
    "If something {one}, then it {head}",
    "If someone {one} then they {heads}",
    "Whenever somebody {one}, he or she {head}",
    "Anything that {one} {head}",
    "Everyone who {one} also {head}",
    "Whoever {one} {head}",
    "All things that {many} {heads}",
    "Those who {many} {heads}",
    "Something {head} if it {one}",
    "If X {one} then X {head}",
)
QUESTIONS = (
    "Is it true that {}?",
    "True, false or unknown: {}.",
    "Does it follow that {}?",
    'Is the statement "{}" true or false?',
    "Therefore, {}. Is this valid?",
    "Decide whether the next claim is true.\n{}.",
)


def phrase(literal, plural, rng):
    (sort, forms, other), holds = literal
    if sort == "verb":
        denial = rng.choice(["do not", "don't"] if plural else ["does not", "doesn't"])
        return f"{forms[not plural]} {other}" if holds else f"{denial} {forms[0]} {other}"
    be = ("are" if plural else "is") + ("" if holds else rng.choice([" not", "n't"]))
    return f"{be} {forms[plural]}" if plural or sort == "adjective" else f"{be} a {forms[0]}"


def problem(rng, world):
    properties = [("adjective", (word, word), "") for word in rng.sample(ADJECTIVES.split(), 3)]
    properties += [("noun", tuple(n.split("/")), "") for n in rng.sample(NOUNS.split(), 3)]
    for verb in rng.sample(VERBS.split(), 2):
        properties.append(("verb", tuple(verb.split("/")), rng.choice(NAMES)))
    rng.shuffle(properties)
    # Each property has one sign in conclusions, so nothing contradicts. Rules lead only onwards.
    sign = {each: rng.random() < 0.8 for each in properties}
    facts = {(name, (p, sign[p])) for name in NAMES for p in rng.sample(properties[:5], 2)}
    facts = sorted(facts)
    rules = []
    for at in sorted(rng.choices(range(2, len(properties)), k=6)):
        body = [(p, rng.random() < 0.8) for p in rng.sample(properties[:at], rng.randint(1, 2))]
        rules.append((body, (properties[at], sign[properties[at]])))

    known = set(facts)

    def holds(name, literal):
        if world == "closed" and not literal[1]:
            return (name, (literal[0], True)) not in known
        return (name, literal) in known

    for body, head in rules:
        known |= {(name, head) for name in NAMES if all(holds(name, each) for each in body)}
    name, asked = rng.choice(NAMES), (rng.choice(properties), rng.random() < 0.6)
    is_false = holds(name, (asked[0], not asked[1]))
    answer = "yes" if holds(name, asked) else "no" if is_false else "unknown"

    sentences = [f"{who} {phrase(literal, False, rng)}" for who, literal in facts]
    for body, head in rules:
        one, many = (" and ".join(phrase(it, n, rng) for it in body) for n in (False, True))
        heads = {"head": phrase(head, False, rng), "heads": phrase(head, True, rng)}
        sentences.append(rng.choice(RULES).format(one=one, many=many, **heads))
    rng.shuffle(sentences)
    text = rng.choice([" ", "\n", "\r\n- "]).join(f"{s[0].upper()}{s[1:]}." for s in sentences)
    text += "\n" + rng.choice(QUESTIONS).format(f"{name} {phrase(asked, False, rng)}")
    return rng.choice([str, str, str.lower, str.upper])(text), answer


@pytest.mark.parametrize("world", ["open", "closed"])
def test_the_answer_is_that_of_a_naive_chainer(world):
    rng = random.Random(5)
    for _ in range(100):
        text, answer = problem(rng, world)
        result = vfr.ask(text, reader="rules", world=world)
        assert (result.answer, result.trust) == (answer, "certified"), text
