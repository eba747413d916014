"""The chain's commands: show it, draw it, type one in, compare two, and ask who painted a picture."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from painter.base.errors import PainterError, require
from painter.cli import unused
from painter.cli.artists import Name, Profile, profile_target, save_profile
from painter.cli.loading import artist_from, report_chain, with_matrix_file
from painter.cli.options import ARTIST_HELP, ArtistName, AsJson, Force, Matrix, ReadingOptions, chooses_order
from painter.cli.parsing import Option
from painter.cli.terminal import Result, note, printable, progress_bar
from painter.export.measures import parse_size
from painter.readers.paths import is_picture, naming
from painter.store.atomic import check_target

if TYPE_CHECKING:
    from painter.api.analysis import Analysis
    from painter.model.artist import Artist

LISTED_ROWS = 40
START_HELP = "Start forecasts and the long run from this state, or from a mix such as red=3,blue=1."
AnyArtist = Annotated[str | None, Option("[ARTIST]", ARTIST_HELP)]
Start = Annotated[str | None, Option("--from STATE", START_HELP)]
Fractions = Annotated[bool, Option("--fractions", "Write exact fractions, where they are short.")]
VIEWS = (
    "matrix, counts, diagram, flow, forecast, steady, convergence, absorption, passage, facts, eigenvalues, samples, "
    "memory, order"
)
EXACT_VIEWS = ("matrix", "forecast", "absorption", "passage")
STARTLESS_VIEWS = ("diagram", "passage", "eigenvalues", "samples", "memory", "order")
FIGURE_SIZE = "960x460"
OUTPUT_HELP = "A .png, .svg or .pdf of the figure; or a .csv or .tex of its numbers."
Caption = Annotated[bool, Option("--caption", "Put the title and the explanation above the figure.", default=True)]
ROWS_HELP = 'The matrix, with ; between its rows, as in "1/2 1/2; 1/4 3/4".'
COLORS_HELP = "How many shared colors, if either artist was learned from pictures. [default 16]"


def show(
    artist: AnyArtist,
    as_json: AsJson,
    start: Start,
    steps: Annotated[int | None, Option("--steps N", "How far to forecast. [default 1]")],
    fractions: Fractions,
    reach: Annotated[str | None, Option("--reach STATE", "Give the chance of reaching it.")],
    before: Annotated[str | None, Option("--before STATE", "With --reach: before this one.")],
    memory: Annotated[bool, Option("--memory", "Test whether the samples remember more than one step.")],
    output: Annotated[Path | None, Option("-o --output FILE", "Save the matrix: .csv or .tex.")],
    force: Force,
    matrix: Matrix,
    reading: ReadingOptions,
) -> None:
    """Print an artist's matrix, steady state and facts."""
    require(steps is None or start, "--steps needs --from, the state that the forecast starts at")
    require(before is None or reach, "--before needs --reach, the state to be reached first")
    if fractions and as_json:
        unused.mention(["fractions"], "--json always has them, in its exact_ keys")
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
        choices = sections.Choices(fractions=fractions, rows=LISTED_ROWS)
        if compare:
            told.append(sections.orders(analysis, choices))
        if steps is not None:
            told.append(sections.forecast(analysis, choices, steps))
        if memory:
            told.append(sections.memory(analysis, choices))
        if reach is not None:
            told.append(sections.reach(analysis, True, reach, before))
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
        unused.mention(reading.keys() - {"encoding"}, "a matrix alone has no samples to read")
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


def figure(
    artist: AnyArtist,
    output: Annotated[Path, Option("-o --output FILE", OUTPUT_HELP, required=True)],
    view: Annotated[str, Option("--view NAME", f"{VIEWS}.", default="matrix")],
    start: Start,
    steps: Annotated[int | None, Option("--steps N", "Of a forecast, or of each walk.")],
    select: Annotated[str | None, Option("--select STATE", "Highlight this state.")],
    fractions: Fractions,
    size: Annotated[str, Option("--size WxH", "In screen pixels; less gives larger type.", default=FIGURE_SIZE)],
    caption: Caption,
    dark: Annotated[bool, Option("--dark", "Light type on a dark ground.")],
    force: Force,
    matrix: Matrix,
    reading: ReadingOptions,
) -> None:
    """Save a figure of an artist's chain, as the window draws it."""

    check_target(output, force)
    if isinstance(sides := parse_size(size), int):
        raise PainterError(f"--size takes a width and a height, such as 960x460, not {size!r}")
    if fractions and view not in EXACT_VIEWS:
        unused.mention(["fractions"], f"it is for the views {', '.join(EXACT_VIEWS)}")
    if start and view in STARTLESS_VIEWS:
        unused.mention(["from"], f"the view {view} is the same from every start")
    if output.suffix.lower() in (".csv", ".tex"):
        idle = {"select": select, "size": size != FIGURE_SIZE, "no_caption": not caption, "dark": dark}
        unused.mention((name for name, given in idle.items() if given), "this file holds only the numbers")
    analysis = analysis_from(artist, reading, matrix, start)
    drawn = _figure(
        analysis, view, steps=steps, select=select, fractions=fractions, size=sides, caption=caption, dark=dark
    )
    drawn.save(output, force)
    print(printable(output))


def _figure(*given: Any, **choices: Any) -> Any:
    try:
        from painter.gui.chain import figures
    except ImportError as error:
        from painter.gui.shell.desktop import DEBIAN_PACKAGES

        advice = f"On Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}"
        raise PainterError(f"figures are drawn by Qt, which lacks a system library ({error}). {advice}") from None
    return figures.figure(*given, **choices)


def new(
    rows: Annotated[str, Option("ROWS", ROWS_HELP)],
    states: Annotated[str | None, Option("--states A,B", "Their names; 1, 2, ... if unset.")],
    sequences: Annotated[bool, Option("--sequences", "ROWS are sequences of states, to be counted.")],
    tokens: Annotated[bool, Option("--tokens", "Give sequences a START and an END.", default=True)],
    output: Profile,
    name: Name,
    force: Force,
) -> Result:
    """Type in a chain, and save it as an artist."""
    from painter.api.artists.matrices import UNNAMED, new_chain
    from painter.readers.typed import names_of, sequences_of

    require(not sequences or states is None, "--states names the rows of a matrix, but sequences name their own states")
    require(sequences or tokens, "--no-tokens is for --sequences; a matrix has tokens only if it names START and END")
    name = name or (output.stem if output else UNNAMED)
    output = profile_target(output, name, force)
    if sequences:
        from painter.api.artists.learning import learn

        artist = learn(sequences_of(rows.replace(";", "\n")), name=name, tokens=tokens)
    else:
        artist = new_chain(rows, None if states is None else names_of(states), name)
    report_chain(artist)
    return save_profile(artist, output, force)


def compare(
    first: ArtistName,
    second: ArtistName,
    colors: Annotated[int | None, Option("--colors N", COLORS_HELP)],
    output: Annotated[Path | None, Option("-o --output FILE", OUTPUT_HELP)],
    caption: Caption,
    force: Force,
    as_json: AsJson,
) -> None:
    """Compare two artists' chains on one shared palette."""
    from painter.api.analysis import comparison
    from painter.cli.page import page_text

    most = comparison.SHARED_COLORS if colors is None else colors
    if not (caption or output):
        unused.refuse(["no_caption"], "there is no figure; name one with -o")
    artists = _chain_from(first), _chain_from(second)
    if colors and not any(map(comparison.has_pictures, artists)):
        unused.mention(["colors"], "states that come from no picture are matched by name")
    compared = comparison.compare(*artists, colors=most)
    if output:
        _figure(compared, caption=caption).save(output, force)
        note(f"Saved {output}")
    print(json.dumps(compared.report()) if as_json else page_text([compared.section()], compared.palette.hex))


def identify(
    file: Annotated[Path, Option("FILE", "A picture or a sequence file.")],
    names: Annotated[list[str], Option("ARTIST...", ARTIST_HELP)],
    as_json: AsJson,
    reading: ReadingOptions,
) -> None:
    """Rank artists by how likely each is to have made FILE. The reading options are for FILE."""
    from painter.api.analysis import comparison
    from painter.cli.page import page_text

    with naming(file):
        file.stat()  # a wrong path is refused before any artist is learned
    unused.mention(reading.keys() & {"tokens"}, "START and END are left out of the ranking")
    if is_picture(file):
        unused.check_reading(reading)
    artists = [_chain_from(name) for name in names]
    with progress_bar() as progress:
        ranking = comparison.identify(file, artists, progress, **reading)
    print(json.dumps(ranking.report()) if as_json else page_text([ranking.section()], {}))


def _chain_from(name: str) -> "Artist":
    """Only its chain is needed, so a matrix file will do."""
    from painter.api.artists.editing import is_matrix_file

    return with_matrix_file(None, Path(name), {}) if is_matrix_file(Path(name)) else artist_from(name, {})
