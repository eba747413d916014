"""Commands that make paintings, and print, keep or change saved ones."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from painter.api.exporting.export import FITS, Export
from painter.base.errors import PainterError, require
from painter.base.words import counted
from painter.cli import unused
from painter.cli.loading import artist_from, own_artist, place_of, report_chain
from painter.cli.options import (
    ARTIST_HELP,
    ArtistName,
    Matrix,
    Output,
    PageOptions,
    ReadingOptions,
    numbers_in,
    options_for,
)
from painter.cli.parsing import Option
from painter.cli.terminal import Result, note, progress_bar
from painter.model.edit import RECOLOR, REROLL, Edit
from painter.model.recipe import AUTO, Recipe, new_seed
from painter.model.sketch import Label
from painter.render import media

if TYPE_CHECKING:
    from painter.api.paintings.artwork import Artwork, Saved

COMPOSE = "compose"
BORDERED = "the page has another shape, so the painting has a border. render --fit crop or --fit compose fills it."
CROPPED = "the page has another shape, so the painting is cropped. --crop-at moves that; render --fit border keeps all."
FIT_HELP = (
    "On a page of another shape: compose (paint's default), border or crop. "
    "render adds a border, or crops if there are panels, a margin or a bleed."
)
Fit = Annotated[str | None, Option("--fit HOW", FIT_HELP)]
SETTINGS = options_for(Recipe) | {
    "with_things": Option("--with KIND", "Show this kind of thing, such as boat; repeatable.", list[str]),
    "without_things": Option("--without KIND", "Leave out this kind of thing; repeatable.", list[str]),
    "more": Option("--more COLOR", "More of this color, such as teal; repeatable.", list[str]),
    "less": Option("--less COLOR", "Less of this color; repeatable.", list[str]),
    "palette": Option("--palette COLOR,...|FILE", "Paint in only these colors, or a file's."),
    "sketch": Option("--sketch FILE", "Compose from this rough sketch.", Path),
    "labels": Option("--label KIND=X,Y", "What is at this place in the sketch, such as boat=0.5,0.7.", list[str]),
    "photo_crop": Option("--photo-crop X0,Y0,X1,Y1", "The part of the photo to paint, from 0 to 1."),
}
SavedPainting = Annotated[Path, Option("PAINTING.png", "A PNG that Painter wrote.")]
EDITS = [
    Option("--remove ID", "Take a thing out."),
    Option("--reroll ID", "Draw a thing anew. This needs the artist."),
    Option("--move ID DX,DY", "Move a thing by these shares of the width and height."),
    Option("--resize ID SCALE", "Make a thing this many times as large, about its foot."),
    Option("--recolor ID COLOR", "Give a thing a color: a name or a hex code."),
    Option("--strength X", "How far the --recolor before it goes, from 0 to 1."),
    Option("--add KIND X,Y", "Add a thing, with the middle of its base there. auto finds a place."),
    Option("--copy ID DX,DY", "Copy a thing, this far from where it is."),
    Option("--flip ID", "Mirror a thing, left to right; all mirrors the whole painting."),
    Option("--behind ID OTHER", "Send a thing behind another."),
    Option("--erase X0,Y0,X1,Y1", "Take out what is in an area."),
    Option("--repaint X0,Y0,X1,Y1", "Paint an area again, in shares of the width and height."),
]


def paint(
    name: ArtistName,
    output: Output,
    settings: Annotated[dict[str, Any], SETTINGS],
    chosen: Annotated[list[str], Option("--sample SAMPLE", "Paint from this sample; repeatable.", default=[])],
    text: Annotated[str | None, Option("--recipe TEXT", "Start from a copied recipe; other options change it.")],
    photo: Annotated[Path | None, Option("--photo FILE|FOLDER", "Repaint this photo, or each one in this folder.")],
    matrix: Matrix,
    count: Annotated[int | None, Option("--count N", "Paint N, with the seeds from --seed up.")],
    sheet: Annotated[Path | None, Option("--sheet FILE", "Also write a contact sheet.")],
    page: PageOptions,
    fit: Fit,
    reading: ReadingOptions,
) -> Result:
    """Paint a new painting, or a batch of them."""
    from painter.api.exporting.batch import PHOTO_EDITED, batch_paths, paint_batch
    from painter.api.paintings.attribution import ParsedRecipe, as_painted, with_edits_of
    from painter.api.paintings.painting import picture_of, with_files_read
    from painter.api.paintings.recipes import check_photo, read_recipe
    from painter.compose.sources import check_settings

    parsed = ParsedRecipe(Recipe(seed=new_seed())) if text is None else read_recipe(text)
    check_photo(parsed, photo)
    others = {"photo": photo, "sample": chosen, "matrix": matrix, "count": count}
    given = {*settings, *(name for name, value in others.items() if value)}
    export = export_of(page, fit, output, settings.get("medium", AUTO))
    recipe = _with_settings(parsed.recipe, with_files_read(settings))
    require(not (photo and recipe.edits and given & {"aspect", "photo_crop"}), PHOTO_EDITED)
    unused.check_recipe(given, recipe, reading)
    if fit == COMPOSE:
        unused.refuse(given & {"aspect"}, "--fit compose takes the page's shape")
    compose = fit == COMPOSE or (fit is None and recipe.aspect is None)
    if not (folder := photo if photo and photo.is_dir() else None):
        batch_paths(output, recipe.seed, count, export, sheet)
    check_settings(recipe, bool(photo))  # before a folder is learned
    picture = None if folder else picture_of(photo)
    artist = artist_from(name, reading, matrix)
    if text is not None and matrix is None:
        own = as_painted(parsed, artist)
        if own is None and parsed.artist_fingerprint:
            note(f"The recipe is by another artist than this {artist.name}, so it gives another painting")
        artist = own if own and not reading else with_edits_of(parsed, artist)
    report_chain(artist)
    recipe = replace(recipe, samples=tuple(place_of(artist, word) for word in chosen) or recipe.samples)
    unused.check_artist(given, recipe, artist)
    with progress_bar() as progress:
        saved = paint_batch(
            artist,
            output,
            count,
            recipe,
            export,
            photo=picture,
            folder=folder,
            compose=compose,
            sheet=sheet,
            skipped=note,
            progress=progress,
        )
    for each in saved:
        if recipe.strokes not in (None, each.strokes):
            note(
                f"{each.path} has {counted(each.strokes, 'stroke')}, not {recipe.strokes:,}: that is the nearest that "
                "this chain's whole walks from START to END add up to. A lower --order, or --no-tokens, allows more "
                "lengths."
            )
    return report(saved)


def _with_settings(recipe: Recipe, settings: dict[str, Any]) -> Recipe:
    if "photo_crop" in settings:
        settings["photo_crop"] = numbers_in("photo-crop", settings["photo_crop"])
    labels = [label.partition("=") for label in settings.pop("labels", ())]
    recipe = replace(recipe, **settings)
    if not recipe.sketch:
        require(not labels, "--label names a thing in a sketch; give one with --sketch")
        return recipe
    named = tuple(Label(kind, numbers_in("label", place)) for kind, _, place in labels)
    return replace(recipe, sketch=replace(recipe.sketch, labels=recipe.sketch.labels + named))


def render(
    paintings: Annotated[
        list[Path], Option("PAINTING.png...", "PNGs that Painter wrote. Several add their names to the output's.")
    ],
    output: Output,
    medium: Annotated[str, Option("--medium NAME", f"{', '.join(media.MEDIA)}; its own if unset.", default=AUTO)],
    page: PageOptions,
    fit: Fit,
    artist: Annotated[str | None, Option("--artist ARTIST", f"For --fit compose. {ARTIST_HELP}")],
    photo: Annotated[Path | None, Option("--photo FILE", "For --fit compose: its photo.")],
) -> Result:
    """Render saved paintings again, at any size. It needs no artist."""
    export = export_of(page, fit, output, medium)
    require(fit == COMPOSE or not (artist or photo), "--artist and --photo are only for --fit compose")
    from painter.api.exporting.batch import as_saved, set_paths
    from painter.api.paintings.artwork import open_painting

    saved = []
    for source, target in zip(paintings, set_paths(paintings, output, export), strict=True):
        artwork = open_painting(source)
        export = replace(export, transparent=as_saved(source, target, page, whole_page=False).transparent)
        if medium.lower() != AUTO:
            artwork = artwork.in_medium(medium)
        if fit == COMPOSE and not export.suits(artwork.aspect):
            saved += _compose_again(artwork, artist, photo, target, export)
        else:
            unused.mention(["artist"] * bool(artist) + ["photo"] * bool(photo), f"{source} has the page's shape")
            saved.append(_exported(artwork, source, target, export, fit))
    return report(saved)


def _exported(artwork: "Artwork", source: Path, target: Path, export: Export, fit: Fit = None) -> "Saved":
    from painter.api.exporting.batch import at_own_size

    if not (fit or export.crop_at or export.suits(artwork.aspect)):
        note(f"{target}: {CROPPED if export.crops else BORDERED}")
    with progress_bar() as progress:
        return artwork.export(target, at_own_size(export, source, artwork.aspect, target), progress)


def favorites(
    names: Annotated[list[str], Option("[NAME]...", "Only these: a file's name, or its start, as in ada-strip-7.")],
    add: Annotated[list[Path], Option("--add PAINTING.png", "Keep this painting; repeatable.", default=[])],
    output: Annotated[Path | None, Option("-o --output FILE", "Export them, with their names added to this one.")],
    page: PageOptions,
    fit: Annotated[str | None, Option("--fit HOW", "For another shape: border or crop.")],
) -> Result:
    """List the favorites, the latest first, or export them together."""
    require(output or not (any(page.values()) or fit), "to export favorites, name the file with -o")
    require(fit != COMPOSE, "to compose favorites again, give their files to painter render")
    export = export_of(page, fit, output) if output else None
    from painter.api.paintings import favorites
    from painter.api.paintings.artwork import open_painting

    for path in add:
        favorites.keep(open_painting(path))
    listed = []
    for path in favorites.named(names) if names else favorites.favorites():
        try:
            listed.append(favorites.summary(path))
        except PainterError as error:
            note(f"Skipped {error}")
    if output is not None:
        from painter.api.exporting.batch import export_set

        require(listed, "there are no favorites to export")
        with progress_bar() as progress:
            listed = export_set([each.path for each in listed], output, export, progress=progress)
    return report(listed)


def _compose_again(
    painting: "Artwork", artist: str | None, photo: Path | None, output: Path, export: Export
) -> "list[Saved]":
    from painter.api.exporting.batch import paint_batch
    from painter.api.paintings.painting import picture_of
    from painter.api.paintings.spec import PaintingSpec
    from painter.model.scene import PHOTO

    advice = "not made from a photo, so leave out --photo" if photo else "made from a photo; give that with --photo"
    require(bool(photo) == (painting.layout == PHOTO), f"this painting was {advice}")
    picture, source = picture_of(photo), own_artist(painting, artist, "--fit compose")
    # An earlier release may have stored settings that it ignored, which a spec lets go.
    recipe = PaintingSpec(source, replace(painting.recipe, medium=painting.medium), picture).recipe
    if not painting.artist_fingerprint:
        note("An earlier release made this painting, so its recipe now gives another picture. --fit crop keeps it.")
    with progress_bar() as progress:
        return paint_batch(source, output, None, recipe, export, photo=picture, progress=progress)


def export_of(page: dict[str, Any], fit: Any, output: Path, medium: str = AUTO) -> Export:
    require(fit in (None, COMPOSE, *FITS), f"fit must be {COMPOSE}, {' or '.join(FITS)}, not {fit!r}")
    if fit == COMPOSE:
        unused.refuse(page.keys() & {"crop_at"}, "a painting that is composed again fills the page")
    export = Export(**page, fit=None if fit == COMPOSE else fit)
    unused.check_page([*page, *["fit"] * bool(fit)], export, output, medium)
    return export


def report(saved: "list[Saved]") -> Result:
    facts, rows = [], []
    for each in saved:
        recipe, chosen, (width, height) = each.recipe, each.recipe["chosen"], each.size
        made = f"{recipe['artist']}, seed {recipe['seed']}, {chosen['layout']} in {chosen['medium']}"
        for path in each.paths:
            facts.append({"file": path, "size": each.size, "strokes": each.strokes, "recipe": recipe})
            rows.append((path, f"{made}, {counted(each.strokes, 'stroke')}, {width}x{height}"))
    return facts, rows


def things(painting: SavedPainting) -> Result:
    """List the things in a painting, back to front, with the ids that edit takes."""
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    listed = directing.things(open_painting(painting))
    rows = [(each.id, each.color, ",".join(f"{edge:.2f}" for edge in each.box)) for each in listed]
    if not listed:
        note(f"{painting} has no separate things. painter edit --repaint paints any area of it again.")
    return list(map(asdict, listed)), rows


def recipe(painting: SavedPainting) -> None:
    """Print a painting's recipe, which paint --recipe takes."""
    from painter.api.paintings.artwork import open_painting
    from painter.api.paintings.recipes import recipe_text

    print(recipe_text(open_painting(painting)))


def edit(
    painting: SavedPainting,
    output: Output,
    edits: Annotated[list[tuple[str, ...]], EDITS],
    artist: Annotated[str | None, Option("--artist ARTIST", f"For --reroll. {ARTIST_HELP}")],
    page: PageOptions,
) -> Result:
    """Change a saved painting, and leave the rest of it as it is. Edits are made in the order given."""
    require(wanted := _edits(edits), f"name an edit: {', '.join(option.flags[0] for option in EDITS)}")
    from painter.api.exporting.batch import as_saved
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    artwork = open_painting(painting)
    unused.check_page(page, export := as_saved(painting, output, page), output)
    export.check(output)
    rerolls = any(each.action == REROLL for each in wanted)
    if artist and not rerolls:
        unused.mention(["artist"], "only --reroll needs one")
    source = own_artist(artwork, artist, "--reroll") if rerolls and artwork.has_things else None
    try:
        artwork = directing.edit(artwork, *wanted, artist=source)
    except PainterError as error:
        raise PainterError(f"{painting}: {error}") from error
    return report([_exported(artwork, painting, output, export)])


def _edits(given: list[tuple[str, ...]]) -> list[Edit]:
    edits: list[Edit] = []
    for option, *words in given:
        match option:
            case "add" if words[1].lower() == "auto":
                edit = Edit.add(words[0])
            case "move" | "copy" | "add":
                edit = Edit(option, words[0], numbers_in(option, words[1]))
            case "resize":
                edit = Edit.move(words[0], scale=numbers_in(option, words[1], ";")[0])
            case "repaint" | "erase":
                edit = Edit(option, box=numbers_in(option, *words))
            case "strength":
                follows = edits and edits[-1].action == RECOLOR
                require(follows, "--strength goes right after the --recolor that it weakens")
                edit = replace(edits.pop(), strength=numbers_in(option, words[0], ";")[0])
            case _:
                edit = getattr(Edit, option)(*words)
        edits.append(edit)
    return edits
