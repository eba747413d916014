"""A painting's whole recipe as one line of text, which can be copied, and pasted to paint it again.

The line is `name=value` for the artist, the seed, and each field of `Recipe` that is not at its default. A value is
JSON, or a bare word. An artist's recolored palette and edited matrix follow, packed into one word each.
"""

import base64
import io
import json
import re
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, get_args, get_type_hints

from painter.api.paintings.artwork import Artwork
from painter.api.paintings.painting import Photo, paint
from painter.base import limits
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.scenes.photo import PHOTO
from painter.store.stored import StoredFormat

PACKED: dict[str, StoredFormat[Any]] = {
    "palette_edit": StoredFormat("palette", b"PPALETTE", Palette, limits.MATRIX_BYTES, ()),
    "matrix_edit": StoredFormat("matrix", b"PMATRIX.", Chain, limits.MATRIX_BYTES, ()),
}
_NAME, _WORD = re.compile(r"\s*([\w-]+)\s*=\s*"), re.compile(r"\S*")
_BARE = re.compile(r"(?!null|true|false|NaN|Infinity)[A-Za-z][\w-]*")


@dataclass(frozen=True)
class Pasted:
    """What a recipe's text holds."""

    recipe: Recipe
    artist: str | None = None
    photo: bool = False  # whether it was painted from one
    edited_palette: Palette | None = None
    edited_chain: Chain | None = None


def recipe_text(painting: Painting) -> str:
    values = {"artist": painting.artist, "seed": painting.recipe.seed} | _plain(painting.recipe)
    if painting.layout == PHOTO:
        values["from_photo"] = True
    for (name, packing), edit in zip(PACKED.items(), (painting.edited_palette, painting.edited_chain), strict=True):
        if edit is not None:
            values[name] = base64.urlsafe_b64encode(packing.pack(edit)).decode()
    return " ".join(f"{name}={_written(value)}" for name, value in values.items())


def read_recipe(text: str) -> Pasted:
    values: dict[str, Any] = {}
    place, text = 0, text.strip().translate(str.maketrans("“”", '""'))
    while place < len(text) or not values:
        if not (name := _NAME.match(text, place)):
            raise PainterError(f"a recipe is name=value pairs, as in seed=7 layout=water, not {text[place:][:40]!r}")
        values[name[1].lower().replace("-", "_")], place = _value_at(text, name.end())
    artist, photo = values.pop("artist", None), bool(values.pop("from_photo", False))
    if not isinstance(artist, str | int | float | None):
        raise PainterError("the recipe's artist is not a name")
    edits = [_unpacked(packing, values.pop(name, None)) for name, packing in PACKED.items()]
    try:
        return Pasted(_built(Recipe, values), None if artist is None else str(artist), photo, *edits)
    except PainterError:
        raise
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise PainterError("the recipe holds a value of the wrong kind") from error


def paint_recipe(
    text: str, artist: Artist | None = None, *, photo: Photo = None, progress: Progress = quiet
) -> Artwork:
    """The painting that a recipe's text describes. With no `artist`, the one that it names is loaded."""
    from painter.api.artists.library import load_artist

    pasted = read_recipe(text)
    if artist is None:
        if pasted.artist is None:
            raise PainterError("the recipe names no artist, so give one")
        artist = load_artist(pasted.artist, progress)
    check_photo(pasted, photo)
    return paint(with_edits_of(pasted, artist), pasted.recipe, photo=photo, progress=progress)


def check_photo(pasted: Pasted, photo: Photo) -> None:
    if pasted.photo and photo is None:
        raise PainterError("this recipe repaints a photo, which it does not hold; give that photo too")


def with_edits_of(source: Painting | Pasted, artist: Artist) -> Artist:
    """The artist with the palette and matrix that a painting was made with, as far as they still fit."""
    palette, chain = source.edited_palette, source.edited_chain
    if isinstance(source, Painting) and source.hand is None:
        palette, chain = _edits_seen_in(source, artist)
    if palette is not None and palette.names != artist.palette.names:
        palette = None
    if not artist.samples or (chain is not None and not set(chain.names) <= set(artist.palette.names)):
        chain = artist.edited_chain
    given, own = (palette, chain), (artist.edited_palette, artist.edited_chain)
    if all(map(_alike, PACKED.values(), given, own)):
        return artist
    return replace(artist, edited_palette=palette, edited_chain=chain, order=chain.order if chain else artist.order)


def _alike(packing: StoredFormat[Any], first: Any, second: Any) -> bool:
    return first is second or (None not in (first, second) and packing.pack(first) == packing.pack(second))


def _edits_seen_in(painting: Painting, artist: Artist) -> tuple[Palette | None, Chain | None]:
    """Release 0.1.0 did not store an artist's edits, but they show in the painting's own palette and chain."""
    if not set(painting.palette.names) <= set(artist.palette.names):
        return artist.edited_palette, artist.edited_chain
    rgb = artist.learned_palette.rgb.copy()
    rgb[artist.palette.indices(painting.palette.names)] = painting.palette.rgb
    palette = Palette(artist.palette.names, rgb) if (rgb != artist.learned_palette.rgb).any() else None
    return palette, None if painting.chain.fitted or painting.recipe.changes_matrix else painting.chain


def _plain(value: Any) -> Any:
    """As JSON holds it, without the fields that are at their defaults."""
    if is_dataclass(value):
        given = (field.name for field in fields(value) if getattr(value, field.name) != field.default)
        return {name: _plain(getattr(value, name)) for name in given}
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
    if unknown := sorted(set(value) - set(hints)):
        raise PainterError(f"the recipe has a setting that Painter does not know, {unknown[0]!r}")
    return kind(**{name: _built(hints[name], item) for name, item in value.items()})


def _written(value: Any) -> str:
    if isinstance(value, str) and _BARE.fullmatch(value):
        return value
    return json.dumps(value, separators=(",", ":"))


def _value_at(text: str, place: int) -> tuple[Any, int]:
    word = _WORD.match(text, place)
    assert word is not None
    try:
        value, end = json.JSONDecoder().raw_decode(text, place)
    except (ValueError, RecursionError) as error:
        if word[0].startswith(("[", "{", '"')):
            raise PainterError(f"the recipe is cut off or mistyped at {word[0][:40]!r}") from error
        return word[0], word.end()
    return (value, end) if end >= word.end() else (word[0], word.end())


def _unpacked(packing: StoredFormat[Any], text: Any) -> Any:
    try:
        return text and packing.unpack(io.BytesIO(base64.urlsafe_b64decode(text)), f"the recipe's {packing.noun}")
    except (ValueError, TypeError) as error:
        raise PainterError(f"the recipe's {packing.noun} is cut off or mistyped") from error
