"""Completes words that lean on what went before: short answers, list items and "label: value" lines."""

from sayso.claims.grammar import (
    AUXILIARIES,
    BE,
    DO,
    PARTICIPANTS,
    SUBJECT_PRONOUNS,
    WH_WORDS,
    has_any,
    has_statistic,
    is_figure,
    is_noun,
    is_proper,
    is_year,
    main_verb,
    negated,
    tag_at,
    third_person,
    word_at,
    words_beside,
)
from sayso.claims.opinions import VAGUE_NOUNS, is_evaluative
from sayso.claims.spelling import phrase_table
from sayso.claims.tokens import Tokens, word_set, words_of

_YES = word_set("yes yeah yep yup correct absolutely definitely indeed")
_NO = word_set("no nope nah")
_PLACES_AND_TIMES = word_set("when where whereabouts year city country state month decade century")
_IRREGULAR_PAST = phrase_table("""
    come = came, win = won, write = wrote, make = made, have = had, go = went, get = got, take = took, begin = began
    sell = sold, cost = cost, grow = grew, build = built, leave = left, become = became, run = ran, sing = sang
    spend = spent, fall = fell, rise = rose, lose = lost, buy = bought, pay = paid, hold = held, lead = led, do = did
    meet = met, beat = beat, find = found, give = gave, sink = sank, fight = fought, stop = stopped, star = starred
""")


def is_substantial(fragment: Tokens) -> bool:
    """Whether verbless words name something, as an answer does and "good question" does not."""
    content = [t for t in fragment if t.tag[:2] in ("NN", "CD", "JJ") and t.word not in VAGUE_NOUNS]
    return bool(content) and not any(map(is_evaluative, fragment)) and not has_any(fragment, PARTICIPANTS)


def confirmed(question: Tokens, reply: Tokens) -> Tokens | None:
    """ "Is it waterproof?" and a bare "No, it isn't" give "it is not waterproof"."""
    words = [token.word for token in reply if not token.is_mark]
    is_bare = all(word in _YES | _NO | AUXILIARIES | SUBJECT_PRONOUNS | {"not", "there"} for word in words)
    if not (words and is_bare and words[0] in _YES | _NO) or word_at(question, 0) not in AUXILIARIES:
        return None
    if has_any(question, frozenset({"or", "not"})) or not (statement := _uninverted(question)):
        return None
    if words[0] in _YES:
        return statement
    if question[0].word not in DO:
        return negated(statement)
    end = _subject_end(question)
    return [
        *question[1:end],
        question[0].saying(question[0].word, "VBZ"),
        *words_beside(reply[0], "not/RB"),
        *question[end:],
    ]


def answered(question: Tokens, answer: Tokens) -> Tokens | None:
    """The question as a statement, with the answer in the place of its question word."""
    if tag_at(question, 0) == "PRP$" and main_verb(question) is None:
        return [*question, *words_beside(answer[0], "is/VBZ"), *answer]
    start = next((i for i, token in enumerate(question) if token.word in WH_WORDS), None)
    if start is None or question[start].word == "why":
        return None
    question = question[start:]
    question = question[: next((i for i, token in enumerate(question) if token.text == ","), len(question))]
    verb = next((i for i, token in enumerate(question) if token.tag[:2] in ("VB", "MD")), None)
    if verb is None:
        return None
    asked, rest = question[:verb], question[verb:]
    if start and verb > 1 and asked[-1].tag in ("PRP", "NNP", "NN"):
        return [*question[1:], *_fitted(asked[:1], question, answer)]
    is_subject_asked = rest[0].word not in AUXILIARIES or tag_at(rest, 1) in ("VBN", "VBG", "IN")
    if is_subject_asked:
        return [*_fitted(asked, [], answer), *rest]
    statement = _uninverted(rest)
    if statement and word_at(statement, len(statement) - 1) in ("do", "does", "did", "like"):
        return None
    return statement and [*statement, *_fitted(asked, statement, answer)]


def _fitted(asked: Tokens, statement: Tokens, answer: Tokens) -> Tokens:
    """The answer with the preposition or noun that the question lends it: "in 1990", "5 moons", "3 m tall"."""
    if words_of(asked[:2]) == ("how", "many") and not is_noun(answer[-1]):
        return [*answer, *asked[2:]]
    if (
        asked[0].word == "how"
        and word_at(asked, 1) in ("tall", "long", "high", "wide", "deep")
        and has_any(statement, BE)
    ):
        return [*answer, asked[1]]
    has_preposition = (answer[0].tag == "IN" and answer[0].word not in ("about", "like")) or (
        statement and statement[-1].tag in ("IN", "TO")
    )
    if statement and not has_preposition and has_any(asked, _PLACES_AND_TIMES):
        is_day = any(is_figure(t) and not is_year(t) for t in answer) and asked[0].word == "when"
        return [*words_beside(answer[0], "on/IN" if is_day else "in/IN"), *answer]
    if (
        asked[0].word == "how"
        and len(asked) == 1
        and not has_preposition
        and statement
        and statement[-1].word == "died"
    ):
        return [*words_beside(answer[0], "of/IN"), *answer]
    return answer


def _subject_end(question: Tokens) -> int:
    """Where the subject ends in a question that starts with its auxiliary."""
    if tag_at(question, 1) in ("PRP", "EX") or (
        word_at(question, 1) in ("that", "this") and tag_at(question, 2) not in ("NN", "CD")
    ):
        return 2
    verbs = (i for i, token in enumerate(question) if i > 1 and token.tag.startswith("VB"))
    if (verb := next(verbs, None)) is not None:
        return verb
    for i, token in enumerate(question[2:], 2):
        before = question[i - 1]
        is_new_phrase = token.tag in ("DT", "JJ", "RB", "JJR") or (token.tag == "IN" and token.word != "of")
        if is_noun(before) and (is_new_phrase or (before.is_name and i == len(question) - 1) or question[0].word in DO):
            return i
    return len(question)


def _uninverted(question: Tokens) -> Tokens | None:
    """ "did it open" gives "it opened"."""
    end = _subject_end(question)
    auxiliary, subject, rest = question[0], question[1:end], question[end:]
    if not subject:
        return None
    if auxiliary.word not in DO or not rest:
        return [*subject, auxiliary.saying(auxiliary.word, auxiliary.tag), *rest]
    verb = rest[0].saying(rest[0].word, "VBP")
    if auxiliary.word == "did":
        stem = verb.word[:-1] + "i" if verb.word.endswith(("ry", "dy", "fy")) else verb.word.removesuffix("e")
        verb = verb.saying(_IRREGULAR_PAST.get(verb.word, stem + "ed"), "VBD")
    return [*subject, third_person(verb) if auxiliary.word == "does" else verb, *rest[1:]]


def labelled(fragment: Tokens, has_topic: bool) -> Tokens | None:
    """ "Capital: Lima" is "its capital is Lima", and "Lima = a city" is "Lima is a city"."""
    at = next((i for i, token in enumerate(fragment[:6]) if token.text in (":", "=")), 0)
    label, value = fragment[:at], fragment[at + 1 :]
    if not label or not value or not is_substantial(value):
        return None
    if fragment[at].text == "=":
        return [*label, fragment[at].saying("is", "VBZ"), *value]
    if any(token.is_name for token in label) or not has_topic:
        return fragment if any(map(is_figure, value)) or not label[-1].is_name else None
    label = [token.saying(token.word, token.tag) for token in label]
    if label[-1].tag in ("VBN", "VBD", "IN") or label[-1].word.endswith("ed"):
        joint = words_beside(value[0], "in/IN") if label[-1].tag != "IN" and value[0].tag != "IN" else []
        return [*words_beside(label[0], "it/PRP was/VBD"), *label, *joint, *value]
    return [*words_beside(label[0], "its/PRP$"), *label, fragment[at].saying("is", "VBZ"), *value]


def is_telegraphic(fragment: Tokens) -> bool:
    """Verbless words that still state something, as headlines do: "inflation 9% in 2022"."""
    if has_any(fragment, PARTICIPANTS) or len(fragment) < 3:
        return False
    nouns = [token for token in fragment if is_noun(token) and token.word not in VAGUE_NOUNS]
    amounts = [token for token in fragment if is_figure(token) and not is_year(token)]
    if amounts and nouns and (has_statistic(fragment) or any(map(is_year, fragment))):
        return True
    is_long = len(nouns) >= 3 and len(fragment) >= 6 and fragment[0].tag not in ("IN", "RB", "VBG")
    return is_long and not any(map(is_evaluative, fragment)) and any(map(is_proper, fragment))


def listed(lead_in: Tokens, item: Tokens) -> Tokens:
    """ "It supports the following formats:" and "PDF" give "it supports PDF"."""
    verb = main_verb(lead_in) or 0
    pointers = (i for i, t in enumerate(lead_in) if i > verb and t.word in ("following", "these", "several", "many"))
    cut = next(pointers, len(lead_in))
    cut -= word_at(lead_in, cut - 1) in ("the", "as")
    joint = words_beside(item[0], "including/VBG") if cut == len(lead_in) and is_noun(lead_in[-1]) else []
    return [*lead_in[:cut], *joint, *item]
