"""A painting's whole recipe as one line of text, which can be copied, and pasted to paint it again.

The line is `name=value` for the artist, the seed, and each field of `Recipe` that is not at its default. A value is
JSON, or a bare word. An artist's recolored palette and edited matrix follow, packed into one word each.
"""

import base64
import io
import json
import re
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

from painter.api.paintings.artwork import Artwork
from painter.api.paintings.attribution import ParsedRecipe, as_painted, find_artist, with_edits_of
from painter.api.paintings.painting import Photo, paint
from painter.base import limits
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.checks import check_names, given_fields
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.scene import PHOTO
from painter.store.stored import StoredFormat

PACKED: dict[str, StoredFormat[Any]] = {
    "palette_edit": StoredFormat("palette", b"PPALETTE", Palette, limits.MATRIX_BYTES),
    "matrix_edit": StoredFormat("matrix", b"PMATRIX.", Chain, limits.MATRIX_BYTES),
}
_PAIR = re.compile(r"\s*([\w-]+)\s*=\s*(\S*)")  # a value in JSON may go on past a space
_BARE = re.compile(r"(?!null|true|false|NaN|Infinity)[A-Za-z][\w-]*")


def recipe_text(painting: Painting) -> str:
    values = {"artist": painting.artist, "seed": painting.recipe.seed} | _plain(painting.recipe)
    if fingerprint := painting.artist_fingerprint:
        values["artist_id"] = f"id{fingerprint}"  # a bare word starts with a letter
    if painting.layout == PHOTO:
        values["from_photo"] = True
    for name, edit in zip(PACKED, (painting.edited_palette, painting.edited_chain), strict=True):
        if edit:
            values[name] = base64.urlsafe_b64encode(PACKED[name].pack(edit)).decode()
    return " ".join(f"{name}={_written(value)}" for name, value in values.items())


def read_recipe(text: str) -> ParsedRecipe:
    values: dict[str, Any] = {}
    place, text = 0, text.strip().translate(str.maketrans("“”", '""'))
    while place < len(text) or not values:
        if not (pair := _PAIR.match(text, place)):
            raise PainterError(f"a recipe is name=value pairs, as in seed=7 layout=water, not {text[place:][:40]!r}")
        values[pair[1].lower().replace("-", "_")], place = _value_of(pair)
    artist, photo = values.pop("artist", None) or "", bool(values.pop("from_photo", False))
    fingerprint = values.pop("artist_id", "")
    require(isinstance(artist, str | int | float) and isinstance(fingerprint, str), "the recipe's artist is not a name")
    edits = [_unpacked(packing, values.pop(name, None)) for name, packing in PACKED.items()]
    try:
        return ParsedRecipe(_built(Recipe, values), str(artist), fingerprint.removeprefix("id"), photo, *edits)
    except PainterError:
        raise
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise PainterError("the recipe holds a value of the wrong kind") from error


def paint_recipe(
    text: str, artist: Artist | None = None, *, photo: Photo = None, progress: Progress = quiet
) -> Artwork:
    """The painting that a recipe's text describes. With no `artist`, the one that it names is loaded."""
    parsed = read_recipe(text)
    check_photo(parsed, photo)
    require(artist or parsed.artist, "the recipe names no artist, so give one")
    if not (artist := artist or find_artist(parsed, progress=progress)):
        raise PainterError(f"the {parsed.artist} that painted this recipe is not here, so give that artist")
    artist = as_painted(parsed, artist) or with_edits_of(parsed, artist)
    return paint(artist, parsed.recipe, photo=photo, progress=progress)


def check_photo(parsed: ParsedRecipe, photo: Photo) -> None:
    require(photo or not parsed.photo, "this recipe repaints a photo, which it does not hold; give that photo too")


def _plain(value: Any) -> Any:
    """As JSON holds it, without the fields that are at their defaults."""
    if is_dataclass(value):
        return {name: _plain(item) for name, item in given_fields(value).items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _built(kind: Any, value: Any) -> Any:
    """The reverse of `_plain`. Each class checks itself."""
    if isinstance(value, list):
        return tuple(_built(kind, item) for item in value)
    if not isinstance(value, dict):
        return value
    while not is_dataclass(kind) and get_args(kind):
        kind = get_args(kind)[0]
    hints = get_type_hints(kind)
    check_names(kind, value, "setting")
    return kind(**{name: _built(hints[name], item) for name, item in value.items()})


def _written(value: Any) -> str:
    if isinstance(value, str) and _BARE.fullmatch(value):
        return value
    return json.dumps(value, separators=(",", ":"))


def _value_of(pair: re.Match[str]) -> tuple[Any, int]:
    """And where it ends."""
    try:
        value, end = json.JSONDecoder().raw_decode(pair.string, pair.start(2))
        if end >= pair.end():
            return value, end
    except (ValueError, RecursionError):
        require(not pair[2].startswith(("[", "{", '"')), f"the recipe is cut off or mistyped at {pair[2][:40]!r}")
    return pair[2], pair.end()


def _unpacked(packing: StoredFormat[Any], text: Any) -> Any:
    try:
        return text and packing.unpack(io.BytesIO(base64.urlsafe_b64decode(text)), f"the recipe's {packing.noun}")
    except (ValueError, TypeError) as error:
        raise PainterError(f"the recipe's {packing.noun} is cut off or mistyped") from error
