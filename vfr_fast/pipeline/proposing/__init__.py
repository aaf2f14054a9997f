"""Other people's answers: the proposer-verifier-solver loop, and the check of a single one."""
