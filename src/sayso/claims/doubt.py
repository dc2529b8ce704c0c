"""The borderline between claims and chatter. Such words are checked, but reported only if a source settles them."""

from sayso.claims.grammar import (
    BE,
    PARTICIPANTS,
    SPEAKER,
    SUBJECT_PRONOUNS,
    has_any,
    is_figure,
    is_noun,
    is_proper,
    main_verb,
    subject_of,
    word_at,
)
from sayso.claims.opinions import VAGUE_NOUNS, is_evaluative
from sayso.claims.tokens import Tokens, word_set
from sayso.claims.worth import MENTAL_VERBS, Reason

_GUESSING = word_set("would might maybe perhaps hopefully")
_DEGREE = word_set("so quite pretty too super kind sort")
_NOBODY = word_set("it that this they there those people everyone everybody nobody someone")


def _details(tokens: Tokens) -> Tokens:
    return [t for t in tokens if (is_noun(t) or is_figure(t)) and t.word not in VAGUE_NOUNS and not is_evaluative(t)]


def may_hold_a_fact(clause: Tokens, reason: Reason) -> bool:
    """For words that would be set aside: whether they have substance enough to be worth a look."""
    verb = main_verb(clause) or 0
    if reason is Reason.FRAGMENT:
        is_verb_missed = len(clause) == 2 and clause[0].is_name and clause[1].word.endswith(("s", "ed"))
        return is_verb_missed or (len(_details(clause)) >= 3 and len(clause) >= 6)
    if not verb or has_any(clause[: verb + 5], SPEAKER):
        return False
    if reason is Reason.OPINION:
        is_described = has_any(clause[verb : verb + 1], BE) and not has_any(clause, word_set("than best worst"))
        return len(_details(clause[verb:])) >= (1 if is_described else 2) and not has_any(
            clause, _GUESSING | {"should"}
        )
    if reason is Reason.PERSONAL:
        is_generic = has_any(subject_of(clause), PARTICIPANTS)
        return len(_details(clause)) >= 3 and not (is_generic and has_any(clause, MENTAL_VERBS | SPEAKER | {"should"}))
    return False


def is_vague(claim: Tokens) -> bool:
    """For words that would be a claim: whether they may well be a mere remark. One with a figure never is."""
    verb = main_verb(claim)
    if any(map(is_figure, claim)):
        return False
    if verb is None:
        return len(_details(claim)) < 4
    details = _details(claim[verb:])
    if not any(map(is_proper, details)):
        if has_any(claim[: verb + 1], _GUESSING) or (len(details) < 2 and any(map(is_evaluative, claim[verb:]))):
            return True
        if not details and has_any(claim[verb:], _DEGREE):
            return True
    subject = subject_of(claim)
    is_about_nobody = len(subject) == 1 and subject[0].word in _NOBODY and word_at(subject, 0) not in SUBJECT_PRONOUNS
    return is_about_nobody and len(details) < 2 and not any(map(is_proper, details)) and word_at(subject, 0) != "there"
