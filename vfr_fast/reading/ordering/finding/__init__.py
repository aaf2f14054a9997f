"""Finds the phrases of a text that could name entities, where no list gives them all."""
