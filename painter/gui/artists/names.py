"""What artists are called in the window."""

from functools import cache
from pathlib import Path

from painter.api.artists.library import Listing, list_artists
from painter.readers.paths import PICTURE_SUFFIXES


@cache
def bundled() -> dict[str, Listing]:
    return {listing.name: listing for listing in list_artists() if listing.bundled}


def first_picture(folder: Path) -> Path | None:
    return next((path for path in sorted(folder.iterdir()) if path.suffix in PICTURE_SUFFIXES), None)


def title_of(name: str) -> str:
    """A bundled artist's folder name as a person's name. Any other name is shown as typed."""
    return name.replace("-", " ").title() if name in bundled() else name
