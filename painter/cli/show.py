"""`painter show`: an artist's chain, as tables or as JSON."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from painter.base.errors import PainterError
from painter.cli.loading import artist_from, with_matrix_file
from painter.cli.options import ARTIST_HELP, READING, AsJson, Force, Matrix, chooses_order, grouped
from painter.cli.terminal import note
from painter.store.atomic import check_target

if TYPE_CHECKING:
    from painter.api.analysis import Analysis

LISTED_ROWS = 40
START_HELP = "Start forecasts and the long run from this state, or from a mix such as red=3,blue=1."
Start = Annotated[str | None, Option("--from", metavar="STATE", help=START_HELP)]
Fractions = Annotated[bool, Option("--fractions", help="Write exact fractions, where they are short.")]


@grouped(reading=READING)
def show(
    artist: Annotated[str | None, Argument(metavar="[ARTIST]", help=ARTIST_HELP, show_default=False)] = None,
    *,
    as_json: AsJson = False,
    start: Start = None,
    steps: Annotated[int | None, Option("--steps", metavar="N", help="How far to forecast.  [default 1]")] = None,
    fractions: Fractions = False,
    reach: Annotated[str | None, Option("--reach", metavar="STATE", help="Give the chance of reaching it.")] = None,
    before: Annotated[str | None, Option("--before", metavar="STATE", help="With --reach: before this one.")] = None,
    memory: Annotated[bool, Option("--memory", help="Test whether the samples remember more than one step.")] = False,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Save the matrix: .csv or .tex.")
    ] = None,
    force: Force = False,
    matrix: Matrix = None,
    reading: dict[str, Any],
) -> None:
    """Print an artist's matrix, steady state and facts."""
    if steps is not None and start is None:
        raise PainterError("--steps needs --from, the state that the forecast starts at")
    if before is not None and reach is None:
        raise PainterError("--before needs --reach, the state to be reached first")
    if output:
        check_target(output, force)
    from painter.api.analysis import sections
    from painter.api.analysis.json_report import json_report
    from painter.api.artists import editing

    analysis = analysis_from(artist, reading, matrix, start)
    chain, steps = analysis.chain, None if start is None else 1 if steps is None else steps
    compare = chooses_order(reading) and bool(analysis.samples)
    if as_json:
        report = json_report(analysis, steps, memory, compare)
        report |= {} if reach is None else {"reach": analysis.reach(reach, before).tolist()}
        text = json.dumps(report, allow_nan=False)
    else:
        from painter.cli.page import page_text

        told = sections.chain_report(analysis, fractions, LISTED_ROWS)
        choices = sections.Choices(fractions=fractions, steps=steps, rows=LISTED_ROWS)
        for wanted, make in ((compare, sections.orders), (start, sections.forecast), (memory, sections.memory)):
            told += [make(analysis, choices)] if wanted else []
        told += [] if reach is None else [sections.reach(analysis, sections.Choices(), reach, before)]
        text = page_text(told, analysis.colors)
    if output:
        editing.save_matrix(chain, output, force)
        note(f"Saved {output}" + (f": the pairwise summary of order {chain.order}" if chain.order > 1 else ""))
    print(text)


def analysis_from(artist: str | None, reading: dict[str, Any], matrix: Path | None, start: str | None) -> "Analysis":
    from painter.api.analysis import analyze

    if artist is not None:
        found = artist_from(artist, reading, matrix)
    elif matrix is None:
        raise PainterError("name an ARTIST, or give a matrix with --matrix; `painter artists` lists the artists")
    else:
        found = with_matrix_file(None, matrix, reading)
        if reading.keys() - {"encoding", "exact_names"}:
            note("A matrix alone has no samples, so the options for reading them change nothing.")
    return analyze(found, start=None if start is None else _mix(start, found.chain.states))


def _mix(start: str, states: tuple[str, ...]) -> str | dict[str, float]:
    if start.casefold() in map(str.casefold, states):
        return start
    weights: dict[str, float] = {}
    try:
        for name, equals, weight in (part.partition("=") for part in start.split(",")):
            weights[name] = weights.get(name, 0) + (float(weight) if equals else 1)
    except ValueError:
        raise PainterError(f"--from takes a state, or a mix such as red=3,blue=1, not {start!r}") from None
    return weights
