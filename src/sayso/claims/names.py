"""Finds the words that name a document, judging by the library's own statistics and by the words around them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from sayso.claims.grammar import BE, MONTHS, WEEKDAYS, is_figure, word_at
from sayso.claims.lookalikes import lookalikes
from sayso.claims.mentions import STRONG, Mention, joined, phrases
from sayso.claims.short_forms import by_meaning
from sayso.claims.spelling import CASUAL_SPELLINGS, CONTRACTED, LONGEST_WORD, intended
from sayso.claims.tokens import CLITICS, Token, Tokens, word_set, written
from sayso.claims.usage import Usage
from sayso.library.store import Snapshot, Title
from sayso.library.words import FUNCTION_WORDS, name_key, without_qualifier

_MOST_SIMILAR = 10
_SEARCHES = 2
"""How many names of a sentence may cost a search."""
_WELL_ATTESTED = 100
"""Passages that must capitalise a word before we overrule a writer who did not."""

# Talk is full of these and reference works are not, so the library's counts would take them for rare names.
_INTERJECTIONS = word_set(
    """yes yeah yea yep yup no nah nope oh ooh ah aw um uh er hmm ha haha hey hi hello wow ok okay well please
    thanks sorry lol lmao omg btw tbh ngl idk fyi smh imo bro dude mate man yo like just really actually honestly
    know mean think guess see look wait love heard hear say said tell what when where why how not can ca could would
    should there here now too very all some any one ever never always still even only also right sure good great
    nice cool got get go going let us out up about thing something nothing anything everything somebody someone
    everybody everyone nobody am anyway maybe believe remember mom mum dad gosh god babe hun honey buddy dummy guy
    guys kid kids folks yaar bhai fam sis fr dw ugh oof ofc rip wdym lmk ffs pics yay oops duh damn cheers send x xx
    once twice wanna stuff lucky lovely huge funny"""
)
_TALK_WORDS = FUNCTION_WORDS | _INTERJECTIONS | CLITICS
_NOUNS_OF_TALK = word_set("man god guy guys kid kids love thing honey good great")
_PERIODS = word_set("night week weekend month year summer winter morning time")
_PARTICLES = word_set("de del la van von der bin al da di &")
# A word that such a verb follows is a subject, and so a name, however common: "Yes were formed in London".
_PLAIN_VERBS = word_set("is are was were has have had isnt wasnt arent werent came stars")
_NEVER_NAMES = FUNCTION_WORDS | word_set(
    """what when where why how here one all some us now also still just not no something nothing anything everything
    somebody someone everybody everyone nobody"""
)


class Linker:
    """Links names to one snapshot's titles and aliases: in any case, shortened, or with a typo."""

    def __init__(self, library: Snapshot, usage: Usage) -> None:
        self._library = library
        self._usage = usage
        self._similar = cache(library.similar_titles)

    def link(self, tokens: Tokens) -> Tokens:
        """The same words, with `names` filled in and each proper name as one token."""
        cased = _capitals_tell(tokens)
        exact = list(self._exact(tokens, cased))
        runs = list(self._runs(tokens, cased))
        inexact = [found for run in runs for found in self._inexact(tokens, run, exact, cased)]
        for run in runs[:_SEARCHES] if self._usage.is_large else ():
            if not any(m.covers(run) and len(m) > 1 and m.titles and m.strength > 0.7 for m in exact + inexact):
                inexact += by_meaning(tokens, run, self._library, self._usage)
        return joined(tokens, [*exact, *inexact, *(lookalikes(tokens) if cased else ())])

    def _exact(self, tokens: Tokens, cased: bool) -> Iterator[Mention]:
        places: dict[str, list[tuple[int, int, float]]] = defaultdict(list)
        for first, stop, key in phrases(tokens):
            places[key].append((first, stop, 1.0))
            places[f"the {key}"].append((first, stop, 0.8))
            if key.endswith("s") and len(key) > 4 and tokens[stop - 1].word not in CLITICS:
                places[key[:-1]].append((first, stop, 0.9))
            entity = self._usage.entities.get(key)
            if entity and entity.istitle() and not _is_talk(tokens[first]) and key != "world":
                yield Mention(first, stop, proper=entity if written(tokens[first:stop]).islower() else None)
        found: dict[tuple[int, int, float], list[Title]] = defaultdict(list)
        for title in self._library.titled(places):
            for place in places.get(title.name, ()):
                found[place].append(title)
        for (first, stop, fit), titles in found.items():
            if fitting := tuple(title for title in titles if _same_marks(tokens[first:stop], title)):
                yield self._judged(tokens, Mention(first, stop, fitting, fit), cased)

    def _judged(self, tokens: Tokens, mention: Mention, cased: bool) -> Mention:
        words, last = tokens[mention.first : mention.stop], tokens[mention.stop - 1].word
        has_added_s = name_key(written(words)) == mention.titles[0].name + "s"
        is_counted = mention.first > 0 and (
            tokens[mention.first - 1].word in ("the", "of") or is_figure(tokens[mention.first - 1])
        )
        if has_added_s and not cased and self._usage.total(last) * 8 < self._usage.total(last[:-1]) and not is_counted:
            bare = [*tokens[: mention.stop - 1], replace(words[-1], text=last[:-1]), *tokens[mention.stop :]]
            if (stem := self._judged(bare, mention, cased)).proper:
                return replace(stem, lacks_apostrophe=True)
        strength, is_proper = self._likelihood(tokens, mention, cased)
        proper = self._spelled(words, mention.titles) if is_proper else None
        return replace(mention, strength=strength * mention.strength, proper=proper)

    def _likelihood(self, tokens: Tokens, mention: Mention, cased: bool) -> tuple[float, bool]:
        """How likely the words mean one of the titles, and whether they are a proper name."""
        first, stop = mention.first, mention.stop
        words = [token for token in tokens[first:stop] if not token.is_mark and token.word not in CLITICS]
        is_time = len(words) == 2 and words[0].word in ("last", "next", "this") and words[1].text in _PERIODS
        if not words or is_time or (len(words) == 1 and words[0].word in MONTHS | WEEKDAYS):
            return 0.1, False
        telling = [t.word for t in words if not _is_talk(t) or (len(words) > 1 and t.word in _NOUNS_OF_TALK)]
        is_subject = stop < len(tokens) and tokens[stop].word in _PLAIN_VERBS and words[-1].word not in _NEVER_NAMES
        has_capitals = any(_has_capital(tokens[i]) and not _opens(tokens, i) for i in range(first, stop))
        if (
            cased
            and has_capitals
            and (_has_capital(words[-1]) or words[-1].text == "I")
            and (_has_capital(words[0]) or words[0].word == "the")
        ):
            is_address = not telling and len(words) == 1 and tokens[first - 1].text == "," and not is_subject
            return (0.0, False) if is_address else (0.3 if _is_nationality(words, mention) else 0.95, True)
        if len(words) == 1:
            strength, is_proper = self._word_likelihood(tokens, first, is_subject, cased)
            return min(strength, 0.3 if _is_nationality(words, mention) else 1), is_proper
        if not telling:
            return (0.7, not cased) if len(words) > 4 or (is_subject and len(words) > 2) else (0.0, False)
        if not any(without_qualifier(title.title).split()[-1][0].isupper() for title in mention.titles):
            return (0.7 if len(telling) > 1 else 0.2), False
        if len(telling) > 1 and all(self._usage.capital_share(word) > (0.75 if cased else 0.6) for word in telling):
            return 0.9, True
        if cased:
            return (0.35 if len(telling) > 1 else 0.1), False
        is_likely = len(telling) > 1 or len(words) > 3 or (is_subject and words[0].word != "the")
        return (0.8, True) if is_likely else (0.3, False)

    def _word_likelihood(self, tokens: Tokens, at: int, is_subject: bool, cased: bool) -> tuple[float, bool]:
        token = tokens[at]
        if _is_talk(token):
            if (
                is_subject
                and all(t.is_mark or t.word in _INTERJECTIONS for t in tokens[:at])
                and _reads_as_statement(tokens[at + 1 :])
            ):
                return 0.8, True
            may_be_subject = at == 0 and token.text.istitle() and token.word not in _NEVER_NAMES
            return (0.25 if may_be_subject and tokens[1:] and tokens[1].word.endswith(("ed", "'s")) else 0.0), False
        if not token.text[0].isalpha():
            return (0.6 if is_subject and _opens(tokens, at) else 0.1), False
        share, total = self._usage.capital_share(token.word), self._usage.total(token.word)
        if share > 0.7:
            is_sure = _has_capital(token) or not cased or (share > 0.95 and total >= _WELL_ATTESTED)
            return (0.9, True) if is_sure else (0.4, False)
        rarity = 1 / (1 + 2_000 * total / max(self._library.passage_count, 20_000))
        return 0.1 + 0.25 * rarity + 0.2 * share + 0.15 * (at == 0), False

    def _runs(self, tokens: Tokens, cased: bool) -> Iterator[Mention]:
        """The longest runs of words that look like a name, whether or not the library has such a title."""
        flags = [self._is_name_like(tokens, i, cased) for i in range(len(tokens))] + [False]
        first = 0
        while first < len(tokens):
            stop = first
            while flags[stop] or (first < stop < len(tokens) and tokens[stop].word in _PARTICLES and flags[stop + 1]):
                stop += 1
            # "Is Ann Bell Danish?" must say something of its subject, so the last word is not part of the name.
            stop -= first == 1 and stop > 2 and tokens[0].word in BE and word_at(tokens, stop) == "?"
            if stop > first:
                yield Mention(first, stop)
            first = stop + 1

    def _is_name_like(self, tokens: Tokens, at: int, cased: bool) -> bool:
        token = tokens[at]
        is_before_capital = at + 1 < len(tokens) and _has_capital(tokens[at + 1])
        if (
            not token.text[0].isalpha()
            or token.word in CLITICS | WEEKDAYS | CONTRACTED
            or word_at(tokens, at + 1) == "n't"
            or (token.word in MONTHS and not is_before_capital)
        ):
            return False
        if token.text == "I":
            return cased and is_before_capital and tokens[at + 1].text.istitle()
        if cased and _has_capital(token) and not _opens(tokens, at):
            is_beside_capital = is_before_capital or (at > 1 and _has_capital(tokens[at - 1]))
            return not _is_talk(token) or (token.text.istitle() and (is_beside_capital or not tokens[at - 1].is_mark))
        if _is_talk(token) or (cased and not _has_capital(token)):
            return False
        if self._usage.is_large and not self._usage.total(token.word):
            return len(token.word) > 2 and token.word.isalpha()
        if cased and not self._usage.is_large and is_before_capital:
            return not token.word.endswith(("ly", "ed", "ing"))
        return self._usage.capital_share(token.word) > 0.7

    def _inexact(self, tokens: Tokens, run: Mention, exact: list[Mention], cased: bool) -> list[Mention]:
        """Titles that a run of name-like words shortens or misspells."""
        words = tokens[run.first : run.stop]
        covering = [m for m in exact if m.covers(run) and m.titles and (m.proper or m.strength >= STRONG)]
        if any(len(m) > len(run) + (tokens[m.first].word == "the") or m.lacks_apostrophe for m in covering):
            return []
        is_capitalised = all(token.text[0].isupper() or token.word in _PARTICLES for token in words)
        if is_capitalised and (len(run) > 1 or not _opens(tokens, run.first)):
            run = replace(run, proper=written(words))
        wider = [] if cased else [w for w in _widened(tokens, run) if self._may_join(tokens, w, run)]
        for candidate in [*wider, run]:
            if shortened := self._shortened(tokens, candidate, covering if candidate is run else []):
                return shortened
        if not covering and (misspelt := self._misspelt(tokens, run, cased) or self._nearly(tokens, run)):
            return [*misspelt, run]
        is_split = any(m.proper and m.overlaps(run) and len(m) > 1 for m in exact)
        return [] if is_split else [run]

    def _may_join(self, tokens: Tokens, wider: Mention, run: Mention) -> bool:
        """ "west" is not like a name by itself, but it is beside "ham"."""
        return self._usage.capital_share(tokens[wider.first if wider.first < run.first else run.stop].word) > 0.3

    def _shortened(self, tokens: Tokens, run: Mention, rivals: list[Mention]) -> list[Mention]:
        """A name is mostly shortened to its first or its last words. The fewer such titles, the surer each is."""
        words = tokens[run.first : run.stop]
        key = name_key(written(words))
        longer = [title for title in self._similar(key, _MOST_SIMILAR) if title.name not in (key, f"the {key}")]
        ends = tuple(title for title in longer if title.name.startswith(f"{key} ") or title.name.endswith(f" {key}"))
        if not ends and not (longer and run.proper):
            return []
        strength = 0.75 if len(run) > 1 or len(ends) <= 2 else 0.55
        if rivals:
            is_taken = any(t.title == without_qualifier(t.title) and t.name == key for m in rivals for t in m.titles)
            strength = (
                0.5 if len(ends) <= (3 if is_taken else 7) and max(m.strength for m in rivals) >= STRONG else 0.25
            )
        proper = run.proper or (self._spelled(words, ends) if len(run) > 1 and ends else None)
        others = tuple(title for title in longer if title not in ends)
        return [
            replace(run, titles=ends, strength=strength, proper=proper),
            replace(run, titles=others, strength=strength * 0.6),
        ]

    def _misspelt(self, tokens: Tokens, run: Mention, cased: bool) -> list[Mention]:
        """The titles that the words would be, were an unknown one among them spelled as the library spells it."""
        for at in range(run.first, run.stop):
            for meant in self._respellings(tokens[at]):
                respelled = [*tokens[:at], replace(tokens[at], text=meant), *tokens[at + 1 :]]
                found = [m for m in self._exact(respelled, cased) if m.first <= at < m.stop and m.titles]
                if found := [m for m in found if m.covers(run) and (m.strength >= STRONG or len(m) == 1)]:
                    # In a small library an unknown name is more often another name than a slip, so it stays as said.
                    is_sure = (
                        self._usage.is_large and sum(len(token.text) for token in tokens[run.first : run.stop]) > 5
                    )
                    return [replace(m, strength=m.strength * 0.85, proper=m.proper if is_sure else None) for m in found]
        return []

    def _respellings(self, token: Token) -> list[str]:
        if not (4 <= len(token.text) <= LONGEST_WORD and token.text.isalpha() and self._usage.total(token.word) == 0):
            return []
        word = token.word
        changed = [word[:i] + letter + word[i + 1 :] for i in range(1, len(word)) for letter in ascii_lowercase]
        known = {word for word in map(str.title, intended(word) + changed * (len(word) > 5)) if self._usage.count(word)}
        likeliest = sorted(known, key=lambda word: (-self._usage.count(word), word))[:3]
        return [word if _has_capital(token) else word.lower() for word in likeliest]

    def _nearly(self, tokens: Tokens, run: Mention) -> list[Mention]:
        """Titles one letter away from a name of several words, as "Phillip Glass" is. The name stays as said."""
        key = name_key(written(tokens[run.first : run.stop]))
        near = [t for t in self._similar(key, _MOST_SIMILAR, True) if t.name[0] == key[0]] if len(run) > 1 else []
        titles = tuple(title for title in near if OSA.distance(title.name, key) <= len(key) // 8 + 1)
        return [replace(run, titles=titles, strength=0.7)] if titles else []

    def _spelled(self, words: Tokens, titles: tuple[Title, ...]) -> str:
        """The words as said, but in the title's capitals if the writer gave them none."""
        said = written(words)
        if any(map(_has_capital, words[-1:])) or not said[1:].islower():
            return said
        title = min((without_qualifier(title.title) for title in titles), key=len)
        if len(words) == 1 and self._usage.total(said):
            forms = (said.title(), said.upper(), *([title] if title.lower() == said.lower() else []))
            return max(forms, key=self._usage.count)
        if name_key(said) == name_key(title):
            return title
        capitals = {name_key(word): word.strip(",:") for word in title.split()}
        return " ".join(capitals.get(name_key(word), word.capitalize()) for word in said.split())


def _widened(tokens: Tokens, run: Mention) -> Iterator[Mention]:
    """The run with the word before it, and with the word after it."""
    for first, stop, added in ((run.first - 1, run.stop, run.first - 1), (run.first, run.stop + 1, run.stop)):
        if 0 <= added < len(tokens) and tokens[added].text.isalpha() and not _is_talk(tokens[added]):
            yield Mention(first, stop)


def _is_talk(token: Token) -> bool:
    return token.word in _TALK_WORDS or (token.word in CASUAL_SPELLINGS and not token.text[1:].isupper())


def _is_nationality(words: Tokens, mention: Mention) -> bool:
    """ "American" is seldom the album of that name."""
    is_adjective = len(words) == 1 and words[0].word.endswith(("can", "ian", "ean", "ish", "ese"))
    return is_adjective and mention.first > 0 and all(t.title != without_qualifier(t.title) for t in mention.titles)


def _capitals_tell(tokens: Tokens) -> bool:
    """Whether this writer capitalises names, and not everything."""
    letters = [token.text for token in tokens if token.text[0].isalpha()]
    return any(word.istitle() for word in letters) and any(word.islower() for word in letters)


def _has_capital(token: Token) -> bool:
    return token.text != "I" and any(map(str.isupper, token.text))


def _opens(tokens: Tokens, at: int) -> bool:
    """Whether a capital here may only mark the start of a sentence."""
    is_plain = tokens[at].text[1:] == tokens[at].text[1:].lower()
    return is_plain and (at == 0 or tokens[at - 1].text == ":" or (at == 1 and tokens[0].is_mark))


def _reads_as_statement(rest: Tokens) -> bool:
    """ "Yes were formed" is one; "yeah is it good" and "ok have fun" are not."""
    if len(rest) < 3 or (rest[0].word == "have" and not rest[1].word.endswith(("ed", "en", "made"))):
        return False
    return rest[1].word not in _NEVER_NAMES - word_set("a an the from not been")


def _same_marks(words: Tokens, title: Title) -> bool:
    """ "Syracuse, New York" may be said with its comma, but a comma in "oh, God" is not in any title."""
    marks = [token.text for token in words if (token.is_mark and token.text not in "&-:") or token.word in CLITICS]
    return title.is_alias or all(mark.lower() in title.title.lower().replace("’", "'") for mark in marks)
