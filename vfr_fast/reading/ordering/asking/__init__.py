"""From what was asked to the program's question."""
