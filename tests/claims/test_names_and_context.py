import pytest
from claims.talk import PAGES, claims, library_of, texts

import sayso


def strong(text, *context, **options):
    return {name.title for claim in claims(text, *context, **options) for name in claim.names if name.strength >= 0.5}


@pytest.fixture(scope="module")
def large():
    """Only a library of this size is trusted to know how words are spelled."""
    filler = {f"Entry {n}": "A town was founded here and it released a report." for n in range(5_000)}
    return library_of(PAGES | filler)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("yeah yeah peru has a coast", {"Peru"}),
        ("Yes have made many albums.", {"Yes (band)"}),
        ("Yes, Peru has a coast.", {"Peru"}),
        ("Jaws has a sequel.", {"Jaws (film)", "Jaws (novel)"}),
        ("rolling stones formed in 1962", {"The Rolling Stones"}),
        ("Portland, Oregon has a port.", {"Portland, Oregon"}),
        ("Portland has a port.", {"Portland, Oregon"}),
        ("Lost lasted six seasons.", {"Lost (TV series)"}),
        ("The New York Yankees won in 2009.", {"New York Yankees"}),
    ],
)
def test_the_strong_names_are_those_meant(text, titles):
    assert strong(text) == titles


def test_typos_are_corrected_by_a_large_library(large):
    assert texts("marie cuire has relased a report", library=large) == ["Marie Curie has released a report."]
    assert "Marie Curie" in strong("marie cuire has relased a report", library=large)


def test_a_huge_word_is_left_as_it_is(large):
    text = f"Peru exports {'ab' * 20_000}."
    assert texts(text, library=large) == [text]


def test_a_pronoun_that_nothing_explains_does_not_become_its_own_object():
    assert texts("It supports WPA3 and has four ports.") == ["It supports WPA3.", "It has four ports."]


def test_a_small_library_links_a_near_name_but_does_not_put_it_in_the_claim():
    (claim,) = claims("Marie Curia won a prize.")
    assert claim.text == "Marie Curia won a prize."
    assert "Marie Curie" in {name.title for name in claim.names}


def test_initials_are_linked_by_the_rest_of_the_sentence(large):
    assert texts("nyy are a baseball team", library=large) == ["New York Yankees are a baseball team."]


@pytest.mark.parametrize(
    ("context", "text", "meant"),
    [
        (["seen Jaws?"], "it came out in 1975", "Jaws came out in 1975."),
        (["I saw Jaws.", "Any good?"], "The movie has a sequel.", "Jaws has a sequel."),
        (["I read about Marie Curie and Pierre Curie."], "She was born in Warsaw.", "Marie Curie was born in Warsaw."),
        (
            ["I read about Marie Curie and Pierre Curie."],
            "His father was a doctor.",
            "Pierre Curie's father was a doctor.",
        ),
        (["I'm off to Peru."], "The capital is Lima.", "The capital of Peru is Lima."),
        (["I'm off to Peru."], "Potatoes were first farmed there.", "Potatoes were first farmed in Peru."),
        (["Where was Marie Curie born?"], "Warsaw, I think.", "Marie Curie was born in Warsaw."),
        (["When did Jaws come out?"], "1975", "Jaws came out in 1975."),
        (["Who directed Jaws?"], "That would be Ann Bell.", "Ann Bell directed Jaws."),
        (["Is Peru landlocked?"], "No, it isn't.", "Peru is not landlocked."),
        (["Peru has about 20 million people."], "nah it's 33 million", "Peru has 33 million people."),
        (["Do you ship to Peru?"], "Yes, we do.", "We ship to Peru."),
        (["Is Cusco the capital of Peru?"], "No, Lima is.", "Lima is the capital of Peru."),
        (["my brother Sam is obsessed with Marie Curie"], "she won twice", "Marie Curie won twice."),
        ([], "He was born in Paris.", "He was born in Paris."),
    ],
)
def test_references_are_written_out(context, text, meant):
    assert texts(text, *context) == [meant]


def test_a_resolved_claim_keeps_its_pronoun_as_an_alternative():
    (claim,) = claims("lol it has a sequel", "seen the movie Jaws?")
    assert (claim.subject, claim.alternatives) == ("Jaws", ("It has a sequel.",))
    assert "movie" in claim.background


def test_a_topic_that_the_passages_lack_is_not_forced_on_a_pronoun():
    passages = library_of({"": "He was born in Kingsland."})
    found = texts("he was born in kingsland", "I like Buddy Holly.", library=passages, passages=())
    assert found == ["He was born in Kingsland."]


def test_a_topic_that_a_small_library_lacks_still_explains_a_pronoun():
    assert texts("she won two prizes", "Tell me about Rosalind Franklin.") == ["Rosalind Franklin won two prizes."]


def test_about_says_who_we_are_but_promises_stay_unchecked():
    text = "We have 33 million people. Our economy grew by 3%. We will cut taxes. The country borders Chile."
    assert texts(text, about="Peru") == [
        "Peru has 33 million people.",
        "Peru's economy grew by 3%.",
        "Peru borders Chile.",
    ]


def test_an_editors_gloss_says_who_we_are():
    assert texts("We [Peru] export more copper than Spain.") == ["Peru exports more copper than Spain."]


def test_a_library_of_tables_names_its_entities(tmp_path):
    table = tmp_path / "population.csv"
    table.write_text("country,2019,2020\nCosta Rica,5084532,5123105\nPeru,32824861,33304756\n")
    library = sayso.Library(tmp_path / "library")
    library.add(table)
    with library.reading() as snapshot:
        assert texts("costa rica had like 5m people", library=snapshot) == ["Costa Rica had about 5m people."]


def test_a_speakers_own_question_names_the_next_subject():
    said = "Peru's debt has doubled since 2010. And life expectancy? It's 75 years."
    assert texts(said)[-1] == "Life expectancy is 75 years."


def test_he_is_not_a_people():
    assert texts("A third of Kenyans have cars. Under his watch, exports fell.")[-1] == "Under his watch, exports fell."
