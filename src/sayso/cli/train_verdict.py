"""`sayso train verdict`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayso.cli import options
from sayso.cli.console import notify, progress
from sayso.errors import InputError

if TYPE_CHECKING:
    from sayso.prose.training import Labelled


def train_verdict(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON Lines as for `check`, with labels.")],
    output: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights, as JSON.")],
    library: options.LibraryOption = None,
    vary: Annotated[
        bool,
        typer.Option("--vary", help="Put some library rows colloquially, untitled, or with their subject unknown."),
    ] = False,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Ignore the shipped weights.")] = False,
    nli: options.NliOption = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides how each row is varied.")] = 0,
) -> None:
    """Fit the verdict model to your own labelled rows. Use it with `sayso check --verdict-model FILE`."""
    from sayso.library.choosing import STARTER_NOTICE, library_to_check
    from sayso.prose import training
    from sayso.prose.verdict_model import VerdictModel
    from sayso.prose.verifier import NliVerifier

    labelled = [item for file in files for item in _read(file)]
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent} to write to. Make it, or choose another --output.")
    chosen, is_starter = library_to_check(library)()
    if is_starter and any(item.row.passages is None for item in labelled):
        notify(STARTER_NOTICE)
    maker, examples = training.ExampleMaker(NliVerifier(nli), vary=vary, seed=seed), []
    with chosen.reading() as snapshot, progress() as advance:
        for done, item in enumerate(labelled, 1):
            if example := maker.example(item, snapshot):
                examples.append(example)
            advance("Checking the rows", done, len(labelled))
    if len(examples) < training.FEWEST_EXAMPLES:
        raise InputError(
            f"Only {len(examples)} rows have one claim and some evidence. Give {training.FEWEST_EXAMPLES} or more."
        )
    shipped = VerdictModel.load()
    start = VerdictModel({}) if from_scratch else shipped
    start.refitted(examples).save(output)
    print(f"Fitted on {len(examples):,} of {len(labelled):,} rows: those with exactly one claim and some evidence.")
    for name, found in (
        ("Shipped model", training.quality((shipped, example) for example in examples)),
        ("Refitted, on held-out rows", training.cross_validated(start, examples)),
    ):
        print(f"{name}: accuracy {found.accuracy:.1%}, calibration error {found.calibration_error:.1%}")


def _read(path: Path) -> "list[Labelled]":
    from sayso.prose.training import Labelled
    from sayso.sources.decoding import open_text

    if not path.is_file():
        raise InputError(f"There is no file {path}. Give a JSON Lines file of labelled rows.")
    labelled = []
    with path.open("rb") as stream:
        for number, line in enumerate(open_text(stream, path.name), 1):
            try:
                if line.strip():
                    labelled.append(Labelled.parse(dict(json.loads(line))))
            except InputError as error:
                raise InputError(f"{path.name}, line {number}: {error}") from None
            except (ValueError, TypeError, RecursionError):
                raise InputError(f"{path.name}, line {number} is no JSON object. Write one on each line.") from None
    return labelled
