"""What holds of every result, whatever was asked."""

import json

from vfr_fast import Result, verify
from vfr_fast.cli.output import printable
from vfr_fast.cli.rendering import render
from vfr_fast.errors import LimitError


def check_result(result: Result) -> None:
    json.dumps(result.to_dict(), allow_nan=False)
    "".join(map(printable, render(result))).encode()
    assert (result.answer is not None) == (result.status == "answered")
    if result.program is not None and result.order is not None:
        try:
            assert not verify(result.program, result.order)
        except LimitError as error:
            assert error.limit == "time"
