"""Commands that make a chain by hand, compare two, and ask who painted a picture."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from painter.base.errors import PainterError
from painter.cli.artists import Name, Profile, profile_target, save_profile
from painter.cli.figure import OUTPUT_HELP, Caption, save_figure
from painter.cli.loading import artist_from, report_chain, with_matrix_file
from painter.cli.options import ARTIST_HELP, READING, ArtistName, AsJson, Force, grouped
from painter.cli.terminal import note, progress_bar

if TYPE_CHECKING:
    from painter.model.artist import Artist

ROWS_HELP = 'The matrix, with ; between its rows, as in "1/2 1/2; 1/4 3/4".'
COLORS_HELP = "How many shared colors, if either artist was learned from pictures.  [default 16]"


def new(
    rows: Annotated[str, Argument(metavar="ROWS", help=ROWS_HELP, show_default=False)],
    states: Annotated[str | None, Option("--states", metavar="A,B", help="Their names; 1, 2, ... if unset.")] = None,
    sequences: Annotated[bool, Option("--sequences", help="ROWS are sequences of states, to be counted.")] = False,
    tokens: Annotated[bool, Option("--tokens/--no-tokens", help="Give sequences a START and an END.")] = True,
    output: Profile = None,
    name: Name = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Type in a chain, and save it as an artist."""
    from painter.api.artists.matrices import UNNAMED, new_chain
    from painter.readers.typed import names_of, sequences_of

    if sequences and states is not None:
        raise PainterError("--states names the rows of a matrix, but sequences name their own states")
    if not (sequences or tokens):
        raise PainterError("--no-tokens is for --sequences; a matrix has tokens only if it names START and END")
    name = name or (output.stem if output else UNNAMED)
    output = profile_target(output, name, force)
    if sequences:
        from painter.api.artists.learning import learn

        artist = learn(sequences_of(rows.replace(";", "\n")), name=name, tokens=tokens)
    else:
        artist = new_chain(rows, None if states is None else names_of(states), name)
    report_chain(artist)
    save_profile(artist, output, force, as_json)


def compare(
    first: ArtistName,
    second: ArtistName,
    colors: Annotated[int | None, Option("--colors", metavar="N", help=COLORS_HELP)] = None,
    output: Annotated[Path | None, Option("-o", "--output", metavar="FILE", help=OUTPUT_HELP)] = None,
    caption: Caption = True,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Compare two artists' chains on one shared palette."""
    from painter.api.analysis import comparison
    from painter.cli.page import page_text

    most = comparison.SHARED_COLORS if colors is None else colors
    compared = comparison.compare(_chain_from(first), _chain_from(second), colors=most)
    if output:
        save_figure(compared, output, force, caption=caption)
        note(f"Saved {output}")
    print(json.dumps(compared.report()) if as_json else page_text([compared.section()], compared.palette.hex))


@grouped(reading=READING)
def identify(
    file: Annotated[Path, Argument(metavar="FILE", help="A picture or a sequence file.", show_default=False)],
    names: Annotated[list[str], Argument(metavar="ARTIST...", help=ARTIST_HELP, show_default=False)],
    *,
    as_json: AsJson = False,
    reading: dict[str, Any],
) -> None:
    """Rank artists by how likely each is to have made FILE. The reading options are for FILE."""
    from painter.api.analysis import identification
    from painter.cli.page import page_text
    from painter.readers.paths import naming

    with naming(file):
        file.stat()  # a wrong path is refused before any artist is learned
    artists = [_chain_from(name) for name in names]
    with progress_bar() as progress:
        ranking = identification.identify(file, artists, progress, **reading)
    print(json.dumps(ranking.report()) if as_json else page_text([ranking.section()], {}))


def _chain_from(name: str) -> "Artist":
    """Only its chain is needed, so a matrix file will do."""
    from painter.api.artists.editing import is_matrix_file

    return with_matrix_file(None, Path(name), {}) if is_matrix_file(Path(name)) else artist_from(name, {})
