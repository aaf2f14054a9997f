"""The words round the clues: what may be set aside, and what it establishes."""
