from contextlib import closing
from typing import NamedTuple

import pytest
from full_disk import room_for

from vfr_fast.evaluation.journal import Journal


class Note(NamedTuple):
    text: str


def test_an_entry_that_did_not_fit_does_not_damage_the_next(tmp_path):
    with closing(Journal(tmp_path / "notes", Note)) as journal:
        journal.append(Note("first"))
        with pytest.raises(OSError, match="notes"), room_for(1000):
            journal.append(Note("long" * 10_000))
        journal.append(Note("last"))
    with closing(Journal(tmp_path / "notes", Note)) as journal:
        assert list(journal.recover()) == [Note("first"), Note("last")]
