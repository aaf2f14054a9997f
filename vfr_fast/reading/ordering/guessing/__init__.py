"""Reads by key words the questions and options that the grammar could not parse.

Nothing here is certain, so whoever uses a guess records a doubt. It is imported only when needed.
"""
