"""Commands that look into a saved painting and change it."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from painter.base.errors import PainterError, require
from painter.cli import unused
from painter.cli.loading import own_artist
from painter.cli.options import ARTIST_HELP, AsJson, Output, PageOptions, numbers_in
from painter.cli.paintings import report
from painter.cli.parsing import Option
from painter.cli.terminal import note, print_result, progress_bar
from painter.model.edit import RECOLOR, REROLL, Edit

Saved = Annotated[Path, Option("PAINTING.png", "A PNG that Painter wrote.")]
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


def things(painting: Saved, as_json: AsJson) -> None:
    """List the things in a painting, back to front, with the ids that edit takes."""
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    listed = directing.things(open_painting(painting))
    rows = [(each.id, each.color, ",".join(f"{edge:.2f}" for edge in each.box)) for each in listed]
    print_result(as_json, list(map(asdict, listed)), rows)
    if not listed:
        note(f"{painting} has no separate things. painter edit --repaint paints any area of it again.")


def recipe(painting: Saved) -> None:
    """Print a painting's recipe, which paint --recipe takes."""
    from painter.api.paintings.artwork import open_painting
    from painter.api.paintings.recipes import recipe_text

    print(recipe_text(open_painting(painting)))


def edit(
    painting: Saved,
    output: Output,
    edits: Annotated[list[tuple[str, ...]], EDITS],
    artist: Annotated[str | None, Option("--artist ARTIST", f"For --reroll. {ARTIST_HELP}")],
    page: PageOptions,
    as_json: AsJson,
) -> None:
    """Change a saved painting, and leave the rest of it as it is. Edits are made in the order given."""
    require(wanted := _edits(edits), f"name an edit: {', '.join(option.flags[0] for option in EDITS)}")
    from painter.api.exporting.sets import as_saved, at_own_size
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    artwork = open_painting(painting)
    unused.check_page(page, export := as_saved(painting, output, page), output)
    export = at_own_size(export, painting, artwork.aspect, output)
    export.check(output)
    rerolls = any(each.action == REROLL for each in wanted)
    if artist and not rerolls:
        unused.mention(["artist"], "only --reroll needs one")
    source = own_artist(artwork, artist, "--reroll") if rerolls and artwork.has_things else None
    try:
        artwork = directing.edit(artwork, *wanted, artist=source)
    except PainterError as error:
        raise PainterError(f"{painting}: {error}") from error
    with progress_bar() as progress:
        saved = artwork.export(output, export, progress)
    report([saved], as_json)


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
