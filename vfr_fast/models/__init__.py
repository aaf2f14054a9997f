"""Language models: finding, downloading and running them. Importing this loads nothing heavy."""

from vfr_fast.models.loading import load_model
from vfr_fast.models.protocol import LanguageModel, Message, Reply, Token

__all__ = ["LanguageModel", "Message", "Reply", "Token", "load_model"]
