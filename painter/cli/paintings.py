"""Commands that paint, print again and keep paintings."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from painter.api.exporting.export import FITS, Export
from painter.base.errors import PainterError
from painter.base.words import counted
from painter.cli import unused
from painter.cli.loading import artist_from, own_artist, report_chain
from painter.cli.options import (
    ARTIST_HELP,
    EXPORT,
    READING,
    RECIPE,
    ArtistName,
    AsJson,
    Matrix,
    grouped,
    numbers_in,
    repeated,
)
from painter.cli.terminal import note, print_table, progress_bar
from painter.export.formats import SUFFIXES
from painter.model.recipe import AUTO, Recipe, new_seed
from painter.model.sketch import Label
from painter.render import media
from painter.scenes import registry as layouts

if TYPE_CHECKING:
    from painter.api.exporting.export_summary import Saved
    from painter.model.painting import Painting
    from painter.readers.source import Picture

COMPOSE = "compose"
BORDERED = "the page has another shape, so the painting has a border. --fit crop or --fit compose fills the page."
CROPPED = "the page has another shape, so the painting is cropped. --crop-at moves that; --fit border keeps it all."
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help=f"Its extension picks the format: {SUFFIXES}.")]
Fit = Annotated[
    str | None,
    Option(
        "--fit",
        metavar="HOW",
        help="On a page of another shape: compose (paint's default), border or crop. "
        "render adds a border, or crops if there are panels, a margin or a bleed.",
    ),
]
Photo = Annotated[
    Path | None, Option("--photo", metavar="FILE|FOLDER", help="Repaint this photo, or each one in this folder.")
]
SETTINGS = RECIPE | {
    "with_things": repeated("with", "KIND", "Show this kind of thing, such as boat; repeatable."),
    "without_things": repeated("without", "KIND", "Leave out this kind of thing; repeatable."),
    "more": repeated("more", "COLOR", "More of this color, such as teal; repeatable."),
    "less": repeated("less", "COLOR", "Less of this color; repeatable."),
    "palette": Annotated[
        str | None, Option("--palette", metavar="COLOR,...|FILE", help="Paint in only these colors, or a file's.")
    ],
    "sketch": Annotated[Path | None, Option("--sketch", metavar="FILE", help="Compose from this rough sketch.")],
    "labels": repeated("label", "KIND=X,Y", "What the thing at this place in the sketch is, such as boat=0.5,0.7."),
    "photo_crop": Annotated[
        str | None, Option("--photo-crop", metavar="X0,Y0,X1,Y1", help="The part of the photo to paint, from 0 to 1.")
    ],
}


@grouped(settings=SETTINGS, page=EXPORT, reading=READING)
def paint(
    name: ArtistName,
    output: Output,
    *,
    settings: dict[str, Any],
    chosen: Annotated[
        list[str] | None, Option("--sample", metavar="SAMPLE", help="Paint from this sample; repeat it for more.")
    ] = None,
    text: Annotated[
        str | None, Option("--recipe", metavar="TEXT", help="Start from a copied recipe; other options change it.")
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
    from painter.api.artists.sample_names import places_of
    from painter.api.exporting.batch import batch_paths, paint_batch, paint_photos
    from painter.api.paintings.attribution import ParsedRecipe, as_painted, with_edits_of
    from painter.api.paintings.painting import with_files_read
    from painter.api.paintings.recipes import check_photo, read_recipe

    parsed = ParsedRecipe(Recipe(seed=new_seed())) if text is None else read_recipe(text)
    check_photo(parsed, photo)
    others = {"photo": photo, "sample": chosen, "matrix": matrix, "count": count}
    given = {*settings, *(name for name, value in others.items() if value)}
    if "photo_crop" in settings:
        settings["photo_crop"] = numbers_in("photo-crop", settings["photo_crop"])
    labels = [label.partition("=")[::2] for label in settings.pop("labels", ())]
    recipe = replace(parsed.recipe, **with_files_read(settings))
    export = export_of(page, fit, output, settings.get("medium", AUTO))
    if labels and not recipe.sketch:
        raise PainterError("--label names a thing in a sketch; give one with --sketch")
    if labels and recipe.sketch:
        named = tuple(Label(kind, numbers_in("label", place)) for kind, place in labels)
        recipe = replace(recipe, sketch=replace(recipe.sketch, labels=recipe.sketch.labels + named))
    unused.check_recipe(given, recipe, reading)
    if fit == COMPOSE:
        unused.refuse(given & {"aspect"}, "--fit compose takes the page's shape")
    compose = fit == COMPOSE or (fit is None and recipe.aspect is None)
    folder = photo is not None and photo.is_dir()
    batch_paths(output, recipe.seed, count, export, sheet, check=not folder)
    for load, choice in ((layouts.load, recipe.layout), (media.load_medium, recipe.medium)):
        if choice != AUTO:
            load(choice)  # a wrong name is refused before a folder is learned
    picture = None if folder else _photo(photo)
    artist = artist_from(name, reading, matrix)
    if text is not None and matrix is None:
        own = None if reading else as_painted(parsed, artist)
        if own is None and parsed.artist_fingerprint:
            note(f"The recipe is by another artist than this {artist.name}, so it gives another painting")
        artist = own or with_edits_of(parsed, artist)
    report_chain(artist)
    recipe = replace(recipe, samples=places_of(artist, chosen or []) or recipe.samples)
    unused.check_artist(given, recipe, artist)
    with progress_bar() as progress:
        shared: dict[str, Any] = {"compose": compose, "sheet": sheet, "progress": progress}
        if photo and folder:
            saved = paint_photos(artist, output, photo, recipe, export, count=count, skipped=note, **shared)
        else:
            saved = paint_batch(artist, output, count, recipe, export, photo=picture, **shared)
    _report_strokes(saved)
    report(saved, as_json)


@grouped(page=EXPORT)
def render(
    paintings: Annotated[
        list[Path],
        Argument(metavar="PAINTING.png...", help="PNGs that Painter wrote. Several add their names to the output's."),
    ],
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
    """Render saved paintings again, at any size. It needs no artist."""
    export = export_of(page, fit, output, medium)
    if fit != COMPOSE and (artist or photo):
        raise PainterError("--artist and --photo are only for --fit compose")
    from painter.api.exporting.export_summary import Saved
    from painter.api.exporting.sets import as_saved, at_own_size, set_paths
    from painter.api.paintings.artwork import open_painting

    saved = []
    for source, target in zip(paintings, set_paths(paintings, output, export), strict=True):
        artwork = open_painting(source)
        export = replace(export, transparent=as_saved(source, target, page, whole_page=False).transparent)
        if medium.lower() != AUTO:
            artwork = artwork.in_medium(medium)
        if fit == COMPOSE and not export.suits(artwork.aspect):
            saved += _compose_again(artwork, artist, photo, target, export)
            continue
        sized = at_own_size(export, source, artwork.aspect, target)
        with progress_bar() as progress:
            artwork.export(target, sized, progress)
        if fit is None and export.crop_at is None and not export.suits(artwork.aspect):
            note(f"{target}: {CROPPED if export.crops else BORDERED}")
        saved.append(Saved.of(artwork, target, sized))
    report(saved, as_json)


@grouped(page=EXPORT)
def favorites(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="Only these: a favorite's file name, or its start, as in ada-strip-7."),
    ] = None,
    add: Annotated[
        list[Path] | None, Option("--add", metavar="PAINTING.png", help="Keep this painting; repeat it for more.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Export them, with their names added to this one.")
    ] = None,
    *,
    page: dict[str, Any],
    fit: Annotated[str | None, Option("--fit", metavar="HOW", help="For another shape: border or crop.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the favorites, the latest first, or export them together."""
    if output is None and (any(page.values()) or fit):
        raise PainterError("to export favorites, name the file with -o")
    if fit == COMPOSE:
        raise PainterError("to compose favorites again, give their files to painter render")
    export = export_of(page, fit, output) if output else None
    from painter.api.exporting.export_summary import Saved
    from painter.api.paintings import favorites
    from painter.api.paintings.artwork import open_painting

    for path in add or []:
        favorites.keep(open_painting(path))
    listed = []
    for path in favorites.named(names) if names else favorites.favorites():
        try:
            listed.append(Saved.at(path))
        except PainterError as error:
            note(f"Skipped {error}")
    if output is not None:
        from painter.api.exporting.sets import export_set

        if not listed:
            raise PainterError("there are no favorites to export")
        with progress_bar() as progress:
            listed = export_set([each.path for each in listed], output, export, progress=progress)
    report(listed, as_json)


def _compose_again(
    painting: "Painting", artist: str | None, photo: Path | None, output: Path, export: Export
) -> "list[Saved]":
    from painter.api.exporting.batch import paint_batch
    from painter.api.paintings.spec import PaintingSpec
    from painter.model.scene import PHOTO

    if painting.layout == PHOTO and photo is None:
        raise PainterError("this painting was made from a photo; to compose it again, give that photo with --photo")
    if painting.layout != PHOTO and photo:
        raise PainterError("this painting was not made from a photo, so leave out --photo")
    picture, source = _photo(photo), own_artist(painting, artist, "--fit compose")
    # An earlier release may have stored settings that it ignored, which a spec lets go.
    recipe = PaintingSpec(source, replace(painting.recipe, medium=painting.medium), picture).recipe
    if not painting.artist_fingerprint:
        note("An earlier release made this painting, so its recipe now gives another picture. --fit crop keeps it.")
    with progress_bar() as progress:
        return paint_batch(source, output, None, recipe, export, photo=picture, progress=progress)


def export_of(page: dict[str, Any], fit: str | None, output: Path, medium: str = AUTO) -> Export:
    if fit not in (None, COMPOSE, *FITS):
        raise PainterError(f"fit must be {COMPOSE}, {' or '.join(FITS)}, not {fit!r}")
    if fit == COMPOSE:
        unused.refuse(page.keys() & {"crop_at"}, "a painting that is composed again fills the page")
    export = Export(**page, fit=next((known for known in FITS if known == fit), None))
    unused.check_page([*page, *["fit"] * bool(fit)], export, output, medium)
    return export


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


def report(saved: "list[Saved]", as_json: bool) -> None:
    files = [(str(path), each) for each in saved for path in each.paths]
    if as_json:
        rows = [{"file": file, "size": s.size, "strokes": s.strokes, "recipe": s.recipe} for file, s in files]
        print(json.dumps(rows, indent=2))
        return
    print_table([(file, _described(each)) for file, each in files])


def _described(saved: "Saved") -> str:
    recipe, chosen = saved.recipe, saved.recipe["chosen"]
    made = f"{recipe['artist']}, seed {recipe['seed']}, {chosen['layout']} in {chosen['medium']}"
    return f"{made}, {counted(saved.strokes, 'stroke')}, {saved.size[0]}x{saved.size[1]}"
