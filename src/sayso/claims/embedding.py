"""Finds a statement that a remark takes for granted: "it amazes me that ...", "the thing about X is ..."."""

from sayso.claims.fronting import adverbial_length
from sayso.claims.grammar import BE, PARTICIPANTS, has_any, is_noun, opens_clause, word_at
from sayso.claims.mending import mended
from sayso.claims.opinions import is_evaluative
from sayso.claims.tokens import Tokens, word_set, words_of

# Under these, a clause is only wished for, doubted or asked about.
_SUSPENDING = word_set(
    """if whether unless wonder wondering wondered hope hoping hoped wish doubt want wanted dream dreamt dreamed
    pretend imagine worried afraid make suggest ask asked possible likely unlikely mean means false lie myth"""
)
_DENIABLE = word_set("think sure true say said saying believe certain convinced agree")
_NOUNS_OF_SAYING = word_set("thing fact part trivia word truth point mind news catch kicker")
_LEARNING = word_set("learn learned learning realized realised realizing out me said says told reminded reminds")
_ACQUAINTANCES = word_set("mum mom dad grandma granny nan grandpa apparently")
_LONGEST_REMARK = 16


def embedded_at(tokens: Tokens) -> int:
    """Where the statement starts, or 0 if there is none."""
    for at in range(2, min(len(tokens) - 1, _LONGEST_REMARK)):
        if tokens[at - 2].word in (",", "and", "but", ";", "so", "because"):
            break
        if tokens[at].word not in PARTICIPANTS | {"that"} and _presents(tokens[:at]):
            rest = mended(tokens[at:]) if tokens[at - 1].word == "that" else tokens[at:]
            if opens_clause(rest, adverbial_length(rest)) or opens_clause(rest, 0):
                return at
    return 0


def _presents(remark: Tokens) -> bool:
    is_asked = remark[0].word in BE
    if has_any(remark, _SUSPENDING) or (
        has_any(remark, frozenset({"not"})) and has_any(remark, _DENIABLE) and not is_asked
    ):
        return False
    is_personal = has_any(remark, PARTICIPANTS) or remark[0].word in _ACQUAINTANCES
    is_felt = is_personal or any(map(is_evaluative, remark))
    words = words_of(remark)
    end = len(remark) - 1 - (words[-1] in ("that", ",", ":"))
    if words[end] in ("is", "was") and end:
        is_about = has_any(remark, word_set("about with")) or end == 1
        return (has_any(remark, _NOUNS_OF_SAYING) and (is_felt or is_about)) or (
            words[0] == "what" and is_felt and words[-1] == "that"
        )
    if words[-1] == ",":
        return words[:4] == ("that", "is", "the", "thing")
    if words[-1] == "that":
        return is_felt and (not is_noun(remark[end]) or words[end] in _NOUNS_OF_SAYING)
    is_told = words[-1] in _LEARNING and (
        words[-1] not in ("me", "out") or word_at(remark, end - 1) in ("tell", "told", "find", "found", "finding")
    )
    return (is_personal and is_told) or words[-3:] in (("tell", "me", "why"), ("legend", "has", "it"))
