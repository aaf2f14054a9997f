"""English for any rule reader: sentences, tokens, a lexicon and grammar matching."""
