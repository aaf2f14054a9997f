"""Downloading a model from the hub, and converting it to GGUF if it is not."""
