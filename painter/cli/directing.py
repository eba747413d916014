"""Commands that look into a saved painting and change it."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from painter.base.errors import PainterError
from painter.cli import unused
from painter.cli.inputs import InputSafeCommand
from painter.cli.loading import own_artist
from painter.cli.options import ARTIST_HELP, EXPORT, AsJson, grouped, numbers_in, repeated
from painter.cli.paintings import Output, report
from painter.cli.terminal import note, print_table, progress_bar
from painter.model.edit import RECOLOR, REROLL, Edit

Saved = Annotated[Path, Argument(metavar="PAINTING.png", help="A PNG that Painter wrote.", show_default=False)]
PAIRED = ("move", "resize", "recolor", "add", "copy", "behind")  # these options take two values


def things(painting: Saved, as_json: AsJson = False) -> None:
    """List the things in a painting, back to front, with the ids that edit takes."""
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    listed = directing.things(open_painting(painting))
    if as_json:
        print(json.dumps([asdict(thing) for thing in listed], indent=2))
    elif listed:
        print_table([(each.id, each.color, ",".join(f"{edge:.2f}" for edge in each.box)) for each in listed])
    else:
        note(f"{painting} has no separate things. painter edit --repaint paints any area of it again.")


def recipe(painting: Saved) -> None:
    """Print a painting's recipe, which paint --recipe takes."""
    from painter.api.paintings.artwork import open_painting
    from painter.api.paintings.recipes import recipe_text

    print(recipe_text(open_painting(painting)))


class EditCommand(InputSafeCommand):
    """Typer can neither repeat an option of two values, nor tell the order of different options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for option in self.params:
            if option.name in PAIRED:
                option.nargs = 2
        given, _, order = self.make_parser(ctx).parse_args(list(args))
        values = {name: list(given.get(name) or ()) for name in EDIT_OPTIONS}
        ctx.meta["edits"] = [(each.name, values[each.name].pop(0)) for each in order if each.name in EDIT_OPTIONS]
        return super().parse_args(ctx, args)


EDIT_OPTIONS = {
    "remove": repeated("remove", "ID", "Take a thing out."),
    "reroll": repeated("reroll", "ID", "Draw a thing anew. This needs the artist."),
    "move": repeated("move", "ID DX,DY", "Move a thing by these shares of the width and height."),
    "resize": repeated("resize", "ID SCALE", "Make a thing this many times as large, about its foot."),
    "recolor": repeated("recolor", "ID COLOR", "Give a thing a color: a name or a hex code."),
    "strength": repeated("strength", "X", "How far the --recolor before it goes, from 0 to 1."),
    "add": repeated("add", "KIND X,Y", "Add a thing, with the middle of its base there. auto finds a place."),
    "copy": repeated("copy", "ID DX,DY", "Copy a thing, this far from where it is."),
    "flip": repeated("flip", "ID", "Mirror a thing, left to right; all mirrors the whole painting."),
    "behind": repeated("behind", "ID OTHER", "Send a thing behind another."),
    "erase": repeated("erase", "X0,Y0,X1,Y1", "Take out what is in an area."),
    "repaint": repeated("repaint", "X0,Y0,X1,Y1", "Paint an area again, in shares of the width and height."),
}


@grouped(edits=EDIT_OPTIONS, page=EXPORT)
def edit(
    context: Context,
    painting: Saved,
    output: Output,
    *,
    edits: dict[str, Any],
    artist: Annotated[str | None, Option("--artist", metavar="ARTIST", help=f"For --reroll. {ARTIST_HELP}")] = None,
    page: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Change a saved painting, and leave the rest of it as it is. Edits are made in the order given."""
    if not edits:
        raise PainterError(f"name an edit: {', '.join(f'--{name}' for name in EDIT_OPTIONS)}")
    wanted = _edits(context.meta["edits"])
    from painter.api.exporting import export_summary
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
        artwork.export(output, export, progress)
    report([export_summary.Saved.of(artwork, output, export)], as_json)


def _edits(given: list[tuple[str, Any]]) -> list[Edit]:
    edits: list[Edit] = []
    for option, value in given:
        match option:
            case "move" | "copy" | "add":
                anywhere = option == "add" and value[1].lower() == "auto"
                edit = Edit(option, value[0], () if anywhere else numbers_in(option, value[1]))
            case "resize":
                edit = Edit.move(value[0], scale=numbers_in(option, value[1], ";")[0])
            case "recolor" | "behind":
                edit = getattr(Edit, option)(*value)
            case "repaint" | "erase":
                edit = Edit(option, box=numbers_in(option, value))
            case "strength" if edits and edits[-1].action == RECOLOR:
                edit = replace(edits.pop(), strength=numbers_in(option, value, ";")[0])
            case "strength":
                raise PainterError("--strength goes right after the --recolor that it weakens")
            case _:
                edit = Edit(option, value)
        edits.append(edit)
    return edits
