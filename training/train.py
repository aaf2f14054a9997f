"""Trains the reader's adapter on the phrasings. Run again after a stop, it carries on.

python training/train.py WORK_FOLDER
"""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import plain
import torch
from huggingface_hub import snapshot_download
from network import Network
from phrasings import Phrasing, dressed, load
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from vfr_fast.models.sources import READER
from vfr_fast.reading.glossing.notation import letters_in
from vfr_fast.reading.glossing.prompts import cue
from vfr_fast.reading.glossing.speech import spoken

SEED = 0
RANK = 16
FROZEN_LAYERS = 6  # The lowest get no update, which spares their backward pass.
EPOCHS = 2
FINISH = {"written": 3_000, "plain": 1_500}  # A last, shorter pass, at half the rate.
BATCH = 16
# The half that starts at zero must grow to the size of the base weights, so it learns faster.
LEARNING_RATES = {"down": 7e-4, "up": 3e-3}
WARM_UP = 30
HELD_BACK = 200  # phrasings, to watch the training by
_SORTED_TOGETHER = 20 * BATCH
_SAVE_EVERY = 50

Batch = tuple[Tensor, Tensor]


def batches(examples: list[Phrasing], tokenizer: Tokenizer, rng: random.Random) -> list[Batch]:
    """Tokens, and the token that should follow each or -1. Like lengths go together."""
    # A network uses its first token as a place to rest its attention, and loses what it said.
    start, end = map(tokenizer.token_to_id, ("<|im_start|>", "<|im_end|>"))
    rows = []
    for first, sentence, reading in examples:
        prompt = [start, *tokenizer.encode(cue(sentence, first)).ids]
        reply = tokenizer.encode(spoken(reading, letters_in(sentence), first)).ids
        rows.append((prompt + reply, [-1] * (len(prompt) - 1) + reply + [end]))
    made = []
    for pool in _runs(rows, _SORTED_TOGETHER):
        for batch in _runs(sorted(pool, key=lambda row: len(row[0])), BATCH):
            tokens, targets = zip(*batch, strict=True)
            made.append((_padded(tokens, end), _padded(targets, -1)))
    return rng.sample(made, len(made))


def _runs(items: list[tuple[list[int], list[int]]], size: int) -> Iterator[list]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _padded(rows: tuple[list[int], ...], filler: int) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])


@torch.no_grad()
def share_right(network: Network, held_back: list[Batch]) -> float:
    right = []
    for tokens, targets in held_back:
        guesses = targets.clone()
        guesses[targets >= 0] = network(tokens, targets >= 0).argmax(-1)
        right += (guesses == targets).all(dim=1).tolist()
    return sum(right) / len(right)


def schedule(steps: int, peak: float) -> list[float]:
    """The share of the learning rate at each step: a quick rise, a plateau, and a long fall."""
    return [peak * min((done + 1) / WARM_UP, 1, 1.37 * (1 - done / steps)) for done in range(steps)]


def train(folder: Path) -> None:
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    base = Path(snapshot_download(READER.repository, allow_patterns=files))
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    rng = random.Random(SEED)
    torch.manual_seed(SEED)
    phrasings = load()
    rng.shuffle(phrasings)
    held_back = batches(phrasings[:HELD_BACK], tokenizer, rng)
    passes = (dressed(phrasings[HELD_BACK:], rng) for _ in range(EPOCHS))
    steps = [batch for examples in passes for batch in batches(examples, tokenizer, rng)]
    rates = schedule(len(steps), 1.0)
    mixed = rng.sample(phrasings[HELD_BACK:], FINISH["written"]) + plain.draw(FINISH["plain"], rng)
    steps += batches(dressed(mixed, rng), tokenizer, rng)
    rates += schedule(len(steps) - len(rates), 0.5)

    network = Network(base, RANK, FROZEN_LAYERS)
    named = list(network.named_parameters())
    groups = [{"params": [p for name, p in named if name.endswith(x)]} for x in LEARNING_RATES]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    checkpoint, done, losses = folder / "checkpoint.pt", 0, []
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)

    for step, (tokens, targets) in enumerate(steps[done:], done + 1):
        for group, rate in zip(optimizer.param_groups, LEARNING_RATES.values(), strict=True):
            group["lr"] = rate * rates[step - 1]
        logits = network(tokens, targets >= 0)
        loss = functional.cross_entropy(logits, targets[targets >= 0], reduction="sum") / BATCH
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == len(steps):
            torch.save((step, network.state_dict(), optimizer.state_dict()), folder / "partial.pt")
            (folder / "partial.pt").replace(checkpoint)
            np.savez(folder / "adapter.npz", **network.adapter())
            spent = f"{time.process_time() / 60:.1f} CPU minutes"
            print(f"step {step} of {len(steps)}: loss {np.mean(losses):.3f}, {spent}", flush=True)
            losses.clear()
    print(f"{share_right(network, held_back):.3f} of the held-back phrasings are read exactly")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the checkpoint and adapter.npz")
    work = parser.parse_args().folder
    work.mkdir(parents=True, exist_ok=True)
    train(work)
