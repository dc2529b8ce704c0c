"""Small made-up tables of countries, companies and states."""

import csv

import pytest

import sayso

YEARS = range(2015, 2021)
COUNTRIES = {
    "Population, total": {
        "Kenya": [46e6, 47e6, 48e6, 49e6, 50e6, 52e6],
        "Uganda": [37e6, 39e6, 40e6, 42e6, 43e6, 45e6],
        "Korea, Rep.": [52e6, 52e6, 51.8e6, 51.6e6, 51.4e6, 51e6],
        "United States": [320e6, 323e6, 325e6, 327e6, 328e6, 330e6],
        "World": [7.4e9, 7.5e9, 7.6e9, 7.7e9, 7.8e9, 7.9e9],
    },
    "GDP (current US$)": {
        "Kenya": [70e9, 75e9, 82e9, 92e9, 100e9, 104e9],
        "Uganda": [25e9, 26e9, 28e9, 31e9, 33e9, 36e9],
    },
    "GDP growth (annual %)": {"Kenya": [5.0, 4.2, 3.8, 5.6, 5.1, -0.3], "Uganda": [5.2, 4.8, 3.1, 6.3, 6.4, -1.5]},
    "Unemployment, total (% of labor force)": {
        "Kenya": [9.0, 8.0, 7.0, 6.0, 5.0, 12.0],
        "Uganda": [3.0, 3.2, 3.4, 3.6, 3.8, 4.0],
        "Korea, Rep.": [3.6, 3.7, 3.7, 3.8, 3.7, 3.9],
        "United States": [5.3, 4.9, 4.4, 3.9, 3.7, 8.1],
    },
    "Life expectancy at birth, female (years)": {"Kenya": [64, 65, 65, 66, 66, 67]},
    "Life expectancy at birth, male (years)": {"Kenya": [60, 60, 61, 61, 61, 62]},
    "Access to electricity (% of population)": {"Kenya": [42, 53, 56, 61, 70, 71]},
    "Intentional homicides (per 100,000 people)": {"Kenya": [5] * 6},
    "Forest area (sq. km)": {"Kenya": [36000] * 6},
    "Current account balance (current US$)": {"Kenya": [-4e9, -4e9, -5.7e9, -5e9, -5.2e9, -4.8e9]},
    "Exports of goods (current US$)": {"Kenya": [6e9, 6e9, 5.8e9, 6.1e9, 5.9e9, 6e9]},
}
QUARTERS = [f"{year}-Q{quarter}" for year in (2023, 2024) for quarter in (1, 2, 3, 4)]
COMPANIES = {
    "Globex Inc.": ([100, 110, 120, 170, 130, 132, 150, 188], [500, 500, 520, 520, 540, 540, 560, 560]),
    "Initech Ltd": ([40, 42, 41, 45, 44, 43, 47, 50], [200] * 8),
}


def write_table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture(scope="session")
def table():
    return write_table


@pytest.fixture(scope="session")
def countries_csv(tmp_path_factory):
    rows = [[entity, name, *values] for name, held in COUNTRIES.items() for entity, values in held.items()]
    return write_table(tmp_path_factory.mktemp("tables") / "countries.csv", ["Country", "Indicator", *YEARS], rows)


@pytest.fixture(scope="session")
def library(tmp_path_factory, countries_csv):
    folder = tmp_path_factory.mktemp("numbers")
    rows = [[name, *row] for name, columns in COMPANIES.items() for row in zip(QUARTERS, *columns, strict=True)]
    companies = write_table(
        folder / "companies.csv", ["Company", "Quarter", "Revenue (USD millions)", "Employees"], rows
    )
    states = write_table(
        folder / "states.csv",
        ["state", "year", "pct_uninsured"],
        [["Texas", 2020, 18.0], ["Ohio", 2020, 6.5], ["West Virginia", 2020, 6.1], ["Virginia", 2020, 7.9]],
    )
    with sayso.Library(folder / "library") as made:
        made.add(countries_csv, companies, states)
        yield made


@pytest.fixture(scope="session")
def check(library):
    """The one finding of a claim."""
    checker = sayso.Checker(library)

    def finding(text, **options):
        (only,) = checker.check(text, **{"as_of": "2025-03-01", **options}).findings
        return only

    return finding
