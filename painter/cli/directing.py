"""Commands that look into a saved painting and change it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from painter.base.errors import PainterError
from painter.cli.inputs import InputSafeCommand
from painter.cli.loading import own_artist
from painter.cli.options import ARTIST_HELP, EXPORT, AsJson, grouped, numbers_in, repeated
from painter.cli.paintings import Output, report
from painter.cli.terminal import note, print_table, progress_bar
from painter.model.edit import REROLL, Edit

Saved = Annotated[Path, Argument(metavar="PAINTING.png", help="A PNG that Painter wrote.", show_default=False)]
PAIRED = ("move", "resize", "recolor")  # these options take an id and a value
EDITS = ("remove", "reroll", *PAIRED, "repaint")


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
        values = {name: list(given.get(name) or ()) for name in EDITS}
        ctx.meta["edits"] = [(each.name, values[each.name].pop(0)) for each in order if each.name in EDITS]
        return super().parse_args(ctx, args)


EDIT_OPTIONS = {
    "remove": repeated("remove", "ID", "Take a thing out."),
    "reroll": repeated("reroll", "ID", "Draw a thing anew. This needs the artist."),
    "move": repeated("move", "ID DX,DY", "Move a thing by these shares of the width and height."),
    "resize": repeated("resize", "ID SCALE", "Make a thing this many times as large, about its foot."),
    "recolor": repeated("recolor", "ID COLOR", "Give a thing a color: a name or a hex code."),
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
        raise PainterError(f"name an edit: {', '.join(f'--{name}' for name in EDITS)}")
    wanted = [_edit(*given) for given in context.meta["edits"]]
    from painter.api.exporting import export_summary
    from painter.api.exporting.sets import as_saved, at_own_size
    from painter.api.paintings import directing
    from painter.api.paintings.artwork import open_painting

    artwork = open_painting(painting)
    export = at_own_size(as_saved(painting, output, page), painting, artwork.aspect, output)
    export.check(output)
    needed = artist or (artwork.has_things and any(each.action == REROLL for each in wanted))
    source = own_artist(artwork, artist, "--reroll") if needed else None
    try:
        artwork = directing.edit(artwork, *wanted, artist=source)
    except PainterError as error:
        raise PainterError(f"{painting}: {error}") from error
    with progress_bar() as progress:
        artwork.export(output, export, progress)
    report([export_summary.Saved.of(artwork, output, export)], as_json)


def _edit(option: str, given: Any) -> Edit:
    match option:
        case "move":
            return Edit(option, given[0], numbers_in(option, given[1]))
        case "resize":
            return Edit.move(given[0], scale=numbers_in(option, given[1], ";")[0])
        case "recolor":
            return Edit.recolor(*given)
        case "repaint":
            return Edit(option, box=numbers_in(option, given))
    return Edit(option, given)
