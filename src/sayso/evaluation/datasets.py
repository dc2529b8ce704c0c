"""Claims with gold labels and evidence."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sayso.errors import InputError
from sayso.inputs.objects import read_objects
from sayso.records import Verdict
from sayso.rows import Row

LABELS = (Verdict.SUPPORTS, Verdict.REFUTES, Verdict.NOT_ENOUGH_INFO)
_SPELLINGS = {
    **{label.value.replace(" ", ""): label for label in LABELS},
    "SUPPORTED": Verdict.SUPPORTS,
    "REFUTED": Verdict.REFUTES,
    "NEI": Verdict.NOT_ENOUGH_INFO,
}


class Place(NamedTuple):
    """A sentence, as FEVER points to it."""

    page: str
    """The document's name, decomposed (NFD) as FEVER's gold ids are."""
    sentence: int

    @classmethod
    def of(cls, page: str, sentence: int) -> "Place":
        return cls(unicodedata.normalize("NFD", page), sentence)


@dataclass(frozen=True, slots=True)
class LabelledClaim:
    row: Row
    """What a checker may see."""
    label: Verdict
    evidence: tuple[tuple[Place, ...], ...]
    """Any one whole group settles the claim."""
    fields: Mapping[str, Any]
    """The row as the file has it."""

    @classmethod
    def parse(cls, fields: Mapping[str, Any], number: int = 1) -> "LabelledClaim":
        row = Row.parse({**fields, "id": number if fields.get("id") is None else fields["id"]})
        return cls(row, parse_label(fields.get("label")), _groups(fields.get("evidence") or []), fields)


def read_claims(path: Path) -> list[LabelledClaim]:
    return list(read_objects(path, LabelledClaim.parse))


def parse_label(value: object) -> Verdict:
    if label := _SPELLINGS.get("".join(filter(str.isalpha, str(value))).upper()):
        return label
    raise InputError(f"The 'label' is {value!r}. Give one of {', '.join(LABELS)}.")


def _groups(evidence: Any) -> tuple[tuple[Place, ...], ...]:
    """FEVER puts two annotation ids before the page and sentence, and has nulls where there is no evidence."""
    try:
        groups = [tuple(Place.of(p, int(n)) for *_, p, n in group if p is not None) for group in evidence]
    except (TypeError, ValueError):
        raise InputError("The 'evidence' is not in FEVER's form. Write it as [[[page, sentence], ...], ...].") from None
    return tuple(dict.fromkeys(filter(None, groups)))
