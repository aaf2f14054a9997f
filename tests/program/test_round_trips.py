import gc
import json
import pickle
import random

import pytest
from program.generators import meaning, random_program, random_rule_program

from vfr_fast.errors import InvalidError
from vfr_fast.program import Constraint, Program, parser


def programs(count):
    for seed in range(count):
        rng = random.Random(seed)
        yield seed, random_program(rng) if seed % 4 else random_rule_program(rng, absences=True)


def test_text_keeps_the_meaning():
    for seed, program in programs(400):
        text = program.to_text()
        parsed = Program.parse(text)
        assert meaning(parsed) == meaning(program), seed
        assert parsed.to_text() == text, seed


def test_json_and_models_keep_everything():
    for seed, built in programs(200):
        for program in (built, Program.parse(built.to_text())):
            assert Program.parse(program.to_json()) == program, seed
            assert Program.parse(json.dumps(program.to_dict(), indent=2)) == program, seed
            assert Program.model_validate(program.model_dump()) == program, seed
            assert pickle.loads(pickle.dumps(program)) == program, seed


def test_a_span_quotes_its_statement():
    for seed, built in programs(100):
        program = Program.parse(built.to_text())
        parts = (*program.types, *program.facts, *program.rules, *program.constraints)
        quotes = [program.quote(part.span) for part in (*parts, program.question) if part]
        lines = program.source.splitlines()
        assert quotes == [line for line in lines if not line.startswith("entities(")], seed


def test_the_short_cut_reads_what_the_parser_reads(monkeypatch):
    sources = [program.to_text() for _, program in programs(300)]
    quick = [Program.parse(source) for source in sources]
    monkeypatch.setattr(parser, "read_plain_statements", lambda source, offset, *lists: offset)
    monkeypatch.setattr(parser, "read_plain_names", lambda source, offset: None)
    for source, program in zip(sources, quick, strict=True):
        assert Program.parse(source) == program, source


def test_a_parsed_program_is_frozen_and_hashable():
    program = Program.parse("entities(a, b). before(a, b).")
    assert hash(program) == hash(Program.parse(program.to_json()))
    with pytest.raises(ValueError, match="frozen"):
        program.constraints[0].op = "after"


def test_the_garbage_collector_runs_again_after_an_error():
    with pytest.raises(InvalidError):
        Program.parse("entities(")
    assert gc.isenabled()


def test_a_copy_is_checked_and_packed_afresh():
    program = Program.parse("entities(a, b). before(a, b).")
    copy = program.model_copy(update={"constraints": [Constraint(op="before", args=("b", "a"))]})
    assert copy.packed == Program.parse("entities(a, b). before(b, a).").packed
    with pytest.raises(InvalidError, match="unknown entity 'b'"):
        program.model_copy(update={"entities": ("a",)})
