"""A Llama network with frozen weights and a low-rank update (LoRA) to each projection."""

import json
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

_PROJECTIONS = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "widen": ("mlp.gate_proj", "mlp.up_proj"),
    "narrow": ("mlp.down_proj",),
}


class Adapted(nn.Module):
    """Projections of one input, side by side, so that they take one matrix product."""

    def __init__(self, weights: dict[str, Tensor], rank: int) -> None:
        super().__init__()
        self.heights = {name: len(weight) for name, weight in weights.items()}
        self.weight = torch.cat(list(weights.values()))
        height, width = self.weight.shape
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(rank, width) / width**0.5)
            self.up = nn.Parameter(torch.zeros(height, rank))

    def forward(self, rows: Tensor) -> Tensor:
        projected = rows @ self.weight.T
        return projected.addmm_(rows @ self.down.T, self.up.T) if self.rank else projected


class Network(nn.Module):
    def __init__(self, folder: Path, rank: int, frozen_layers: int) -> None:
        super().__init__()
        self.config = json.loads((folder / "config.json").read_bytes())
        stored = load_file(folder / "model.safetensors")
        self.frozen = {name: tensor.float() for name, tensor in stored.items()}
        self.layers = nn.ModuleList(
            nn.ModuleDict(
                {
                    part: Adapted(self._take(index, names), 0 if index < frozen_layers else rank)
                    for part, names in _PROJECTIONS.items()
                }
            )
            for index in range(self.config["num_hidden_layers"])
        )

    def forward(self, tokens: Tensor, wanted: Tensor) -> Tensor:
        """The logits at the `wanted` places of a batch that is padded on the right."""
        embeddings = self.frozen["model.embed_tokens.weight"]
        rows = embeddings[tokens.flatten()]
        turns = self._turns(tokens.shape[1])
        for index, layer in enumerate(self.layers):
            prefix = f"model.layers.{index}."
            projected = layer["qkv"](self._norm(rows, prefix + "input_layernorm"))
            rows = rows + layer["out"](self._attend(projected, len(tokens), turns))
            if layer is self.layers[-1]:
                rows = rows[wanted.flatten()]
            widened = layer["widen"](self._norm(rows, prefix + "post_attention_layernorm"))
            gate, up = widened.chunk(2, dim=-1)
            rows = rows + layer["narrow"](functional.silu(gate) * up)
        return self._norm(rows, "model.norm") @ embeddings.T

    def adapter(self) -> dict[str, NDArray[np.float16]]:
        """For each weight NAME, the update is NAME.up @ NAME.down."""
        arrays = {}
        for part in self.modules():
            if isinstance(part, Adapted) and part.rank:
                ups = part.up.split(list(part.heights.values()))
                for name, up in zip(part.heights, ups, strict=True):
                    arrays[name + ".up"] = up.detach().half().numpy()
                    arrays[name + ".down"] = part.down.detach().half().numpy()
        return arrays

    def _take(self, layer: int, names: tuple[str, ...]) -> dict[str, Tensor]:
        keys = [f"model.layers.{layer}.{name}.weight" for name in names]
        return {key: self.frozen.pop(key) for key in keys}

    def _norm(self, rows: Tensor, name: str) -> Tensor:
        weight = self.frozen[name + ".weight"]
        return functional.rms_norm(rows, weight.shape, weight, self.config["rms_norm_eps"])

    def _turns(self, length: int) -> Tensor:
        size = self.config["hidden_size"] // self.config["num_attention_heads"]
        rates = self.config["rope_theta"] ** (-torch.arange(0, size, 2) / size)
        angles = torch.outer(torch.arange(length).float(), rates)
        return torch.stack([angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)])

    def _attend(self, projected: Tensor, batch: int, turns: Tensor) -> Tensor:
        _, length, size = turns.shape
        heads, shared = self.config["num_attention_heads"], self.config["num_key_value_heads"]
        by_head = projected.view(batch, length, -1, size).transpose(1, 2)
        turning, values = by_head.split([heads + shared, shared], dim=1)
        turned = turning * turns[0] + turning.roll(size // 2, dims=-1) * turns[1]
        queries, keys = turned.split([heads, shared], dim=1)
        mixed = functional.scaled_dot_product_attention(
            queries, keys, values, is_causal=True, enable_gqa=True
        )
        return mixed.transpose(1, 2).reshape(batch * length, -1)
