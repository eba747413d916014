"""Commands that paint, print again and keep paintings."""

import json
import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from painter.api.export import FITS, FORMATS, Export, same_shape
from painter.base.errors import PainterError
from painter.cli.artists import places_of
from painter.cli.loading import artist_from, report_chain
from painter.cli.options import ARTIST_HELP, EXPORT, READING, RECIPE, ArtistName, AsJson, Matrix, grouped
from painter.cli.terminal import counted, note, print_table, progress_bar
from painter.model.recipe import AUTO, Recipe
from painter.render import media
from painter.scenes import registry as layouts

if TYPE_CHECKING:
    from painter.api.export_summary import Saved
    from painter.model.painting import Painting
    from painter.readers.source import Picture

COMPOSE = "compose"
SUFFIXES = ", ".join(known.suffixes[0] for known in FORMATS)
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help=f"Its extension picks the format: {SUFFIXES}.")]
Fit = Annotated[
    str | None,
    Option(
        "--fit",
        metavar="HOW",
        help="On a page of another shape: compose again (paint's default), add a border (render's), or crop.",
    ),
]
Photo = Annotated[Path | None, Option("--photo", metavar="FILE", help="Repaint this photo, in place of a layout.")]


@grouped(settings=RECIPE, page=EXPORT, reading=READING)
def paint(
    name: ArtistName,
    output: Output,
    *,
    settings: dict[str, Any],
    chosen: Annotated[
        list[str] | None, Option("--sample", metavar="SAMPLE", help="Paint from this sample; repeat it for more.")
    ] = None,
    photo: Photo = None,
    matrix: Matrix = None,
    count: Annotated[int | None, Option("--count", metavar="N", help="Paint N, with the seeds from --seed up.")] = None,
    sheet: Annotated[Path | None, Option("--sheet", metavar="FILE", help="Also write a contact sheet.")] = None,
    page: dict[str, Any],
    fit: Fit = None,
    reading: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Paint a new painting, or a batch of them."""
    from painter.api.batch import batch_paths, paint_batch
    from painter.api.painting import NEW_SEEDS

    settings.setdefault("seed", secrets.randbelow(NEW_SEEDS))
    recipe, export = Recipe(**settings), _export(page, fit)
    compose = fit == COMPOSE or (fit is None and recipe.aspect is None)
    batch_paths(output, recipe.seed, count, export, sheet)
    for load, choice in ((layouts.load, recipe.layout), (media.load_medium, recipe.medium)):
        if choice != AUTO:
            load(choice)  # a wrong name is refused before a folder is learned
    picture = _photo(photo)
    artist = artist_from(name, reading, matrix)
    report_chain(artist)
    recipe = replace(recipe, samples=places_of(artist, chosen or []))
    with progress_bar() as progress:
        saved = paint_batch(
            artist, output, count, recipe, export, photo=picture, compose=compose, sheet=sheet, progress=progress
        )
    _report_strokes(saved)
    _report(saved, as_json)


@grouped(page=EXPORT)
def render(
    painting: Annotated[Path, Argument(metavar="PAINTING.png", help="A PNG that Painter wrote.")],
    output: Output,
    medium: Annotated[
        str, Option("--medium", metavar="NAME", help=f"{', '.join(media.MEDIA)}; its own if unset.")
    ] = AUTO,
    *,
    page: dict[str, Any],
    fit: Fit = None,
    artist: Annotated[
        str | None, Option("--artist", metavar="ARTIST", help=f"For --fit compose. {ARTIST_HELP}")
    ] = None,
    photo: Annotated[Path | None, Option("--photo", metavar="FILE", help="For --fit compose: its photo.")] = None,
    as_json: AsJson = False,
) -> None:
    """Render a saved painting again, at any size. It needs no artist."""
    export = _export(page, fit)
    animated = export.check(output).animated
    from painter.api.artwork import open_painting
    from painter.api.export_summary import Saved
    from painter.store.document import read_size

    artwork = open_painting(painting)
    if medium.lower() != AUTO:
        artwork = artwork.in_medium(medium)
    asked = export.pixels(artwork.aspect)
    if asked is None and not animated and same_shape(own := read_size(painting), artwork.aspect):
        export = replace(export, size=own)
    misfit = asked is not None and not same_shape(asked, artwork.aspect)
    if misfit and fit == COMPOSE:
        _report(_compose_again(artwork, artist or artwork.artist, photo, output, export), as_json)
        return
    with progress_bar() as progress:
        artwork.export(output, export, progress)
    if misfit and fit is None:
        note("The page has another shape, so the painting has a border. --fit crop or --fit compose fills the page.")
    _report([Saved.of(artwork, output, export)], as_json)


def favorites(
    add: Annotated[
        list[Path] | None, Option("--add", metavar="PAINTING.png", help="Keep this painting; repeat it for more.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the favorites, the latest first."""
    from painter.api import favorites
    from painter.api.artwork import open_painting
    from painter.api.export_summary import Saved

    for path in add or []:
        favorites.keep(open_painting(path))
    listed = []
    for path in favorites.favorites():
        try:
            listed.append(Saved.at(path))
        except PainterError as error:
            note(f"Skipped {error}")
    _report(listed, as_json)


def _compose_again(
    painting: "Painting", artist: str, photo: Path | None, output: Path, export: Export
) -> "list[Saved]":
    from painter.api.batch import paint_batch
    from painter.scenes.photo import PHOTO

    if painting.layout == PHOTO and photo is None:
        raise PainterError("this painting was made from a photo; to compose it again, give that photo with --photo")
    picture = _photo(photo)
    try:
        source = artist_from(artist, {})
    except PainterError as error:
        raise PainterError(f"--fit compose needs the artist, which --artist can name: {error}") from error
    recipe = replace(painting.recipe, medium=painting.medium)
    with progress_bar() as progress:
        return paint_batch(source, output, None, recipe, export, photo=picture, progress=progress)


def _export(page: dict[str, Any], fit: str | None) -> Export:
    if fit not in (None, COMPOSE, *FITS):
        raise PainterError(f"fit must be {COMPOSE}, {' or '.join(FITS)}, not {fit!r}")
    return Export(**page, fit="crop" if fit == "crop" else "border")


def _photo(path: Path | None) -> "Picture | None":
    if path is None:
        return None
    from painter.readers.pictures.decoding import read_picture

    return read_picture(path, trim=False)


def _report_strokes(saved: "list[Saved]") -> None:
    for each in saved:
        if (asked := each.recipe["strokes"]) not in (None, each.strokes):
            note(
                f"{each.path} has {counted(each.strokes, 'stroke')}, not {asked:,}: that is the nearest that this "
                "chain's whole walks from START to END add up to. A lower --order, or --no-tokens, allows more lengths."
            )


def _report(saved: "list[Saved]", as_json: bool) -> None:
    if as_json:
        rows = [{"file": str(s.path), "size": s.size, "strokes": s.strokes, "recipe": s.recipe} for s in saved]
        print(json.dumps(rows, indent=2))
        return
    print_table([(str(each.path), _described(each)) for each in saved])


def _described(saved: "Saved") -> str:
    recipe, chosen = saved.recipe, saved.recipe["chosen"]
    made = f"{recipe['artist']}, seed {recipe['seed']}, {chosen['layout']} in {chosen['medium']}"
    return f"{made}, {counted(saved.strokes, 'stroke')}, {saved.size[0]}x{saved.size[1]}"
