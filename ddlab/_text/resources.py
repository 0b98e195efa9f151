"""Finds the boards, the quiz and the notebooks that come with ddlab."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """The folder "data" or "notebooks": inside an installed wheel, or at the top of a clone."""
    package = Path(__file__).resolve().parent.parent
    packed = package / f"_{folder}"
    return packed if packed.is_dir() else package.parent / folder
