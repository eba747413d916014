"""Lays out a section of a report as a figure. Each block is drawn in a box, and returns the part that it took."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from painter.api.analysis.report import BarChart, Facts, HeatMap, Kind, Section, Table, shortened
from painter.gui.chain.boxes import Axis, Box
from painter.gui.chain.canvas import CENTER, LARGE, LEFT, LINE, NORMAL, RIGHT, SMALL, TINY, FigureCanvas, faded
from painter.gui.chain.heat_map import draw_heat_map, draw_key

GAP = 16
UPPER = 0.56  # the share of the height that a line may take, if another follows
SHORTEST, TALLEST = 22, 40  # rows of a table
SHORTEST_SUM = 110
STRETCH = {Kind.BARS: 1, Kind.SUMS: 5}  # how columns share the width that is left
ALIGN = {Kind.FIGURES: RIGHT}
SLANT = 50  # degrees
LEGEND_ROW, LEGEND_COLUMNS, WIDEST_LEGEND = 14, 3, 200


class Drawing(NamedTuple):
    """A block that only a figure can show."""

    draw: Callable[[FigureCanvas, Box], Box]
    title: str = ""
    note: str = ""
    weight: float = 1


def draw_section(section: Section, canvas: FigureCanvas, box: Box) -> tuple[float, float]:
    """Returns how far right and down it reaches."""
    blocks, right, bottom = [block for line in section.blocks for block in line], box.right, box.top
    keyed = len(blocks) == 1 and getattr(blocks[0], "chances", None) is not None
    foot = box.but(width=box.width * (0.6 if keyed else 1))
    foot_height = box.cut_bottom(bool(section.foot or keyed) * (canvas.height(foot, section.foot) + 10)).height
    for line in section.blocks:
        room = box.but(height=box.height * (1 if line is section.blocks[-1] else UPPER))
        unit = (room.width + GAP) / sum(block.weight for block in line)
        for block in line:
            drawn = _draw_block(block, canvas, room.cut_left(unit * block.weight - GAP))
            room.left = max(room.left, drawn.right) + GAP
            right, bottom = max(right, drawn.right), max(bottom, drawn.bottom)
        box.cut_top(bottom - box.top + 10)
    canvas.paragraph(foot.but(top=bottom + 8), section.foot)
    if keyed:
        draw_key(blocks[0], canvas, box.but(top=bottom + 7, height=LINE))
    return right, bottom + foot_height


def _draw_block(block: Any, canvas: FigureCanvas, box: Box) -> Box:
    if block.title:
        canvas.text(box.cut_top(LINE), block.title, bold=True)
        canvas.note(box.cut_top(LINE if block.note else 4), block.note)
    match block:
        case Drawing():
            return block.draw(canvas, box)
        case HeatMap():
            return draw_heat_map(block, canvas, box).box
    return {Table: draw_table, Facts: _draw_cards, BarChart: _draw_bar_chart}[type(block)](block, canvas, box)


def _draw_cards(facts: Table, canvas: FigureCanvas, box: Box) -> Box:
    names, figures, meanings = (column.texts for column in facts.columns)
    step = (box.width + GAP) / len(names)
    text = box.but(width=step - GAP).inset(14)
    box.height = 74 + max(canvas.height(text, meaning) for meaning in meanings)
    size = LARGE if all(canvas.width(figure, LARGE) <= text.width for figure in figures) else NORMAL + 4
    for place, name in enumerate(names):
        card = box.but(left=box.left + place * step, width=step - GAP)
        canvas.fill(card, canvas.theme.raised, 8, canvas.theme.line)
        text = card.inset(14, 11)
        canvas.text(text.cut_top(LINE), name, bold=True)
        canvas.text(text.cut_top(36), figures[place], size=size)
        canvas.paragraph(text, meanings[place])
    return box


def draw_table(table: Table, canvas: FigureCanvas, box: Box) -> Box:
    """Its header stays put while its rows scroll."""
    columns, count = table.columns, len(table.columns[0].values)
    header = box.cut_top(4 + LINE * (1 + any(column.note for column in columns)))
    height = np.clip(box.height // count, SHORTEST, TALLEST)
    size = NORMAL if height > 27 else SMALL
    needed = [max(canvas.width(text, size, True) for text in sorted(each.texts, key=len)[-8:]) for each in columns]
    least = [
        max(
            {Kind.SUMS: SHORTEST_SUM, Kind.STATES: width + 18}.get(column.kind, width),
            canvas.width(column.title, bold=True),
            canvas.width(column.note),
        )
        + GAP
        for column, width in zip(columns, needed, strict=True)
    ]
    stretch = np.array([STRETCH.get(column.kind, 0.05) for column in columns])
    widths = least + max(box.width - sum(least), 0) * stretch / max(stretch.sum(), 0.5)
    grid = canvas.grid(box, Axis(np.full(count, height)), Axis(widths))
    states = next((column.values for column in columns[::-1] if column.kind is Kind.STATES), [""] * count)
    header.width = box.width
    canvas.rule(header)
    with canvas.within(header):
        for place, column in enumerate(columns):
            cell, align = grid.column(place, header).inset(GAP / 2, 2), ALIGN.get(column.kind, LEFT)
            canvas.note(cell.cut_bottom(LINE * bool(column.note)), column.note, align)
            canvas.text(cell.cut_bottom(LINE), column.title, align, bold=True)

    def draw_cell(row: int, place: int) -> None:
        column, cell = columns[place], grid.cell(row, place).inset(GAP / 2, 0)
        value, text = column.values[row], column.texts[row]
        if column.kind is Kind.STATES:
            canvas.name(cell, value, text, size=size)
        elif column.kind is Kind.SUMS:
            canvas.text(cell, shortened(value, cell.width, lambda text: canvas.width(text, size)), size=size)
        elif column.kind is Kind.BARS:
            canvas.text(cell.cut_left(needed[place]), text, RIGHT, size)
            cell.cut_left(6)
            if value and value < np.inf and cell.width > 0:  # columns that are written alike share a scale
                share = value / max(each.largest for each in columns if each.written is column.written)
                canvas.patch(cell.inset(0, 0.32 * height).but(width=max(share * cell.width, 1)), states[row])
        else:
            canvas.text(cell, text, ALIGN.get(column.kind, LEFT), size)

    with canvas.within(box):
        for row in grid.rows.seen:
            canvas.fill(line := grid.row(row), faded(canvas.theme.accent, 0.1 * (states[row] == canvas.selected)), 4)
            canvas.rule(line, 0.45)
            for place in grid.columns.seen:
                draw_cell(row, place)
            canvas.hotspot(line, table.tip(row), states[row])
    return box


def _ticks(top: float, count: float, least: float = 0) -> Any:
    """Round numbers from 0, about `count` of them."""
    steps = 10 ** np.floor(np.log10(top / count)) * np.array([1, 2, 5, 10])
    return np.arange(0, top * (1 + 1e-9), max(steps[steps >= top / count][0], least))


def draw_axes(canvas: FigureCanvas, box: Box, last: float, top: float, across: str = "") -> Callable[[Any, Any], Any]:
    """Shares up the side; and steps along the bottom, if `across` names them. They are cut off the box.

    What is returned gives the points of steps and shares.
    """

    def point(steps: Any, shares: Any) -> Any:
        return box.left + steps * box.width / last + 1j * (box.bottom - shares * box.height / top)

    top = min(max(top, 0.004) * 1.06, 1.02)
    box.cut_left(42)
    box.cut_top(6)
    if across:
        canvas.note(box.cut_bottom(32).cut_bottom(14), across, CENTER)
        for step in _ticks(last, max(box.width / 70, 2), least=1):
            canvas.note(Box.around(point(step, 0) + 10j, 30), f"{step:,.0f}", CENTER)
    for share in _ticks(top, max(box.height / 36, 3)):
        canvas.rule(box.but(top=point(0, share).imag, height=1), 0.55 if share else 1)
        canvas.note(Box.around(point(0, share) - 27, 20), f"{100 * share:.3g}%", RIGHT)
    return point


def _draw_bar_chart(chart: Table, canvas: FigureCanvas, box: Box) -> Box:
    (states, values, marks), written = (column.values for column in chart.columns), chart.columns[1].texts
    canvas.note(box.but(top=box.top - 20, height=LINE), f"Ticks: {chart.columns[2].title}", RIGHT)
    slot, longest = 0.9 * box.width / len(states), max(canvas.width(state, bold=True) for state in states)
    labeled, level = max(map(canvas.width, written)) < slot, longest + 16 < slot
    drop = longest * np.sin(np.radians(SLANT)) + 18
    slanted = not level and slot >= 11 and drop < box.height / 2
    plot = box.but(height=box.height - (drop if slanted else 22))
    plot.cut_top(12 * labeled)
    point, width = draw_axes(canvas, plot, len(states), float(max(*values, *marks))), min(slot * 0.75, 64)
    for place, state in enumerate(states):
        floor, top, tick = point(place + 0.5, np.array([0, values[place], marks[place]], float))
        canvas.patch(bar := Box.around((floor + top) / 2, width / 2, abs(floor - top) / 2), state)
        if state == canvas.selected:
            canvas.highlight(bar)
        canvas.fill(Box.around(tick, width / 2 + 2, 0.75), canvas.theme.text)
        if labeled:
            canvas.text(Box.around((tick if 0 < (top - tick).imag < 18 else top) - 9j, slot), written[place], CENTER)
        if level:
            canvas.name(Box.around(floor + 13j, canvas.width(state, bold=True) / 2 + 9, 9), state, state)
        else:
            canvas.swatch(Box.around(floor + 6j, width / 2, 3), state)
        if slanted:
            canvas.painter.save()
            canvas.painter.translate(floor.real, floor.imag + 16)
            canvas.painter.rotate(-SLANT)
            canvas.text(Box(-longest, -6, longest, 12), state, RIGHT, TINY + 1, canvas.ink(state))
            canvas.painter.restore()
        canvas.hotspot(box.but(left=floor.real - slot / 2, width=slot), chart.tip(place), state)
    return box


def draw_legend(names: Sequence[str], labels: Sequence[str], canvas: FigureCanvas, box: Box) -> None:
    """As many as fit in a few columns, which are cut off the right of the box."""
    fitting = max(int(box.height // LEGEND_ROW), 1)
    width = min(max(canvas.width(label, bold=True) for label in labels) + 26, WIDEST_LEGEND)
    columns = min(ceil(len(names) / fitting), LEGEND_COLUMNS)
    rows = min(ceil(len(names) / columns), fitting)
    left, step = box.cut_right(columns * width).left + 8, min(box.height / rows, SHORTEST)
    for place, name in enumerate(names[: rows * columns]):
        canvas.name(
            Box(left + place // rows * width, box.top + place % rows * step, width - 8, step), name, labels[place]
        )
