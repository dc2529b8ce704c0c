"""Where a chart marks what was claimed."""

import pytest

import sayso


@pytest.mark.parametrize(
    ("claim", "level"),
    [
        ("Ashby's population was 70,000 in 2020.", 70_000),
        ("Ashby's population rose 10% between 2010 and 2020.", 44_000),
        ("Ashby's population fell by 5,000 between 2010 and 2020.", 35_000),
        ("Ashby's population doubled between 2010 and 2020.", 80_000),
    ],
)
def test_the_mark_is_where_the_value_would_be_if_the_claim_were_true(tmp_path, claim, level):
    (tmp_path / "towns.csv").write_text("Town,Year,Population\nAshby,2010,40000\nAshby,2020,50000\n")
    (finding,) = sayso.check(claim, against=tmp_path / "towns.csv").findings
    assert [(point.label, point.value) for point in finding.chart.claimed] == [("2020", pytest.approx(level))]
