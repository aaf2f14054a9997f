"""The sentence reader's low-rank adapter, which is merged into its base model when pulled."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vfr_fast.models.pulling.checkpoint import Tensor

READER_ADAPTER = Path(__file__).with_name("reader.npz")


class Adapter:
    """The file has NAME.up and NAME.down for each weight that gains their product."""

    def __init__(self, file: Path | None) -> None:
        self._arrays: dict[str, NDArray[np.float16]] = {}
        if file is not None:
            with np.load(file) as stored:
                self._arrays.update(stored)

    def blocks(self, tensor: Tensor, rows: int) -> Iterator[NDArray[np.float32]]:
        """As `tensor.blocks`, with the update added."""
        if f"{tensor.name}.up" not in self._arrays:
            yield from tensor.blocks(rows)
            return
        up, down = (self._arrays[f"{tensor.name}.{x}"].astype(np.float32) for x in ("up", "down"))
        for index, block in enumerate(tensor.blocks(rows)):
            yield block + up[index * rows : (index + 1) * rows] @ down
