"""Compares methods of answering on a set of problems, for `vfr eval`."""
