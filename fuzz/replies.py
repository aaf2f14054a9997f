"""What other people and programs write: candidate answers, a model's replies, and files."""

from fuzz import Kind, candidates, files, notations


def kinds() -> dict[str, Kind]:
    return candidates.kinds() | notations.kinds() | files.kinds()
