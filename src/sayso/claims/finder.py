"""From talk to claims: the order of the steps, and the memory that one text needs."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from sayso.claims import answers
from sayso.claims.clauses import Clause, clauses
from sayso.claims.figures import in_digits
from sayso.claims.fillers import asks, fluent
from sayso.claims.grammar import (
    is_figure,
    is_finite,
    is_noun,
    main_verb,
    mended,
    subject_of,
    words_beside,
)
from sayso.claims.layout import Form, Layout, Said
from sayso.claims.names import STRONG, Linker
from sayso.claims.opinions import VAGUE_NOUNS
from sayso.claims.reference import Discourse
from sayso.claims.spelling import spelled_out
from sayso.claims.tagger import tagged
from sayso.claims.tokens import Token, Tokens, span_of, tokenize, written
from sayso.claims.usage import Usage
from sayso.claims.wording import plain, sentence_text, speaking_for
from sayso.claims.worth import Reason, is_pledge, why_not
from sayso.library.store import Snapshot
from sayso.records import Aside, Claim, Name, Span
from sayso.rows import Row

_TURNS_READ = 8
_TURN_LENGTH = 2_000
"""Only so many characters at the end of an earlier turn can still be referred to."""
_BACKGROUND_WORDS = 12
_CONTEXT_STRENGTH = 0.45
"""The most that a name can have which is near a claim but not in it."""


class TalkReader:
    """The default `ClaimFinder`. It reads chat, transcripts and chatbot replies by grammar, and calls no model."""

    def find(self, row: Row, library: Snapshot) -> Iterator[Claim | Aside]:
        reading = _Reading(row, library)
        for turn in row.context[-_TURNS_READ:]:
            deque(reading.read(Layout(turn[-_TURN_LENGTH:])), maxlen=0)
        yield from reading.read(Layout(row.claim, row.cues))


class _Reading:
    def __init__(self, row: Row, library: Snapshot) -> None:
        self._year = row.as_of.year
        self._usage = Usage(library)
        self._linker = Linker(library, self._usage)
        self._discourse = Discourse(library)
        self._about = self._entity(row.about) if row.about else None
        self._question: Tokens = []
        """What the next words may answer."""
        self._lead_in: Tokens = []
        """What the items of a list complete."""
        self._background: deque[str] = deque(maxlen=_BACKGROUND_WORDS)
        self._last_claim: tuple[str | None, str] | None = None

    def _entity(self, name: str) -> Token:
        names = tuple(found for token in self._linker.link(list(tokenize(name))) for found in token.names)
        return Token(name, 0, 0, tag="NNP", is_name=True, names=names)

    def read(self, layout: Layout) -> Iterator[Claim | Aside]:
        self._last_claim = None
        for said in layout.sentences():
            if said.form is Form.CODE:
                yield Aside(span_of(said.tokens), Reason.CODE)
                continue
            self._discourse.next_sentence()
            yield from self._sentence(said, layout)

    def _sentence(self, said: Said, layout: Layout) -> Iterator[Claim | Aside]:
        span = span_of(said.tokens)
        words = spelled_out(self._linker.link(said.tokens))
        found = list(clauses(mended(tagged(in_digits(fluent(words), self._year)))))
        question, self._question = self._question, []
        if layout.ends_turn(span[1]) and (statement := answers.confirmed(question, words)):
            found = [Clause([replace(token, start=span[0], end=span[1]) for token in statement], True)]
        if not found:
            self._question = question
            yield Aside(span, Reason.CHATTER)
        for i, (tokens, is_presented) in enumerate(found):
            is_last = i == len(found) - 1
            place = span if len(found) == 1 else _own_span(tokens, found[i - 1].tokens if i else [])
            cue = layout.cue_at(place[0])
            tokens = self._with_speaker(tokens, cue.speaker)
            reason = Reason.QUESTION if is_last and asks(words) and not is_presented else why_not(tokens)
            if reason is Reason.FRAGMENT and (whole := self._completed(tokens, said.form, question)):
                tokens, reason = whole, why_not(whole) if main_verb(whole) else None
            if is_last and said.tokens[-1].text == ":" and not any(map(is_figure, tokens[main_verb(tokens) or 0 :])):
                self._lead_in, reason = [] if reason else tokens, reason or Reason.FRAGMENT
            elif said.form is not Form.ITEM:
                self._lead_in = []
            if reason:
                yield self._aside(tokens, place, reason)
            else:
                claim = self._claim(tokens, place, is_cased=any(t.text != t.text.lower() for t in said.tokens))
                is_repeat, self._last_claim = (cue.speaker, claim.text) == self._last_claim, (cue.speaker, claim.text)
                yield (
                    Aside(place, Reason.REPEAT)
                    if is_repeat
                    else replace(claim, speaker=cue.speaker, timestamp=cue.timestamp)
                )

    def _with_speaker(self, clause: Tokens, speaker: str | None) -> Tokens:
        """Says who "we" are, and who "I" am where a speaker boasts of a figure."""
        if self._about and not is_pledge(clause):
            return speaking_for(clause, self._about)
        return clause

    def _completed(self, fragment: Tokens, form: Form, question: Tokens) -> Tokens | None:
        """The statement that verbless words make, if they make one."""
        if form is Form.HEADING:
            return None
        if whole := answers.labelled(fragment, has_topic=any(r.is_name for r in self._discourse.recent())):
            return whole
        if is_finite(fragment[0]) and len(fragment) > 2:
            return [*words_beside(fragment[0], "it/PRP"), *fragment]
        if answers.is_substantial(fragment):
            if form is Form.ITEM and self._lead_in:
                return answers.listed(self._lead_in, fragment)
            if question and (whole := answers.answered(question, fragment)):
                return whole
        return fragment if answers.is_telegraphic(fragment) else None

    def _aside(self, clause: Tokens, span: Span, reason: Reason) -> Aside:
        self._discourse.remember(clause, is_claim=False)
        self._background += [t.text for t in clause if (is_noun(t) or is_figure(t)) and t.word not in VAGUE_NOUNS]
        if reason is Reason.QUESTION or (reason is Reason.FRAGMENT and clause[0].tag == "PRP$"):
            self._question = clause
        return Aside(span, reason)

    def _claim(self, clause: Tokens, span: Span, is_cased: bool) -> Claim:
        said = plain(clause)
        resolved, is_doubtful = self._discourse.resolved(said)
        text = sentence_text(resolved, self._usage, is_cased)
        names = _own_names(resolved)
        leans = resolved != said or not any(name.strength >= STRONG for name in names)
        replaced = [token.text for token in said if is_noun(token) and token not in resolved]
        claim = Claim(
            text,
            span,
            alternatives=(sentence_text(said, self._usage, is_cased),) if is_doubtful else (),
            names=_strongest([*names, *(self._nearby_names() if leans else ())]),
            background=" ".join(
                word for word in dict.fromkeys([*replaced, *(self._background if leans else ())]) if word not in text
            ),
        )
        self._discourse.remember(resolved, is_claim=True)
        return claim

    def _nearby_names(self) -> Iterator[Name]:
        for rank, referent in enumerate(self._discourse.recent()[:4]):
            for name in (name for token in referent.tokens for name in token.names):
                yield replace(name, strength=round(name.strength * _CONTEXT_STRENGTH * 0.85**rank, 2))


def _own_span(clause: Tokens, previous: Tokens) -> Span:
    """Without the subject that a second predicate borrows from the first."""
    return span_of([token for token in clause if token not in previous] or clause)


def _own_names(clause: Tokens) -> list[Name]:
    """Words that are the whole subject name their page, however common they are: "Advertising sells"."""
    subject = written([token for token in subject_of(clause) if token.word not in ("a", "an", "the")]).lower()
    names = [name for token in clause for name in token.names]
    return [
        replace(n, strength=max(n.strength, 0.7))
        if n.text.lower() == subject and not n.title.lower().partition(" (")[0].count(" ") > n.text.count(" ")
        else n
        for n in names
    ]


def _strongest(names: list[Name]) -> tuple[Name, ...]:
    """Each document once, the strongest first."""
    best: dict[int, Name] = {}
    for name in sorted(names, key=lambda name: -name.strength):
        best.setdefault(name.document, name)
    return tuple(best.values())
