"""Problems in plain English, solved in C and checked by an independent verifier."""
