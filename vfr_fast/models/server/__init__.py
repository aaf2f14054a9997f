"""A model behind an OpenAI-compatible server. It needs no extra."""

from vfr_fast.models.server.client import ServerModel

__all__ = ["ServerModel"]
