"""Lays out a section of a report as a figure: its tables, cards, bar charts and heat maps."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPolygonF

from painter.api.analysis.report import BarChart, Block, Column, Facts, HeatMap, Kind, Section, Table, shortened
from painter.gui.chain.canvas import CENTER, LARGE, LEFT, NORMAL, RIGHT, SMALL, TINY, FigureCanvas, faded, polygon
from painter.gui.chain.chart import Figure
from painter.gui.chain.heat_map import draw_heat_map, draw_scale

GAP = 16
UPPER = 0.56  # the share of the height that the first of two lines takes
TITLE, HEADER = 20, 34
SHORTEST, TALLEST = 22, 40  # rows of a table
SHORTEST_SUM = 110
STRETCH = {Kind.BARS: 1, Kind.SUMS: 5}  # how columns share the width that is left
CARD_TOP = 63  # the name and the figure, above the meaning
AXIS_WIDTH = 42
SLANT = 50  # degrees
SCALE_WIDTH, SCALE_NOTE = 130, 190
Drawing = Callable[[FigureCanvas, QRectF], object]
Lines = Sequence[Sequence[Block | Drawing]]


def as_figure(shown: Section | Figure, lines: Lines = (), **matrix: Any) -> Figure:
    """`lines` replace the section's own. `matrix` is how to draw a heat map that stands alone."""
    if isinstance(shown, Figure):
        return shown
    draw = partial(_draw_section, lines or shown.blocks, shown.foot, {"scrolls": True} | matrix)
    numbers = shown.numbers or (lambda: shown.blocks[-1][-1].numbers())
    return Figure(shown.words, draw, numbers, shown.colors) if shown.blocks else Figure(shown.words)


def _draw_section(lines: Lines, foot: str, matrix: dict[str, Any], canvas: FigureCanvas) -> None:
    room, first = QRectF(canvas.bounds), lines[0][0]
    if isinstance(first, Facts):
        room.setTop(_draw_cards(canvas, first) + GAP)
        lines = lines[1:]
    alone = sum(map(len, lines)) == 1
    keyed = first if alone and isinstance(first, HeatMap) and first.chances is not None else None
    foot_width = room.width() - (SCALE_WIDTH + SCALE_NOTE) * bool(keyed)
    room.adjust(0, 0, 0, -(canvas.paragraph_height(foot, foot_width) + 10) * bool(foot or keyed))
    bottom = 0.0
    for place, line in enumerate(lines):
        box = QRectF(room)
        box.setHeight(room.height() * (UPPER if place < len(lines) - 1 else 1))
        room.setTop(box.bottom() + 8)
        weights = [
            min(len(block.columns), 7) + 1.2 if isinstance(block, HeatMap) and block.note else 1 for block in line
        ]
        for block, weight in zip(line, weights, strict=True):
            box.setWidth((room.width() - GAP * (len(line) - 1)) * weight / sum(weights))
            if callable(block):
                block(canvas, QRectF(box))
                bottom = box.bottom()
            else:
                bottom = max(bottom, _draw_block(canvas, QRectF(box), block, matrix if alone else {}, len(lines) == 1))
            box.translate(box.width() + GAP, 0)
    canvas.used_height = bottom + 8 + canvas.paragraph(QRectF(0, bottom + 8, foot_width, room.bottom()), foot)
    canvas.used_height += max(canvas.extent.height() - canvas.bounds.height(), 0)  # the part that is scrolled away
    if keyed:
        draw_scale(canvas, key := QRectF(room.right() - SCALE_WIDTH, bottom + 8, SCALE_WIDTH, 14), keyed)
        if "END" in keyed.columns and not keyed.top:
            canvas.note(key.adjusted(-SCALE_NOTE, 0, -SCALE_WIDTH - 10, 0), "Blue is on a scale of its own", RIGHT)


def _draw_block(canvas: FigureCanvas, box: QRectF, block: Block, matrix: dict[str, Any], scrolls: bool) -> float:
    """Returns where it ends."""
    notes = [f"Ticks: {block.columns[-1].title}"] if isinstance(block, BarChart) else []
    if block.title:
        canvas.text(title := QRectF(box.left(), box.top(), box.width(), 16), block.title, bold=True)
        canvas.note(title, "".join(notes), RIGHT)
        box.adjust(0, TITLE, 0, 0)
    if not isinstance(block, HeatMap):
        return _draw_bar_chart(canvas, box, block) if notes else draw_table(canvas, box, block, scrolls)
    if block.note:
        canvas.note(title.translated(0, 16), block.note)
        box.adjust(0, 16, 0, 0)
    return min(draw_heat_map(canvas, box, block, not matrix, **matrix)[1].end, box.bottom())


def _draw_cards(canvas: FigureCanvas, facts: Facts) -> float:
    names, figures, meanings = (column.texts for column in facts.columns)
    width = (canvas.bounds.width() + GAP) / len(names) - GAP
    height = CARD_TOP + 11 + max(canvas.paragraph_height(meaning, width - 28) for meaning in meanings)
    size = LARGE if all(canvas.width(figure, LARGE) <= width - 28 for figure in figures) else NORMAL + 4
    for place, name in enumerate(names):
        canvas.fill(card := QRectF(place * (width + GAP), 0, width, height), canvas.theme.raised, 8, canvas.theme.line)
        canvas.text(line := QRectF(card.left() + 14, 11, width - 28, 14), name, bold=True)
        canvas.text(line.adjusted(0, 18, 0, 34), figures[place], size=size)
        canvas.paragraph(QRectF(line.left(), CARD_TOP, line.width(), height), meanings[place])
    return height


def draw_table(canvas: FigureCanvas, box: QRectF, table: Table, scrolls: bool = True) -> float:
    """Its header stays put while its rows scroll. Columns that do not fit are left off. Returns where it ends."""
    count = len(table.columns[0].values)
    count = count if scrolls else min(count, int((box.height() - HEADER) // SHORTEST))
    height = np.clip((box.height() - HEADER) // max(count, 1), SHORTEST, TALLEST)
    size, scroll = NORMAL if height > 27 else SMALL, canvas.scroll.y() * scrolls
    if scrolls:
        canvas.extent = QSizeF(0, box.top() + HEADER + count * height + canvas.bounds.bottom() - box.bottom())
    figures = [max(canvas.width(text, size, True) for text in sorted(c.texts, key=len)[-8:]) for c in table.columns]
    least = [
        {Kind.SUMS: SHORTEST_SUM, Kind.STATES: needed + 18}.get(column.kind, needed)
        for column, needed in zip(table.columns, figures, strict=True)
    ]
    titles = [max(canvas.width(column.title, bold=True), canvas.width(column.note)) for column in table.columns]
    widths = np.maximum(least, titles) + GAP
    widths = widths[: max(np.count_nonzero(widths.cumsum() <= box.width()), 1)]
    stretch = np.array([STRETCH.get(column.kind, 0.05) for column in table.columns[: len(widths)]])
    widths += (box.width() - widths.sum()) * stretch / max(stretch.sum(), 0.5)
    named = [column.values for column in table.columns if column.kind is Kind.STATES]
    states = named[-1] if named else [""] * count
    body, first = box.adjusted(0, HEADER, 0, 0), int(scroll // height)
    rows = range(first, min(count, first + int(body.height() // height) + 2))
    lines = [QRectF(box.left(), body.top() + row * height - scroll, widths.sum(), height) for row in rows]
    canvas.rule(box.left(), body.top() - 1, widths.sum(), 1)
    with canvas.within(body):
        for row, line in zip(rows, lines, strict=True):
            if states[row] == canvas.selected:
                canvas.fill(line, faded(canvas.theme.accent, 0.1), 4)
            canvas.rule(line.left(), line.bottom() - 1, line.width(), 1, faded(canvas.theme.line, 0.45))
            canvas.hotspot(line, _row_tip(table, row), states[row])
    for column, left, width, figure in zip(table.columns, widths.cumsum() - widths, widths, figures, strict=False):
        head = QRectF(box.left() + left + GAP / 2, body.top() - 18, width - GAP, 14)
        align = RIGHT if column.kind is Kind.FIGURES else LEFT
        canvas.text(head.translated(0, -14 * bool(column.note)), column.title, align, bold=True)
        canvas.note(head, column.note, align)
        top = _longest_bar(table, column)
        with canvas.within(body):
            for row, line in zip(rows, lines, strict=True):
                cell, value, text = (
                    QRectF(head.left(), line.top(), head.width(), height),
                    column.values[row],
                    column.texts[row],
                )
                if column.kind is Kind.STATES:
                    canvas.name(cell, value, size=size, words=text)
                    continue
                if column.kind is Kind.SUMS:
                    text = shortened(value, lambda text: canvas.width(text, size) < cell.width())  # noqa: B023
                elif column.kind is Kind.BARS:
                    bar = cell.adjusted(figure + 6, 0.32 * height, 0, -0.32 * height)
                    if value and value < np.inf and bar.width() > 0:
                        bar.setWidth(max(bar.width() * float(value) / top, 1))
                        canvas.patch(bar, states[row])
                    cell.setWidth(figure)
                canvas.text(cell, text, RIGHT if column.kind is Kind.BARS else align, size)
    return min(body.top() + count * height, box.bottom())


def _longest_bar(table: Table, column: Column) -> float:
    """Columns that are written alike share a scale."""
    alike = [other for other in table.columns if other.kind is Kind.BARS and other.written is column.written]
    return max((float(value) for other in alike for value in other.values if value and value < np.inf), default=1)


def _row_tip(table: Table, row: int) -> str:
    first, *rest = (column for column in table.columns if column.texts[row])
    return "\n".join([first.texts[row], *(f"{each.heading} {each.texts[row]}" for each in rest)])


def ticks(top: float, count: float, least: float = 0) -> Any:
    """Round numbers from 0, about `count` of them."""
    steps = 10 ** np.floor(np.log10(top / count)) * np.array([1, 2, 5, 10])
    return np.arange(0, top * (1 + 1e-9), max(steps[steps >= top / count][0], least))


class Plot(NamedTuple):
    box: QRectF
    last: float  # step
    top: float  # share

    def x(self, steps: Any) -> Any:
        return self.box.left() + np.asarray(steps) * self.box.width() / self.last

    def y(self, shares: Any) -> Any:
        return self.box.bottom() - np.asarray(shares) * self.box.height() / self.top

    def points(self, steps: Any, shares: Any) -> QPolygonF:
        return polygon(self.x(steps) + 1j * self.y(shares))


def draw_axes(canvas: FigureCanvas, box: QRectF, last: float, top: float, across: str = "") -> Plot:
    """Shares up the side; and steps along the bottom, if `across` names them."""
    plot = Plot(box.adjusted(AXIS_WIDTH, 6, 0, -32 * bool(across)), last, min(max(top, 0.004) * 1.06, 1.02))
    inner = plot.box
    for share in ticks(plot.top, max(inner.height() / 36, 3)):
        canvas.rule(inner.left(), plot.y(share), inner.width(), 1, faded(canvas.theme.line, 0.55 if share else 1))
        canvas.note(QRectF(box.left(), plot.y(share) - 7, AXIS_WIDTH - 7, 14), f"{100 * share:.3g}%", RIGHT)
    if across:
        for step in ticks(last, max(inner.width() / 70, 2), least=1):
            canvas.note(QRectF(plot.x(step) - 30, inner.bottom() + 3, 60, 14), f"{step:,.0f}", CENTER)
        canvas.note(QRectF(inner.left(), inner.bottom() + 18, inner.width(), 14), across, CENTER)
    return plot


def _draw_bar_chart(canvas: FigureCanvas, box: QRectF, chart: Table) -> float:
    states, written = chart.columns[0].texts, chart.columns[1].texts
    values, marks = (np.array(column.values, float) for column in chart.columns[1:])
    slot, longest = (box.width() - AXIS_WIDTH) / len(states), max(canvas.width(state, bold=True) for state in states)
    labeled, drop = all(canvas.width(text) + 6 < slot for text in written), longest * np.sin(np.radians(SLANT)) + 18
    level = longest + 20 < slot
    slanted = not level and slot >= 12 and drop < box.height() / 2
    plot = draw_axes(
        canvas, box.adjusted(0, 12 * labeled, 0, -drop if slanted else -22), len(states), max(*values, *marks)
    )
    width, floor = min(slot * 0.72, 64), plot.box.bottom()
    for place, state in enumerate(states):
        whole = QRectF(plot.x(place), plot.box.top(), slot, plot.box.height())
        y, tick = plot.y([values[place], marks[place]])
        bar = QRectF(whole.center().x() - width / 2, y, width, floor - y)
        if state == canvas.selected:
            canvas.frame(bar.adjusted(-3, -3, 3, 2), canvas.theme.accent)
        canvas.patch(bar, state)
        canvas.fill(QRectF(bar.left() - 2, tick - 1, width + 4, 1.5), canvas.theme.text)
        if labeled:
            canvas.text(QRectF(whole.left(), (tick if 0 < y - tick < 18 else y) - 16, slot, 14), written[place], CENTER)
        if level:
            canvas.name(QRectF(whole.left(), floor + 4, slot, 18), state, CENTER)
        else:
            canvas.mark(QRectF(bar.left(), floor + 3, width, 7), state)
        if slanted:
            canvas.painter.save()
            canvas.painter.translate(bar.center().x() + 1, floor + 15)
            canvas.painter.rotate(-SLANT)
            canvas.text(QRectF(-longest, -6, longest, 12), state, RIGHT, TINY + 1, canvas.ink(state))
            canvas.painter.restore()
        canvas.hotspot(whole, _row_tip(chart, place), state)
    return box.bottom()
