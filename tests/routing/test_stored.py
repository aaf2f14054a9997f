import json
import os
import random
from pathlib import Path

import pytest

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.routing import Router, stored

VERSION_1 = Path(__file__).parent / "fixtures" / "version_1.json"
ROUTES = {
    "What is two plus 3?": "arithmetic",
    "Who is tallest?": "ordering",
    "1 + 1 before": "ordering",
    "Ann has 3 cats.": "word",
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "router.json"


def test_version_1_keeps_its_meaning_and_its_layout(path):
    router = Router.load(VERSION_1)
    assert router.route_many(ROUTES) == list(ROUTES.values())
    router.save(path)
    assert path.read_text() == VERSION_1.read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor(path, encoding):
    path.write_text(VERSION_1.read_text(), encoding, newline="\r\n")
    assert Router.load(path).route_many(ROUTES) == list(ROUTES.values())


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version": 1', '"version": 2', "version 2.*upgrade vfr-fast"),
        ('"version": 1', '"version": true', "no valid version"),
        ("vfr-router", "other", "not a router file"),
        ('"cut": 15,', "", "needs 'cut' to be a whole number"),
        ('"cut": 15', '"cut": 15, "cuts": 1', "unknown field, 'cuts'"),
        ('"suffixes"', '"sufixes"', "unknown field, 'sufixes'"),
        ('"ordering"', '"orderng"', "did you mean 'ordering'"),
        ('"ordering"', '"arithmetic"', "two DFAs for 'arithmetic'"),
        ('"default": "word"', '"default": "chat"', "unknown category 'chat'"),
        ("[0,0,1,0,0]", "[0,0,2,0,0]", "names state 2"),
        ("[0,0,1,0,0],\n[1,1,1,1,1]", "[0,0],[1,1]", "2 columns for 5 classes"),
        ("]}\n]}", "", "damaged.*line 21"),
    ],
)
def test_a_fault_is_named(path, old, new, complaint):
    path.write_text(VERSION_1.read_text().replace(old, new))
    with pytest.raises(InvalidError, match=f"router.json: .*{complaint}"):
        Router.load(path)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\x80\xff", b"[" * 100_000, b"9" * 5_000, b'{"text": "1"}\n' * 2]
)
def test_a_foreign_file(path, content):
    path.write_bytes(content)
    with pytest.raises(InvalidError, match="not a router file"):
        Router.load(path)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_any_wrong_value_is_refused_or_harmless(path):
    rng, refused = random.Random(0), 0
    values = [None, True, -1, 0, 1.5, 10**30, "", "x", "\ud800", [], [[]], ["x"], {}, {"name": 1}]
    for _ in range(400):
        fields = json.loads(VERSION_1.read_text())
        holder, key = rng.choice(list(places(fields)))
        holder[key] = rng.choice(values)
        path.write_text(json.dumps(fields))
        try:
            assert len(Router.load(path).route_many(ROUTES)) == len(ROUTES)
        except InvalidError as error:
            refused += bool(str(error).encode())
    assert refused > 250


def test_the_size_limit_holds_both_ways(path, monkeypatch):
    router = Router.load(VERSION_1)
    monkeypatch.setattr(stored, "MAX_BYTES", 100)
    with pytest.raises(LimitError, match=r"version_1\.json: .*larger than 100 bytes"):
        Router.load(VERSION_1)
    with pytest.raises(LimitError):
        router.save(path)
    assert not path.exists()


def test_a_failed_save_leaves_the_old_file_alone(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*router\.json"):
        Router.load(VERSION_1).save(path)
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "old")]


def test_saving_keeps_a_link_and_the_mode(path):
    path.touch(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    Router.load(VERSION_1).save(link)
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == (VERSION_1.read_text(), 0o600)
