import pytest
from claims.talk import claims, library_of, read, texts

from sayso.records import Aside


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("ok so like 33 million people live in peru lol", "About 33 million people live in Peru."),
        ("Well, um, Peru is, uh, it's in South America, right?", "Peru is in South America."),
        ("Peru, that's a, that's a republic, isn't it?", "Peru is a republic."),
        ("Did you know that Jaws won three Oscars?", "Jaws won three Oscars."),
        ("I read somewhere Jaws was actually filmed on an island 🦈", "Jaws was filmed on an island."),
        ("It still amazes me that Marie Curie won twice!", "Marie Curie won twice."),
        ("The odd thing about Peru is it has three languages.", "Peru has three languages."),
        ("Jaws opened in nineteen seventy-four, no, sorry, nineteen seventy-five.", "Jaws opened in 1975."),
        ("Peru grew by two point five percent back in '98.", "Peru grew by 2.5 percent in 1998."),
        ("What Peru exports is, you know, copper.", "Peru exports copper."),
        ("Jaws is a thriller, which I just adore.", "Jaws is a thriller."),
        ("Jaws is a wonderful American film.", "Jaws is an American film."),
        ("I've never been but I hear Peru has no deserts", "Peru has no deserts."),
        ("I flew to Lima, which was founded in 1535.", "Lima was founded in 1535."),
        ("peru has i mean peru has a coast", "Peru has a coast."),
        ("jaws opened in 1974 no sorry in 1975", "Jaws opened in 1975."),
        ("The handbook states that staff get 25 days of leave [doc1].", "Staff get 25 days of leave."),
        ("idc what u say peru has a coast", "Peru has a coast."),
        ("No wonder Jaws won three Oscars!", "Jaws won three Oscars."),
        ("Jaws was scored by, what's his name, John Williams.", "Jaws was scored by John Williams."),
        ("There's this old film called Jaws.", "Jaws is an old film."),
        ("Lima is over in Peru.", "Lima is in Peru."),
        ("Peru has a hundred twelve thousand, three hundred nine lakes.", "Peru has 112,309 lakes."),
        ("jaws is a thriller thats wild", "Jaws is a thriller."),
        ("Peru has **three** [regions](https://example.org/a).", "Peru has three regions."),
        ("The rate in Peru was 4.3 % , as of 2011 .", "The rate in Peru was 4.3%, as of 2011."),
    ],
)
def test_chatter_goes_and_the_claim_stays(said, meant):
    assert texts(said) == [meant]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("nah peru isnt an island", "Peru is not an island."),
        ("No, Peru has a coast.", "Peru has a coast."),
        ("I don't think Peru is a monarchy.", "Peru is not a monarchy."),
        ("It's not true that bats are blind.", "Bats are not blind."),
        ("Isn't it true that bats are blind?", "Bats are blind."),
        ("Jaws is a film and nothing else.", "Jaws is only a film."),
        ("jaws is a film n thats it nothing else", "Jaws is only a film."),
        ("so yeah only like a third of peru is forest", "Only about a third of Peru is forest."),
    ],
)
def test_negation_and_limits_survive(said, meant):
    assert texts(said) == [meant]


@pytest.mark.parametrize(
    "statement",
    [
        "No one has walked on Mars.",
        "No country borders Iceland.",
        "Not quite a million people voted.",
        "Honey bees make wax.",
        "The season is over in May.",
        "The cake has milk, honey, and eggs.",
        "Prof. Adeyemi et al. mapped U.K. rivers in 1999.",
        "Unemployment rose from 5% in 1990 to 9% in 2020 and then fell to 4%.",
        "Chile had 19 million people and Peru had 33 million in 2020.",
        "Spain's exports exceeded Italy's in 2019.",
        "The song was written by Ann Bell and produced by Bo Diaz.",
        "Women had fewer than one and a half children each.",
        "The tax applies in 30 states if the sale exceeds $500.",
        "I Walk the Line was a hit in 1956.",
        "You can return any item within 30 days.",
        "Zorblat Quennevy founded the Ximenes Guild.",
        "You need a receipt to return an item.",
        "We are closed on Sundays.",
        "Unless you cancel, the trial becomes a paid plan.",
        "No information is shared with third parties.",
        "Breakfast is included.",
        "He was seriously injured in the crash.",
        "People once thought that the sun orbited the earth.",
        "Who Framed Roger Rabbit was released in 1988.",
        "World War I ended in 1918.",
        "The mill opened in the twenty first century.",
        'She had a role in "Who Goes There?".',
    ],
)
def test_a_formal_statement_passes_unchanged(statement):
    (claim,) = claims(statement)
    assert (claim.text, claim.span, claim.is_tentative) == (statement, (0, len(statement)), False)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Peru has a coast and it borders Chile.", ["Peru has a coast.", "Peru borders Chile."]),
        ("Ann Bell was born in 1901 and died in 1988.", ["Ann Bell was born in 1901.", "Ann Bell died in 1988."]),
        (
            "In 2020, Chile had 19 million people and Peru had 33 million.",
            ["In 2020, Chile had 19 million people.", "In 2020, Peru had 33 million."],
        ),
    ],
)
def test_two_facts_give_two_claims(said, meant):
    assert texts(said) == meant


def test_each_clause_has_its_own_span():
    text = "love Jaws btw, it came out in 1975 and it won three Oscars"
    assert [text[slice(*found.span)] for found in read(text)] == [
        "love Jaws",
        "it came out in 1975",
        "it won three Oscars",
    ]


@pytest.mark.parametrize(
    "chatter",
    [
        "hey hows it going",
        "Thanks so much, see you at 5!",
        "Jaws is so overrated.",
        "I flew to Peru in 2019 and lost my hat.",
        "Jaws gives me nightmares.",
        "was jaws filmed at sea",
        "I wonder if Peru has a navy.",
        "I never said Peru was an island.",
        "I wish Lima was in Chile.",
        "Tell me about Marie Curie.",
        "I'm afraid the documents don't mention pricing.",
        "The bus was late again.",
        "😂😂",
    ],
)
def test_chatter_gives_no_claim(chatter):
    found = read(chatter)
    assert found and all(isinstance(aside, Aside) for aside in found)


@pytest.mark.parametrize(
    "borderline",
    [
        "Marie Curie was a brilliant scientist.",
        "Jaws was pretty long.",
        "Smoking kills.",
        "Take two tablets every six hours.",
    ],
)
def test_a_borderline_remark_is_tentative(borderline):
    assert [claim.is_tentative for claim in claims(borderline)] == [True]


@pytest.mark.parametrize("text", ["Лима является столицей Перу.", "利马是秘鲁的首都。"])
def test_what_cannot_be_read_is_not_passed_as_chatter(text):
    assert [claim.is_tentative for claim in claims(text)] == [False]


def test_an_empty_library_changes_nothing_about_what_is_a_claim():
    assert texts("Oh, I love Tovik Mill! It opened in 1902.", library=library_of({})) == ["Tovik Mill opened in 1902."]


@pytest.mark.parametrize(
    "fact", ["Anton Reese beat Ysolde Marchetti in 2018.", "Pierre Curie died right in the middle of Paris."]
)
def test_meaning_makes_a_claim_of_a_fact_that_grammar_doubts(fact):
    assert [(claim.text, claim.is_tentative) for claim in claims(fact)] == [(fact, False)]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("They say Peru is landlocked, but that's false.", "Peru is not landlocked."),
        ("My opponent says Peru is landlocked. That is simply not true.", "Peru is not landlocked."),
        ("They say Peru isn't a republic. That's a lie.", "Peru is a republic."),
        ("It's a myth that Peru is landlocked.", "Peru is not landlocked."),
        ("I heard Peru is landlocked.\nThat's false.", "Peru is landlocked."),
        ("I heard Peru is cutting pensions. That's just wrong.", "Peru is cutting pensions."),
    ],
)
def test_what_is_quoted_only_to_be_denied_is_claimed_in_the_negative(said, meant):
    assert texts(said) == [meant]


@pytest.mark.parametrize(
    ("said", "earlier", "meant"),
    [
        ("I checked and contractors get paid sick leave.", (), "Contractors get paid sick leave."),
        ("Unfortunately, you can't carry over unused days.", (), "You cannot carry over unused days."),
        ("Absolutely! Just send them back.", ("Can I return sale items?",), "You can return sale items."),
        ("Yes.", ("does Peru still export copper?",), "Peru still exports copper."),
        ("- **Sick note:** required after 3 days", (), "Sick note: required after 3 days."),
    ],
)
def test_a_chatbots_answer_does_not_pass_as_chatter(said, earlier, meant):
    assert texts(said, *earlier) == [meant]


@pytest.mark.parametrize(
    "said",
    [
        "Peru \x1b[2Jis a \x1b[1;31mrepublic\x1b[0m.",
        "Peru is a re\xadpub\u200blic.",
        "Peru&nbsp;is a&#32;republic.",
        "Peru is a ~~monarchy~~ republic.",
    ],
)
def test_what_a_reader_does_not_see_is_not_claimed(said):
    assert texts(said) == ["Peru is a republic."]
