"""Finding a model's files: in a folder, in the Hugging Face cache, or on the hub."""

import logging
from pathlib import Path

from sayso.errors import InputError, UnreachableError

WEIGHTS = "model.safetensors"
_FILES = ["config.json", WEIGHTS, "tokenizer.json", "tokenizer_config.json", "vocab.txt", "1_Pooling/config.json"]

log = logging.getLogger(__name__)


def model_folder(name: str) -> Path:
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _cached(name) or _download(name)
    if not _is_whole(folder):
        raise InputError(
            f"The model {name} lacks config.json, {WEIGHTS} or tokenizer.json. "
            "Save it with transformers' save_pretrained, model and tokenizer, and name that folder."
        )
    return folder


def _is_whole(folder: Path) -> bool:
    has = {file for file in _FILES if (folder / file).is_file()}
    return has >= {"config.json", WEIGHTS} and bool(has & {"tokenizer.json", "vocab.txt"})


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        weights = try_to_load_from_cache(name, WEIGHTS)
    except ValueError:
        raise _unknown(name) from None
    return Path(weights).parent if isinstance(weights, str) and _is_whole(Path(weights).parent) else None


def _download(name: str) -> Path:
    from huggingface_hub import HfApi, errors, snapshot_download

    try:
        # Asked first because a download retries for minutes before it gives up on a hub that is not there.
        HfApi().model_info(name, timeout=60)
        log.warning("Downloading the model %s. This happens once.", name)
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except errors.HFValidationError:
        raise _unknown(name) from None
    except Exception as error:  # The hub's client lets the errors of whichever HTTP library it uses through.
        if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
            raise _unknown(name) from None
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UnreachableError(
            f"Could not download the model {name} ({cause}). "
            "Connect to the internet once, or set HF_ENDPOINT to a mirror, or name a folder that holds the model."
        ) from error


def _unknown(name: str) -> InputError:
    return InputError(
        f"There is no folder or public model called {name!r}. Give a folder, or OWNER/MODEL on huggingface.co."
    )
