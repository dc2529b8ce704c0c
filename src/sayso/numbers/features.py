"""What the matcher sees of a claim and a property. No feature looks at the property's values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sayso.claims.quantities.tokens import word_set
from sayso.numbers.catalogue import Catalogue
from sayso.numbers.embeddings import Embeddings
from sayso.numbers.fitting import Agreement, Fit, Operation, fit
from sayso.numbers.measures import CORE, SLIGHT, Measure, NameWord
from sayso.numbers.statements import Statement, Weight, Word
from sayso.numbers.vocabulary import CONTRASTED, CONTRASTS, stem, stems

Indicator = Callable[[str, str], float]
"""Takes a claim's text and a property's name. True and False count as 1 and 0."""

_BY_WORDS, _BY_MEANING = 24, 6
"""How many candidates each kind of search puts forward."""
_EMBED_ALL_UP_TO = 2000
"""Properties. Beyond that, only those that share a word with a claim are ever embedded."""
_ALIKE, _SAME = 0.55, 0.85
"""The cosines at which two single words begin to mean the same, and fully do."""
_VARIANTS = stems("ppp pps constant")
_SEXES = CONTRASTS[0]
_GROWTH = stem("growth")
# After a matched word, these open a phrase that narrows it: "spending on prisons", "deaths from cancer".
_NARROWING = word_set("of on from for among by in")


@dataclass
class Pairing:
    """A claim beside one property."""

    measure: Measure
    fit: Fit
    unexplained: list[Word]
    """The claim's words of substance that the property's name does not account for."""
    doubts: list[str]
    """Reasons why a verdict on this property could be about something else."""
    features: dict[str, float] = field(default_factory=dict)


class Featurizer:
    def __init__(self, indicators: Mapping[str, Indicator] | None = None, *, syntax: bool = False) -> None:
        self.indicators = dict(indicators or {})
        self.syntax = syntax
        self._embeddings = Embeddings()

    def candidates(self, statement: Statement, catalogue: Catalogue) -> list[Measure]:
        """The properties that are near to the claim in words or in meaning."""
        measures = catalogue.sharing(statement.terms, _BY_WORDS)
        if len(catalogue.measures) <= _EMBED_ALL_UP_TO:
            topic = self._embeddings.of_speech([statement.topic])[0]
            closeness = self._embeddings.of_names([measure.label for measure in catalogue.measures]) @ topic
            measures += [catalogue.measures[index] for index in np.argsort(-closeness, kind="stable")[:_BY_MEANING]]
        return list(dict.fromkeys(measures))

    def pairings(self, statement: Statement, catalogue: Catalogue, measures: Sequence[Measure]) -> list[Pairing]:
        if not measures:
            return []
        topic = self._embeddings.of_speech([statement.topic])[0]
        similarities = self._embeddings.of_names([measure.label for measure in measures]) @ topic
        likeness = self._likeness(statement, catalogue, measures)
        context = self._context(statement)
        pairings = [_pair(statement, measure, catalogue, likeness) for measure in measures]
        for pairing, similarity in zip(pairings, similarities.tolist(), strict=True):
            name = pairing.measure.property.name
            pairing.features["similarity"] = similarity
            pairing.features |= {f"{clue} | {name}": 1.0 for clue in context}
            pairing.features |= {key: float(test(statement.tokens.text, name)) for key, test in self.indicators.items()}
        _add_standing(pairings)
        return pairings

    def _likeness(
        self, statement: Statement, catalogue: Catalogue, measures: Sequence[Measure]
    ) -> dict[tuple[str, str], float]:
        """How far each word that no property uses means the same as a word of these names, from 0 to 1."""
        unknown = [w for w in statement.words if w.weight is Weight.CONTENT and not catalogue.knows(w.readings)]
        said = [word.text for word in unknown if word.text.isalpha() and not word.readings & CONTRASTED][:8]
        named = sorted({w.text for m in measures for w in m.words if w.weight > SLIGHT and w.text.isalpha()})
        if not said or not named:
            return {}
        cosines = self._embeddings.of_speech(said) @ self._embeddings.of_names(named).T
        shares = np.clip((cosines - _ALIKE) / (_SAME - _ALIKE), 0, 1)
        return {(said[row], named[column]): float(shares[row, column]) for row, column in np.argwhere(shares)}

    def _context(self, statement: Statement) -> list[str]:
        """The paper's features, which are weighed for each property apart: a bias, the words between, the path."""
        clues = ["bias"]
        if statement.mentions and statement.figures:
            entity, figure = statement.tokens.span(*statement.mentions[0][1:3]), statement.figures[0].span
            low, high = min(entity[1], figure[1]), max(entity[0], figure[0])
            between = (token.word for token in statement.tokens.items if low <= token.start < high and token.is_word)
            clues += [f"between {stem(word)}" for word in between]
            if self.syntax:
                from sayso.numbers.syntax import dependency_path

                clues.append(f"path {dependency_path(statement.tokens.text, entity, figure)}")
        return clues


def _pair(
    statement: Statement, measure: Measure, catalogue: Catalogue, likeness: Mapping[tuple[str, str], float]
) -> Pairing:
    def named(word: NameWord) -> float:
        if word.readings & statement.terms:
            return 1.0
        return max((share for (_, other), share in likeness.items() if other == word.text), default=0.0)

    def explained(word: Word) -> float:
        if word.readings & own_terms:
            return 1.0
        return max((likeness.get((word.text, other.text), 0.0) for other in measure.words), default=0.0)

    fitted = fit(statement, measure)
    own_terms = measure.terms | ({fitted.derivation.base} if fitted.derivation else set())
    own_terms |= {_GROWTH} if measure.is_growth else set()
    content = [word for word in statement.words if word.weight is Weight.CONTENT]
    unexplained = [word for word in content if explained(word) < 0.5]
    narrowing = _narrowing(statement, measure, [w for w in statement.words if explained(w) < 0.5])
    unasked, unmet = _contrasts(statement, measure)
    total = sum(word.weight for word in measure.words) or 1.0
    unsaid = [word for word in measure.words if word.weight > SLIGHT and named(word) < 0.5]
    is_per_head = fitted.derivation is not None and fitted.derivation.operation is Operation.PER_HEAD
    features = {
        "word overlap": float(any(word.text == other.text for word in statement.words for other in measure.words)),
        "share of the name said": sum(word.weight * named(word) for word in measure.words) / total,
        "main word said": max((named(word) for word in measure.words if word.weight == CORE), default=0.0),
        "words of the name unsaid": min(sum(word.weight * (1 - named(word)) for word in measure.words), 3.0),
        "word of the unit said": float(
            any(not word.weight and word.readings & statement.terms for word in measure.words)
        ),
        "share of the claim explained": sum(map(explained, content)) / len(content) if content else 1.0,
        "unexplained words of other properties": min(sum(catalogue.knows(w.readings) for w in unexplained), 3),
        "unexplained unknown words": min(sum(not catalogue.knows(w.readings) for w in unexplained), 3),
        "unexplained name": float(any(word.is_name for word in unexplained)),
        "narrowed by another word": float(bool(narrowing)),
        f"unit {fitted.agreement.name.lower()}": 1.0,
        "qualifier not claimed": float(bool(unasked)),
        "qualifier not met": float(bool(unmet)),
        "variant not claimed": float(bool(measure.terms & _VARIANTS - statement.terms)),
        "per head not claimed": float(measure.is_per_person and not statement.is_per_person and not statement.rate),
        "per head not met": float(statement.is_per_person and not (measure.rate or is_per_head)),
        "growth not claimed": float(measure.is_growth and _GROWTH in measure.topic and not statement.speaks_of_growth),
        "growth not met": float(statement.speaks_of_growth and not measure.is_growth),
    }
    doubts = [f"it does not cover “{word}”" for word in dict.fromkeys([*(w.text for w in narrowing), *unmet])]
    doubts += [f"it covers only “{word.text}”" for word in unsaid if word.readings & unasked]
    doubts += ["its unit does not fit the figure"] * (fitted.agreement is Agreement.CONFLICTS)
    return Pairing(measure, fitted, unexplained, doubts, features)


def _narrowing(statement: Statement, measure: Measure, unexplained: Sequence[Word]) -> list[Word]:
    """Words that make the claim about a part or a kind of the property: "healthy life expectancy", "in Detroit"."""
    matched = {w.position for w in statement.words if w.readings & measure.topic and w.text in _spellings(w, measure)}
    tokens = statement.tokens

    def narrows(word: Word) -> bool:
        lead = word.position - 1 - (tokens.word(word.position - 1) == "the")
        is_verb = word.text.endswith("ed") or any(mention.end == word.position + 1 for mention in statement.mentions)
        modifies = tokens.skip_hyphen(word.position + 1) in matched and not is_verb
        return modifies or (tokens.word(lead) in _NARROWING and lead - 1 in matched)

    return [word for word in unexplained if word.weight is not Weight.LIGHT and narrows(word)]


def _spellings(word: Word, measure: Measure) -> set[str]:
    """A word that only hints at the property, as "went to" hints at spending, cannot be narrowed."""
    return {word.text} if word.weight is not Weight.LIGHT or stem(word.text) in stems("population economy") else set()


def _contrasts(statement: Statement, measure: Measure) -> tuple[frozenset[str], list[str]]:
    """The qualifiers that only the property has, and the claim's words for those that only the claim has."""
    slight = {term for word in measure.words if word.weight <= SLIGHT for term in word.readings}
    unasked = (measure.topic & CONTRASTED) - statement.terms - slight
    offered = measure.terms | (_SEXES if measure.topic & stems("maternal fertility births") else set())
    unmet = [
        word.text
        for word in statement.words
        for group in CONTRASTS
        if word.weight is not Weight.LIGHT and word.readings & group and not word.readings & offered
        if not (word.readings & stems("children") and measure.topic & stems("birth infant under5 neonatal"))
    ]
    return unasked, unmet


def _add_standing(pairings: Sequence[Pairing]) -> None:
    """How each candidate compares with the best, since a long name is no fault where every name is long."""
    for name in ("similarity", "share of the claim explained"):
        best = max(pairing.features[name] for pairing in pairings)
        for pairing in pairings:
            pairing.features[f"{name}, behind the best"] = best - pairing.features[name]
    leaders = [pairing for pairing in pairings if not pairing.features["share of the claim explained, behind the best"]]
    fewest = min(pairing.features["words of the name unsaid"] for pairing in leaders)
    for pairing in pairings:
        pairing.features["words unsaid, beyond the best"] = max(
            pairing.features["words of the name unsaid"] - fewest, 0
        )
