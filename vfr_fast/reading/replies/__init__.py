"""Someone else's answer, as typed, saved, or wrapped in a model's reply.

Nothing here judges an answer. A reply that could be taken two ways raises InvalidError.
"""
