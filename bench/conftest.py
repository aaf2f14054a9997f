"""Each benchmark is one test. Its figures are kept, and the page redrawn, only if it passes."""

import page
import pytest
import ratios
import results
from race import Race

pytest.register_assert_rewrite("checks")

_MEASURED = pytest.StashKey[list]()


@pytest.fixture
def race(benchmark):
    return Race(benchmark)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    outcome = yield
    race = item.funcargs.get("race")
    if race and not race.checking_only:
        row = race.row()
        results.keep(item.name, row)
        item.config.stash.setdefault(_MEASURED, []).append(row)
    return outcome


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if rows := config.stash.get(_MEASURED, []):
        page.redraw()
        terminalreporter.section(f"written to {page.PAGE}")
        for table in ratios.times(rows), ratios.targets(rows):
            terminalreporter.write_line(f"{page.markdown(table)}\n")
