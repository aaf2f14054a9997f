"""Readers: from English to a program."""
