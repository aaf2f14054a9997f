"""Word problems, which only a model can read."""
