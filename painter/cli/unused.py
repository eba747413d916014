"""No option is ignored in silence.

One that the rest of the call cancels is refused. One that only this artist or this format has no use for gets a note,
so that a script can give the same options to many.
"""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from painter.api.exporting.export import Export
from painter.base.errors import PainterError
from painter.cli.terminal import note
from painter.export.formats import format_of
from painter.model.recipe import AUTO, Recipe
from painter.scenes.registry import PATHS

if TYPE_CHECKING:
    from painter.model.artist import Artist

FOR_PICTURES_TOO = ("colors", "order", "tokens")  # the other reading options are for text


def refuse(options: Iterable[str], reason: str) -> None:
    for name in options:
        raise PainterError(f"--{name.replace('_', '-')} would do nothing: {reason}")


def mention(options: Iterable[str], reason: str) -> None:
    for name in options:
        note(f"--{name.replace('_', '-')} changes nothing: {reason}")


def check_reading(reading: dict[str, Any], *read: "Artist") -> None:
    if not any(artist.accounts for artist in read):
        refuse((name for name in reading if name not in FOR_PICTURES_TOO), "it is for text files, and none is read")


def check_page(given: Collection[str], export: Export, output: Path, medium: str = AUTO) -> None:
    wanted = format_of(output)
    if export.pixels(1.0) is None:
        refuse({"fit", "crop_at"} & {*given}, "the page takes the painting's shape; give --size WxH or --paper")
    if not (wanted.has_inches or export.paper or export.margin or export.bleed):
        mention({"dpi"} & {*given}, f"{wanted.name} has no size on paper")
    if wanted.medium and medium.lower() not in (AUTO, wanted.medium):
        mention(["medium"], f"{wanted.name} always looks {wanted.medium}")


def check_recipe(given: set[str], recipe: Recipe, reading: dict[str, Any]) -> None:
    if "photo" not in given:
        refuse(given & {"photo_crop", "photo_colors"}, "there is no photo; give one with --photo")
    if "sample" in given or recipe.samples:
        refuse(given & {"mood"}, "--sample chooses the samples to paint from")
    if recipe.strokes:
        refuse(given & {"detail"}, "--strokes sets the number of strokes")
    if recipe.layout in PATHS:
        asked = {"brush_seed", *(name for name in ("style", "looseness") if getattr(recipe, name))}
        refuse(given & asked, f"the layout {recipe.layout} has no scene to brush")
    if None not in (recipe.composition_seed, recipe.color_seed, recipe.brush_seed):
        refuse(given & {"count", "seed"}, "the composition, the colors and the brushwork are all kept")
    from_photo = "photo" in given and recipe.photo_colors != 0
    mixed = recipe.asks_for_colors or recipe.sketch or from_photo or "matrix" in given
    if reading.get("order", "1") not in ("1", AUTO) and (mixed or recipe.stickiness or recipe.start):
        refuse(
            ["order"],
            "a matrix remembers only one step once it is given, made sticky, opened with a color, or mixed for other "
            "colors, a sketch or a photo's colors",
        )


def check_artist(given: set[str], recipe: Recipe, artist: "Artist") -> None:
    from painter.compose.mood import choose_mood
    from painter.compose.sources import source_for

    if "mood" in given and recipe.mood.isdigit() and not choose_mood(artist, recipe, None).places:
        mention(["mood"], f"{artist.name} always paints from all its samples")
    styled = given & {"style"} if recipe.style else set()
    if not any(sample.features for sample in artist.samples):
        mention(styled, f"{artist.name} has no pictures to take a manner from")
        if "photo" not in given and source_for(artist, recipe).path:
            mention(given & {"brush_seed", "looseness"}, "this seed's layout has no scene to brush")
    elif styled and "photo" not in given:
        source = source_for(artist, recipe)
        if source.style(recipe).for_scene(source.scene).keeps_line:
            mention(["style"], "prints, drawings and flat art keep their exact line")
