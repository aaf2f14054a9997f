"""Small runs for the tests of the evaluation's report."""

from vfr_fast.evaluation.records import Cost, Grade, Problem, Question, Record

FREE = Cost(0, 0, 0, 0, 0.0, 0.0, 0.0)


def problems(count):
    return [Problem(f"p{at}", Question(f"Text {at}."), "a") for at in range(count)]


def record(at, method, correct, **cost):
    answer = "a" if correct else "b"
    return Record(f"p{at}", method, answer, None, Grade(correct), FREE._replace(**cost))


def records(method, right, count, **cost):
    """`right` holds the problems that the method gets right."""
    return [record(at, method, at in right, **cost) for at in range(count)]
