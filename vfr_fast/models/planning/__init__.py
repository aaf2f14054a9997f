"""Suiting a model to the machine, without loading llama.cpp into this process."""
