import pytest

from vfr_fast.reading.english.rewriting import Rewriter


@pytest.mark.parametrize(
    ("pattern", "replacement", "before", "after"),
    [
        ("tower~ over @", "tops {1}", "@0 towered over @1", "@0 tops @1"),
        ("a [good] # UNIT", "{1}", "a two miles and a good 3 feet", "two and 3"),
        ("wait * (for|on)", "needs {1}", "wait a bit for", "needs for"),
        ("wait * for", "needs", "wait not for", "wait not for"),
        ("^ so $", "", "so , so what , and so", ", so what , and"),
        ("the _ of", "of", "the of the top of", "the of of"),
    ],
)
def test_patterns(pattern, replacement, before, after):
    rewriter = Rewriter({"NUMBER": {"two"}, "UNIT": {"miles", "feet"}}, lambda word: word != "not")
    rewriter.add(pattern, replacement)
    assert rewriter.rewrite(before.split()) == after.split()


def test_a_replacement_cannot_refer_to_a_missing_capture():
    with pytest.raises(IndexError):
        Rewriter({}, bool).add("after @", "before {2}")
