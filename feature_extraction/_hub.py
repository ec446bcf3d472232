"""Finds published weights."""

from collections.abc import Iterable
from pathlib import Path

from feature_extraction._errors import Unavailable

SIGLIP = "google/siglip-base-patch16-224"
# The starter model needs these very weights.
_REVISIONS = {SIGLIP: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"}


def weights_files(given: Iterable[str | Path]) -> list[Path | None]:
    """The word 'hub' stands for a backbone's published weights."""
    return [None if file == "hub" else Path(file).expanduser() for file in given]


def hub_file(repository: str, name: str) -> Path:
    """Looks in the cache first, so that once a file is there no run touches the network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _REVISIONS.get(repository)
    cached = try_to_load_from_cache(repository, name, revision=revision)
    if isinstance(cached, str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except Exception as error:
        raise download_failed(repository, error) from error


def download_failed(name: str, error: Exception) -> Unavailable:
    return Unavailable(
        f"Could not download the weights of {name} ({type(error).__name__}); "
        "connect to the internet once, or give a copy with --weights FILE."
    )
