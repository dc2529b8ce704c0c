import datetime

import pytest

from sayso.prose.figures import compare_figures


def compare(claim, *evidence):
    return compare_figures(claim, evidence, 0.05, datetime.date(2021, 3, 15))


@pytest.mark.parametrize(
    ("claim", "evidence", "aligned"),
    [
        ("Varn has about 40k people.", "Varn has 42,300 residents and 12 schools.", "Varn has 42,300 people."),
        ("The lease lasts 36 months.", "It has a three-year lease.", "The lease lasts three years."),
        ("The tunnel is over 3 km long.", "It is 3,480 metres long.", "The tunnel is 3,480 metres long."),
        ("The port cost 2 to 4 billion euros.", "The port cost €3.1 billion.", "The port cost €3.1 billion."),
        ("Its crew exceeds 50.", "The ship has a crew of 64.", "Its crew reached 64."),
        (
            "It sold over a million copies.",
            "It sold more than 3 million copies.",
            "It sold more than 3 million copies.",
        ),
        ("The zoo opened in 1931.", "The zoo opened on 4 June 1931.", "The zoo opened in 1931."),
        ("The zoo opened before 1950.", "The zoo opened on 4 June 1931.", "The zoo opened in 1931."),
        ("The zoo opened in the 1930s.", "The zoo opened in 1931.", "The zoo opened in 1931."),
        ("the zoo opened in '31", "The zoo opened in 1931.", "the zoo opened in 1931"),
    ],
)
def test_a_figure_that_holds_takes_the_wording_of_the_evidence(claim, evidence, aligned):
    figures = compare(claim, evidence)
    assert [comparison.holds for comparison in figures.comparisons] == [True]
    assert figures.aligned == figures.granted == aligned


@pytest.mark.parametrize(
    ("claim", "evidence", "granted"),
    [
        ("Varn has 12 parks.", "Varn has 12 schools and 30 parks.", "Varn has 30 parks."),
        ("The show has 24 episodes.", "It ran for 25 episodes.", "The show has 25 episodes."),
        ("Oda died in 1902.", "Oda was born in 1902 in Varn and died in 1975.", "Oda died in 1975."),
        ("Oda died in 1902.", "Oda (2 May 1902 – 9 June 1975) was a poet.", "Oda died in 1975."),
        ("Oda was born on 3 May 1902.", "Oda (born May 2, 1902) is a poet.", "Oda was born on 2 May 1902."),
        ("She ruled from 1810 to 1822.", "She ruled from 1810 to 1829.", "She ruled from 1810 to 1829."),
        ("It has 80 rooms.", "It has over 100 rooms.", "It has over 100 rooms."),
    ],
)
def test_a_failing_figure_is_replaced_only_in_the_granted_claim(claim, evidence, granted):
    figures = compare(claim, evidence)
    assert [comparison.holds for comparison in figures.comparisons] == [False]
    assert (figures.aligned, figures.granted) == (claim, granted)


@pytest.mark.parametrize(
    ("claim", "evidence", "figure"),
    [
        ("Varn has 12 parks.", "Varn has 12 schools.", "12"),
        ("The tower is 90 metres tall.", "The tower cost $90.", "90 metres"),
        ("It has 120 rooms.", "It has over 100 rooms.", "120"),
        ("The zoo opened in May 1931.", "The zoo opened in 1931.", "May 1931"),
        ("She ruled in 1815.", "She ruled from 1810 to 1829.", "1815"),
        ("It costs $9 a month.", "It costs $9 a year.", "$9"),
    ],
)
def test_a_figure_that_the_evidence_does_not_settle_is_unmatched(claim, evidence, figure):
    figures = compare(claim, evidence)
    assert (figures.comparisons, figures.unmatched, figures.granted) == ((), (figure,), claim)


@pytest.mark.parametrize("claim", ["the voyager 2 is a probe", "Voyager 2 was not launched in 1980."])
def test_names_and_denied_figures_are_left_to_the_model(claim):
    figures = compare(claim, "Voyager 2 is a probe launched in 1977.")
    assert (figures.comparisons, figures.unmatched, figures.granted) == ((), (), claim)


def test_the_line_shows_the_conversion_and_names_the_sentence():
    (comparison,) = compare("The pier is 2 km long.", "Varn is a town.", "Its pier is 1,400 metres long.").comparisons
    assert comparison.sentence == 1
    assert comparison.line == "The source says 1,400 metres, or 1.4 km, which is 42.9% away (5% allowed)"
