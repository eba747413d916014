"""Lays out a report for the terminal: sentences, and tables with a swatch beside each state's name."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from rich.console import Console
from rich.text import Text

from painter.api.analysis.report import Block, Column, HeatMap, Kind, Section, Table, percent
from painter.cli.terminal import printable

WIDEST_SQUARE = 12  # states; a larger matrix is not printed whole
FOLLOWERS = 3
PROSE_WIDTH = 100


def page_text(sections: Iterable[Section], colors: Mapping[str, str]) -> str:
    console, lines = Console(highlight=False, soft_wrap=True), []

    def wrapped(words: str) -> Iterator[Text]:
        return map(Text, textwrap.wrap(printable(words), min(console.width, PROSE_WIDTH)))

    for section in sections:
        lines += [Text(), Text(printable(section.title), "bold"), *wrapped(section.words)]
        for block in (block for line in section.blocks for block in line):
            lines += wrapped(f"{block.title} ({block.note})" if block.note else block.title)
            table = _table_of(block)
            lines += (
                _lines(table, colors if console.color_system else {}) if table else wrapped("--json has this table.")
            )
        lines += wrapped(section.foot)
    with console.capture() as capture:
        console.print(Text("\n").join(lines[1:]), end="")
    return capture.get()


def _table_of(block: Block) -> Table | None:
    """A wide matrix gives the likeliest few of each row, if its rows are chances."""
    if not isinstance(block, HeatMap):
        return block
    if len(block.columns) <= WIDEST_SQUARE:
        return block.table()
    if block.chances is None or block.written is not HeatMap.written:
        return None
    columns = [Column("After", block.labels or block.rows, Kind.STATES)]
    for rank, places in enumerate(np.argsort(-block.chances, kind="stable").T[:FOLLOWERS]):
        chances = [row[place] or None for row, place in zip(block.chances, places, strict=True)]
        names = [chance and block.columns[place] for chance, place in zip(chances, places, strict=True)]
        columns += [Column("then" if rank else "Likeliest", names, Kind.STATES), Column("", chances, written=percent)]
    return Table(columns)


def _lines(table: Table, colors: Mapping[str, str]) -> Iterator[Text]:
    """A row is never wrapped or cut."""

    def cells(column: Column) -> list[Text]:
        texts = [Text(printable(text)) for text in column.brief_texts]
        for place, value in enumerate(column.values):
            if column.kind is Kind.STATES and value in colors:
                texts[place] = Text.assemble(("██ ", colors[value]), texts[place])
        texts[:0] = [Text(printable(getattr(column, part)), "italic") for part in headings]
        width = max(text.cell_len for text in texts)
        for text in texts:
            text.align("right" if column.kind in (Kind.FIGURES, Kind.BARS) else "left", width)
        return texts

    headings = [part for part in ("title", "note") if any(getattr(column, part) for column in table.columns)]
    for row in zip(*map(cells, table.columns), strict=True):
        (line := Text("  ").join([Text(), *row])).rstrip()
        yield line
