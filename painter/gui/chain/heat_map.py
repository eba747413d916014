"""Draws a matrix as a heat map. START and END stand apart, in a hue and on scales of their own."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from PySide6.QtGui import QColor

from painter.api.analysis.report import FEW, HeatMap, chance, signed
from painter.base.arrays import Array
from painter.gui.chain.boxes import Axis, Box, Grid
from painter.gui.chain.canvas import CENTER, NORMAL, RIGHT, SMALL, TINY, FigureCanvas, Hotspot, channels, text_color_on
from painter.gui.widgets.drawing import to_image
from painter.markov.chain import END, START, TOKENS

RAMPS = {  # by whether the theme is dark: the shade of 0, then those from -1 up to 0, and from 0 up to 1
    False: "#efeeeb  #1f4266 #3b719a #6fa3c2 #b1cfdf #e4eef3  #f9ecdf #f1c39b #dd8450 #b04322 #5e1f14",
    True: "#27282a  #cfe8f7 #76aed1 #43789c #2f4d63 #273038  #342b29 #6a3c2b #b45f39 #eb9564 #ffe2c6",
}
STOPS = np.append(np.linspace(-1, 0, 5), np.linspace(0, 1, 5))
TOKEN_GAP, THINNEST_TOKEN = 4, 10
NAMED_ROW = 11  # the least height that holds a name
ROW = 22  # of a matrix that scrolls
WIDEST, TALLEST = 180, 100  # cells
HEADER, KEY_WIDTH, NAME_WIDTH = 26, 112, 420
SHORT_NAME = 3  # characters; such names head their columns even if only some of them fit
ROOMY = 600  # in a box this wide, columns that cannot be named are numbered
HUGE = 20  # a font size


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
    """One that scrolls keeps room for every name and number."""
    labels, roomy, header = heat.labels or heat.rows, box.width > ROOMY, box.cut_top(HEADER)
    left = min(max(canvas.width(label, bold=True) for label in labels) + 24 * (1 + roomy), NAME_WIDTH)
    most_left = box.width * (0.25 if len(labels) > FEW else 0.45)
    named = heat.scrolls or (len(labels) * NAMED_ROW <= box.height and left < most_left)
    left = left if named else canvas.width(START, TINY) + 6
    box.cut_left(left + max(box.width - left - WIDEST * len(heat.columns), 0) / 2 * roomy)
    box.cut_right(6)  # over which the name of END may hang
    # Of many cells, the largest and the smallest are the widest.
    by_size = np.argsort(np.where(heat.shades, abs(heat.shades), 0.1), axis=None)
    widest = by_size if len(by_size) <= FEW**2 else by_size[[0, len(by_size) // 2, -1]]
    needed = 8 + max(canvas.width(heat.text(*divmod(cell, len(heat.columns)))) for cell in widest)
    rows = _axis(heat.rows, box.height, ROW * heat.scrolls, TALLEST)
    columns = _axis(heat.columns, box.width, max(needed + 6, ROW) * heat.scrolls, WIDEST)
    grid, width = canvas.grid(box, rows, columns), columns.sizes.min()
    with canvas.within(box.inset(-1)):
        _draw_cells(heat, canvas, grid, needed)

    heads = {name: name for name in heat.columns if name not in TOKENS}
    if not all(canvas.width(name, TINY) < width + 2 or len(name) <= SHORT_NAME for name in heads):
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
    longest = max(map(canvas.width, heads.values()), default=1)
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
                canvas.text(grid.cell(*cell), text, CENTER, size or TINY, text_color_on(QColor(*colors[cell].tolist())))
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
