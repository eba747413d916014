"""`painter figure`: one view of the Chain tab as a file. Only this needs Qt, and it needs no display."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from painter.base.errors import PainterError
from painter.cli.options import ARTIST_HELP, READING, Force, Matrix, grouped
from painter.cli.show import Fractions, Start, analysis_from
from painter.cli.terminal import printable
from painter.store.atomic import check_target

VIEWS = (
    "matrix, counts, diagram, flow, forecast, steady, convergence, absorption, passage, facts, eigenvalues, samples, "
    "memory, order"
)
OUTPUT_HELP = "A .png, .svg or .pdf of the figure; or a .csv or .tex of its numbers."
Caption = Annotated[bool, Option("--caption/--no-caption", help="Put the title and the explanation above the figure.")]


@grouped(reading=READING)
def figure(
    artist: Annotated[str | None, Argument(metavar="[ARTIST]", help=ARTIST_HELP, show_default=False)] = None,
    *,
    output: Annotated[Path, Option("-o", "--output", metavar="FILE", help=OUTPUT_HELP, show_default=False)],
    view: Annotated[str, Option("--view", metavar="NAME", help=f"{VIEWS}.")] = "matrix",
    start: Start = None,
    steps: Annotated[int | None, Option("--steps", metavar="N", help="Of a forecast, or of each walk.")] = None,
    select: Annotated[str | None, Option("--select", metavar="STATE", help="Highlight this state.")] = None,
    fractions: Fractions = False,
    size: Annotated[str, Option("--size", metavar="WxH", help="In screen pixels; less gives larger type.")] = "960x460",
    caption: Caption = True,
    dark: Annotated[bool, Option("--dark", help="Light type on a dark ground.")] = False,
    force: Force = False,
    matrix: Matrix = None,
    reading: dict[str, Any],
) -> None:
    """Save a figure of an artist's chain, as the window draws it."""
    from painter.export.measures import parse_size

    check_target(output, force)
    if isinstance(sides := parse_size(size), int):
        raise PainterError(f"--size takes a width and a height, such as 960x460, not {size!r}")
    if matrix and output.exists() and output.samefile(matrix):
        raise PainterError(f"{output} is the matrix being read; save the figure under another name")
    choices = {
        "steps": steps,
        "select": select,
        "fractions": fractions,
        "size": sides,
        "caption": caption,
        "dark": dark,
    }
    save_figure(analysis_from(artist, reading, matrix, start), output, force, view=view, **choices)
    print(printable(output))


def save_figure(subject: object, output: Path, force: bool, **choices: Any) -> None:
    try:
        from painter.gui.chain import figures
    except ImportError as error:
        from painter.gui.shell.display import DEBIAN_PACKAGES

        advice = f"On Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}"
        raise PainterError(f"figures are drawn by Qt, which lacks a system library ({error}). {advice}") from None
    figures.figure(subject, **choices).save(output, force)
