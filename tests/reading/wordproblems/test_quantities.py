import random
from fractions import Fraction

import pytest

from vfr_fast.reading.wordproblems.numerals import numerals
from vfr_fast.reading.wordproblems.quantities import quantities


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("$1,250.50 and .5 and 3.", "1250.5 0.5 3"),
        ("sizes 1,2,3 and 10,20", "1 2 3 10 20"),
        ("Twenty-five, sixty and seventeen", "25 60 17"),
        ("two hundred and five", "205"),
        ("a hundred, then 2.5 million", "100 2500000"),
        ("3 dozen", "36"),
        ("three and four", "3 4"),
        ("two-thirds of 3/4", "2/3 3/4"),
        ("one and a half, 2 1/4, 3½", "3/2 9/4 7/2"),
        ("12/25 of the 11th", "12/25 11"),
        ("someone often attends", ""),
        ("5/0", "5 0"),
        ("9" * 5000, ""),
    ],
    ids=lambda value: value[:30],
)
def test_numerals(text, values):
    assert [numeral.value for numeral in numerals(text)] == [*map(Fraction, values.split())]


SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def spelt(number):
    small, tens = SMALL.split(), TENS.split()
    for size, name in (10**6, "million"), (1000, "thousand"), (100, "hundred"):
        if number >= size:
            rest = f" {spelt(number % size)}" if number % size else ""
            return f"{spelt(number // size)} {name}{rest}"
    if number < 20:
        return small[number - 1]
    return tens[number // 10 - 2] + (f"-{small[number % 10 - 1]}" if number % 10 else "")


def test_any_number_is_read_in_words_and_in_digits():
    generator = random.Random(1)
    for _ in range(300):
        number = generator.randrange(1, 10 ** generator.randint(1, 9))
        text = f"Not {spelt(number)} but {number:,} or {number}."
        assert [numeral.value for numeral in numerals(text)] == [number] * 3, text


@pytest.mark.parametrize(
    ("text", "value", "source"),
    [
        ("It is 15% off", "0.15", "15%"),
        ("It is 15 percent off", "0.85", "15 percent"),
        ("It is 15% off", "100", "15%"),
        ("Twice as many", "2", "Twice"),
        ("half of them", "2", "half"),
        ("half of them", "0.5", "half"),
        ("three quarters of it", "4", "three quarters"),
        ("5 dozen eggs", "12", "5 dozen"),
        ("40 cents each", "0.4", "40 cents"),
        ("2 hours, in minutes", "60", "hours"),
        ("daily for 3 weeks", "7", "weeks"),
        ("12 eggs in 5 dozen", "12", "12"),
    ],
)
def test_a_number_is_traced_to_its_words(text, value, source):
    assert text[slice(*quantities(text)[Fraction(value)].span)] == source


@pytest.mark.parametrize(
    ("text", "value"),
    [("2 hours", 60), ("3 weeks", 7), ("15 pens", 100), ("125 pens", 12), ("3 and 4", 7)],
)
def test_other_numbers_are_not_given(text, value):
    assert value not in quantities(text)
