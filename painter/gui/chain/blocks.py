"""Lays out a section of a report as a figure. Each block is drawn in a box, and returns the part that it took."""

from collections.abc import Callable, Sequence
from itertools import product
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from painter.api.analysis.report import FEW, BarChart, Facts, HeatMap, Kind, Section, Table, chance, shortened, signed
from painter.base.arrays import Array
from painter.gui.chain.canvas import (
    CENTER,
    LARGE,
    LEFT,
    LINE,
    NORMAL,
    RIGHT,
    SMALL,
    TINY,
    Axis,
    Box,
    FigureCanvas,
    Grid,
    Hotspot,
    channels,
    faded,
)
from painter.gui.widgets.drawing import to_image
from painter.markov.chain import END, START, TOKENS

GAP = 16
UPPER = 0.56  # the share of the height that a line may take, if another follows
SHORTEST, TALLEST = 22, 40  # rows of a table
SHORTEST_SUM = 110
STRETCH = {Kind.BARS: 1, Kind.SUMS: 5}  # how columns share the width that is left
ALIGN = {Kind.FIGURES: RIGHT}
SLANT = 50  # degrees
LEGEND_ROW, LEGEND_COLUMNS, WIDEST_LEGEND = 14, 3, 200
RAMPS = {  # by whether the theme is dark: the shade of 0, then those from -1 up to 0, and from 0 up to 1
    False: "#efeeeb  #1f4266 #3b719a #6fa3c2 #b1cfdf #e4eef3  #f9ecdf #f1c39b #dd8450 #b04322 #5e1f14",
    True: "#27282a  #cfe8f7 #76aed1 #43789c #2f4d63 #273038  #342b29 #6a3c2b #b45f39 #eb9564 #ffe2c6",
}
STOPS = np.append(np.linspace(-1, 0, 5), np.linspace(0, 1, 5))
TOKEN_GAP, THINNEST_TOKEN = 4, 10
NAMED_ROW = 11  # the least height that holds a name
ROW = 22  # of a matrix that scrolls
WIDEST_CELL, TALLEST_CELL = 180, 100
HEADER, KEY_WIDTH, NAME_WIDTH = 26, 112, 420
SHORT_NAME = 3  # characters; such names head their columns even if only some of them fit
ROOMY = 600  # in a box this wide, columns that cannot be named are numbered
HUGE = 20  # a font size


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
    size = LARGE if canvas.width(*figures, size=LARGE) <= text.width else NORMAL + 4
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
    needed = [canvas.width(*sorted(each.texts, key=len)[-8:], size=size, bold=True) for each in columns]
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
            canvas.text(cell, shortened(value, cell.width, lambda text: canvas.width(text, size=size)), size=size)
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
    slot, longest = 0.9 * box.width / len(states), canvas.width(*states, bold=True)
    labeled, level = canvas.width(*written) < slot, longest + 16 < slot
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
    width = min(canvas.width(*labels, bold=True) + 26, WIDEST_LEGEND)
    columns = min(ceil(len(names) / fitting), LEGEND_COLUMNS)
    rows = min(ceil(len(names) / columns), fitting)
    left, step = box.cut_right(columns * width).left + 8, min(box.height / rows, SHORTEST)
    for place, name in enumerate(names[: rows * columns]):
        canvas.name(
            Box(left + place // rows * width, box.top + place % rows * step, width - 8, step), name, labels[place]
        )


def shades(levels: Array, dark: bool) -> Array:
    """RGB for rows of levels from -1 to 1. The square root keeps small chances visible."""
    codes = channels(RAMPS[dark].split())
    parts = [np.interp(np.sign(levels) * np.sqrt(abs(levels)), STOPS, part) for part in codes[1:].T]
    return np.where(levels[..., None], np.dstack(parts), codes[0]).astype(np.uint8)


def _axis(states: Sequence[str], room: float, least: float, most: float) -> Axis:
    token = np.isin(states, TOKENS)
    gaps = TOKEN_GAP * np.diff(token, append=token[-1])
    room -= gaps.sum()
    size = max(min(room / len(states), most, (room - THINNEST_TOKEN * token.sum()) / max(sum(~token), 1)), least, 0.1)
    return Axis(np.maximum(size, THINNEST_TOKEN * token) + gaps, gaps + np.digitize(size, [5, 24]))


def draw_heat_map(heat: HeatMap, canvas: FigureCanvas, box: Box) -> Grid:
    """START and END stand apart, on scales of their own. One that scrolls keeps room for every name and number."""
    labels, roomy, header = heat.labels or heat.rows, box.width > ROOMY, box.cut_top(HEADER)
    left = min(canvas.width(*labels, bold=True) + 24 * (1 + roomy), NAME_WIDTH)
    most_left = box.width * (0.25 if len(labels) > FEW else 0.45)
    named = heat.scrolls or (len(labels) * NAMED_ROW <= box.height and left < most_left)
    left = left if named else canvas.width(START, size=TINY) + 6
    box.cut_left(left + max(box.width - left - WIDEST_CELL * len(heat.columns), 0) / 2 * roomy)
    box.cut_right(6)  # over which the name of END may hang
    # Of many cells, the largest and the smallest are the widest.
    by_size = np.argsort(np.where(heat.shades, abs(heat.shades), 0.1), axis=None)
    widest = by_size if len(by_size) <= FEW**2 else by_size[[0, len(by_size) // 2, -1]]
    needed = 8 + max(canvas.width(heat.text(*divmod(cell, len(heat.columns)))) for cell in widest)
    rows = _axis(heat.rows, box.height, ROW * heat.scrolls, TALLEST_CELL)
    columns = _axis(heat.columns, box.width, max(needed + 6, ROW) * heat.scrolls, WIDEST_CELL)
    grid, width = canvas.grid(box, rows, columns), columns.sizes.min()
    with canvas.within(box.inset(-1)):
        _draw_cells(heat, canvas, grid, needed)

    heads = {name: name for name in heat.columns if name not in TOKENS}
    if not all(canvas.width(name, size=TINY) < width + 2 or len(name) <= SHORT_NAME for name in heads):
        heads = {name: str(number) for number, name in enumerate(heads, 1) if named and roomy}
    with canvas.within(box.inset(-left, -2)):
        for row in rows.seen:
            line, state, label = grid.row(row).but(left=box.left - left, width=left - 4), heat.rows[row], labels[row]
            if named:
                number = f"  {heads[state]}" if heads.get(state, state) != state else ""
                canvas.name(line, state, label + number, RIGHT, SMALL if line.height >= 12 else TINY + 1)
            elif state in TOKENS:
                canvas.note(line, state, RIGHT, TINY)
            else:
                canvas.swatch(line.cut_right(8), state)
    longest = canvas.width(*heads.values())
    size = SMALL if longest < width else TINY
    with canvas.within(header.but(left=box.left, width=box.width).inset(-12, 0)):
        for column in columns.seen:
            above, state = grid.column(column, header), heat.columns[column]
            line = above.cut_top(15).inset(-12, 0)
            canvas.swatch(above.cut_top(8), state)
            if state in TOKENS:
                canvas.note(line, state, CENTER, TINY)
            elif not column % np.ceil(longest * size / SMALL / (width + 1)):
                canvas.text(line, heads.get(state, ""), CENTER, size, canvas.ink(state))
    return grid


def _draw_cells(heat: HeatMap, canvas: FigureCanvas, grid: Grid, needed: float) -> None:
    """`needed` is the width of the widest number."""
    levels = heat.shades / heat.strongest
    if heat.chances is not None and not heat.top:
        for part in (np.s_[:, np.isin(heat.columns, END)], *np.flatnonzero(np.isin(heat.rows, TOKENS))):
            levels[part] = -heat.chances[part] / (heat.chances[part].max(initial=0) or 1)

    def spot(row: int, column: int) -> Hotspot:
        source, target = heat.rows[row], heat.columns[column]
        said = f"{(heat.labels or heat.rows)[row]} → {target}\n{heat.text(row, column)}"
        tip = heat.tip(row, column) if heat.tip else said
        return Hotspot(grid.cell(row, column), tip, target if source in TOKENS else source, (source, target))

    canvas.tiles(grid, colors := shades(levels, canvas.dark), spot)
    width, height = grid.columns.sizes.min(), grid.rows.sizes.min()
    room = min(width / needed * SMALL, height * 0.75)
    size = HUGE if room > 1.5 * HUGE else NORMAL if room > 1.15 * NORMAL else SMALL * (room >= SMALL)
    if size or (heat.written in (chance, signed) and width >= ROW - 2 and height >= 14):
        for cell in product(grid.rows.seen, grid.columns.seen):
            text = heat.text(*cell) if size else _brief(heat.shades[cell])
            if text != "0" or (size and heat.chances is None):
                canvas.text_on(QColor(*colors[cell].tolist()), grid.cell(*cell), text, size or TINY)
    source, target = canvas.marked or [canvas.selected] * 2
    if across := heat.rows.count(source) == 1 and grid.row(heat.rows.index(source)):
        canvas.frame(across, canvas.theme.muted if canvas.marked else canvas.theme.text)
    if target in heat.columns:
        canvas.frame(grid.column(column := heat.columns.index(target), grid.box), canvas.theme.muted)
        if across and canvas.marked:
            canvas.frame(grid.column(column, across).inset(-1), canvas.theme.text, 2.5)


def _brief(value: float) -> str:
    """Two places, for a narrow cell. What only rounds to 0 or 1 says so."""
    if round(value, 2) in (-1, 0, 1):
        return "~" * bool(abs(value - round(value)) > 1e-14) + f"{value:z.0f}"
    return f"{value:.2f}".replace("0.", ".").replace("-", "−")


def draw_key(heat: HeatMap, canvas: FigureCanvas, line: Box) -> None:
    """The scale of the colors' shades, at the end of the line."""
    top, beyond = heat.strongest, "+" * (len(heat.columns) > FEW and heat.strongest < 1)
    canvas.note(line.cut_right(42), f"{100 * top:.{int(top < 0.1)}f}%{beyond}")
    ramp = shades(np.linspace(0.001, 1, 54)[None], canvas.dark)
    canvas.painter.drawImage(line.cut_right(62).inset(4).rect, to_image(ramp))
    canvas.note(line.cut_right(8), "0")
    if END in heat.columns and not heat.top and line.width > ROOMY / 2:
        canvas.note(line.inset(10, 0), "Blue is on a scale of its own", RIGHT)
