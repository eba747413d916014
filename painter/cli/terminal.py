"""What commands print. Results go to standard output; notes, errors and progress bars go to standard error."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from painter.base.progress import Progress, quiet

Result = tuple[object, Sequence[Sequence[object]]]  # its facts, for --json, and the rows of its table


def printable(text: object) -> str:
    """Text from a user's file, with its control characters spelled out so that they cannot drive the terminal."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in str(text))


def note(message: object) -> None:
    print("\n".join(map(printable, str(message).split("\n"))), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that goes away when the work ends. Only a terminal gets one."""
    if not sys.stderr.isatty():
        yield quiet
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Working", total=1)
        yield lambda fraction, doing: bar.update(task, completed=fraction, description=markup.escape(printable(doing)))


def print_result(as_json: bool, facts: object, rows: Sequence[Sequence[object]]) -> None:
    """The facts as JSON, or else a table. That has one row a line, never wrapped, so that scripts can read it."""
    if as_json:
        print(json.dumps(facts, default=str, indent=2))
        return
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
