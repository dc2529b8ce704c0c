"""Progress where standard error is a log."""

import pytest

from sayso.cli import console


@pytest.mark.parametrize(
    ("seconds_a_row", "percentages"), [(0.01, []), (0.125, [40, 80]), (60, [10, 20, 30, 40, 50, 60, 70, 80, 90, 100])]
)
def test_a_log_gets_each_tenth_unless_they_come_quickly(monkeypatch, capsys, seconds_a_row, percentages):
    done = 0
    monkeypatch.setattr(console, "monotonic", lambda: done * seconds_a_row)
    with console.progress() as advance:
        for done in range(1, 101):
            advance("Checking", done, 100)
            advance("Of unknown length", done, 0)
    assert capsys.readouterr().err.splitlines() == [f"Checking: {each}%" for each in percentages]
