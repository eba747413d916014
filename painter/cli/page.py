"""Lays out sentences and tables for the terminal, with a swatch beside each state's name."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from painter.cli.terminal import printable

WIDEST_SQUARE = 12  # states; a larger matrix is not printed whole
PROSE_WIDTH = 100
GAP = "  "


class TerminalPage:
    def __init__(self, colors: Mapping[str, str]) -> None:
        self.colors = colors
        self.console = Console(highlight=False, soft_wrap=True)
        self.lines: list[Text] = []

    def text(self) -> str:
        with self.console.capture() as capture:
            self.console.print(Text("\n").join(self.lines), end="")
        return capture.get()

    def square(self, states: Sequence[str], cells: Iterable[Iterable[str]]) -> None:
        rows = [[self.name(state), *row] for state, row in zip(states, cells, strict=True)]
        self.table([["", *map(self.name, states)], *rows])

    def name(self, state: str) -> Text:
        color = self.colors.get(state) if self.console.color_system else None
        return Text.assemble(("██ ", color) if color else "", printable(state))

    def names(self, states: Sequence[str]) -> Text:
        return Text(" → ").join(map(self.name, states))

    def heading(self, heading: str) -> None:
        self.lines += [Text()] * bool(self.lines) + [Text(printable(heading), "bold")]

    def say(self, sentence: str) -> None:
        self.lines += map(Text, textwrap.wrap(printable(sentence), min(self.console.width, PROSE_WIDTH)))

    def table(self, rows: Sequence[Sequence[Any]], left: int = 1, header: bool = True) -> None:
        """The first `left` columns are words, and the rest are figures. A row is never wrapped or cut."""
        widths: dict[int, int] = {}
        for row in rows:
            for column, cell in enumerate(row):
                widths[column] = max(widths.get(column, 0), cell_len(str(cell)))
        for number, row in enumerate(rows):
            line = Text(style="italic" if header and not number else "")
            for column, cell in enumerate(row):
                padding = " " * (widths[column] - cell_len(str(cell)))
                line += Text.assemble(GAP, cell, padding) if column < left else Text.assemble(GAP, padding, cell)
            line.rstrip()
            self.lines.append(line)
