"""The samples as strips of color from START to END; and for a picture, its traced strokes beside it."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage

from painter.api.analysis import Analysis, words
from painter.api.analysis.tables import Table
from painter.base.arrays import Array
from painter.gui.chain.canvas import CENTER, DIMMED, RIGHT, TINY, FigureCanvas, Hotspot, faded, text_color_on
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.sample_list import SampleChecklist
from painter.gui.chain.view import ChainView, Plan, only_words
from painter.gui.widgets.images import to_image
from painter.markov.chain import END, START
from painter.model.painting import Surface
from painter.model.palette import Palette
from painter.model.sample import GAP, PictureFeatures, Sample
from painter.model.strokes import Regions

TRACE_WIDTH = 640
TOKEN = 52  # the room for START or END beside a strip
NAME = 130
KEY_ROW = 18
KEY_NAMES = 64  # more would crowd out the strips
NAMED_SQUARE = 38
MOST_SQUARES = 4_000  # of one sample in the list
SQUARES = (24, 18, 14, 10, 7)  # sides to try, for strips too long to be named


class SamplesView(ChainView):
    title = "Samples"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.side_panel = self.list = SampleChecklist()
        self.list.selectionModel().currentChanged.connect(self.changed)

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return bool(analysis.samples)

    def fit_controls(self, analysis: Analysis) -> None:
        self.list.offer(analysis.artist, analysis.places)
        self.list.setVisible(any(sample.features for sample in analysis.samples))

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis, max(self.list.currentIndex().row(), 0), self.focus.name)


def figure(analysis: Analysis, current: int, selected: str | None) -> Figure:
    said, samples = words.about_samples(analysis), analysis.samples
    if not samples:
        return only_words(said)
    if not any(sample.features for sample in samples):
        lengths = np.array([len(sample.states) for sample in samples])
        return Figure(said, partial(_draw_all, analysis, lengths), partial(_table, analysis, samples))
    sample = samples[current]
    pictures = []
    if features := sample.features:
        pictures.append(("The picture", to_image(features.thumbnail)))
        if features.trace is not None:
            caption = f"Traced into {len(sample.states):,} strokes"
            pictures.append((caption, _traced(sample, features, analysis.artist.palette, selected)))
    return Figure(said, partial(_draw_one, analysis, sample, pictures), partial(_table, analysis, (sample,)))


def _table(analysis: Analysis, samples: tuple[Sample, ...]) -> Table:
    names = [*analysis.artist.palette.names, None]
    rows = [[s.name, step, names[state]] for s in samples for step, state in enumerate(s.states.tolist(), 1)]
    return [["sample", "step", "state"], *rows]


def _traced(sample: Sample, features: PictureFeatures, palette: Palette, selected: str | None) -> QImage:
    from painter.render.replay import render

    assert features.trace is not None
    rgb = palette.rgb
    if selected in palette.names:
        others = np.array(palette.names) != selected
        backdrop = 40 if palette.lab[palette.names.index(selected), 0] > 0.62 else 235
        rgb = np.where(others[:, None], backdrop + DIMMED * (rgb - float(backdrop)), rgb).astype(np.uint8)
    aspect = float(np.clip(features.thumbnail.shape[1] / features.thumbnail.shape[0], 0.05, 20))
    surface = Surface(
        aspect, rgb[sample.states[0]], replace(features.trace, color=rgb[sample.states]), Regions.none(), "flat", 0
    )
    width = TRACE_WIDTH * min(aspect, 1)
    return to_image(render(surface, (round(width), round(width / aspect))))


def _draw_one(analysis: Analysis, sample: Sample, pictures: list[tuple[str, QImage]], canvas: FigureCanvas) -> None:
    room = canvas.bounds
    top = room.height() * 0.6 if pictures else 0
    for place, (caption, image) in enumerate(pictures):
        half = QRectF(TOKEN + place * (room.width() / 2 - TOKEN + 8), 0, room.width() / 2 - TOKEN - 8, top - 30)
        drawn = canvas.picture(half, image)
        canvas.note(QRectF(half.left(), drawn.bottom() + 4, half.width(), 16), caption, CENTER)
    box = QRectF(TOKEN, top, room.width() - 2 * TOKEN, room.height() - top - 34)
    fits = (side for side in range(40, 1, -1) if (box.width() // side) * (box.height() // side) >= len(sample.states))
    side = next(fits, 1)
    states = sample.states[: int(box.width() // side * (box.height() // side))]
    bottom = _draw_strip(canvas, box, analysis, states, len(sample.states), side, side)
    canvas.note(
        QRectF(box.left(), bottom + 16, box.width(), 16), "Its colors in order, row by row, like lines of text", CENTER
    )


def _draw_all(analysis: Analysis, lengths: Array, canvas: FigureCanvas) -> None:
    room, samples, shown = canvas.bounds, analysis.samples, lengths.clip(max=MOST_SQUARES)
    left = min(max(canvas.width(sample.name) for sample in samples[:200]) + 8, NAME) + TOKEN
    across = room.width() - left - TOKEN - 20
    if shown.max() * NAMED_SQUARE <= across:
        width, height = int(min(across // shown.max(), 72)), int(np.clip(room.height() // len(samples) - 8, 22, 44))
    else:
        fits = (
            s
            for s in SQUARES
            if shown.max() * s <= across or (np.ceil(shown / (across // s)) * s + 8).sum() <= room.height()
        )
        width = height = next(fits, SQUARES[-2])
    key = 0 if width >= NAMED_SQUARE else _draw_key(canvas, QPointF(left, -canvas.scroll.y()), analysis.chain.names)
    heights = np.ceil(shown / (across // width)) * height + 8
    tops = key + np.cumsum(heights) - heights - canvas.scroll.y()
    canvas.extent = QSizeF(0, key + heights.sum() - 8)
    for place in np.flatnonzero((tops < room.height()) & (tops + heights > 0)).tolist():
        sample, box = samples[place], QRectF(left, tops[place], across, heights[place])
        canvas.note(QRectF(0, box.top(), left - TOKEN - 4, max(height, 12)), sample.name)
        _draw_strip(canvas, box, analysis, sample.states[: shown[place]], lengths[place], width, height)


def _draw_key(canvas: FigureCanvas, corner: QPointF, names: tuple[str, ...]) -> float:
    """Names for squares that are too small to carry their own. Returns its height."""
    if len(names) > KEY_NAMES:
        return 0
    x, y = corner.x(), corner.y()
    for name in names:
        width = min(canvas.width(name, bold=True) + 30, NAME + 30)
        if x + width > canvas.bounds.right():
            x, y = corner.x(), y + KEY_ROW
        canvas.name(QRectF(x, y, width - 8, KEY_ROW), name)
        x += width
    return y - corner.y() + KEY_ROW + 10


def _draw_strip(
    canvas: FigureCanvas, box: QRectF, analysis: Analysis, states: Array, length: int, width: int, height: int
) -> float:
    """The first `states` of a sample of this `length`, wrapped into rows. Returns where they end."""
    names = analysis.artist.palette.names
    per_row = int(box.width() // width)
    rows = math.ceil(len(states) / per_row)

    def square(step: int) -> QRectF:
        return QRectF(box.left() + step % per_row * width, box.top() + step // per_row * height, width, height)

    if width >= NAMED_SQUARE:
        for step, state in enumerate(states.tolist()):
            _draw_named(canvas, square(step).adjusted(0, 0, -2, 0), None if state == GAP else names[state])
    else:
        grid = np.full((rows + 1, per_row + 1), GAP)
        grid[:-1, :-1].flat[: len(states)] = states
        canvas.pixels(
            box.topLeft(),
            _colors(canvas, names)[grid][_spread(canvas, rows, height)][:, _spread(canvas, per_row, width)],
        )
    last, line = square(len(states) - 1), max(height, 12)
    if analysis.chain.tokens:
        canvas.name(QRectF(box.left() - TOKEN - 2, box.top(), TOKEN, line), START, RIGHT, TINY)
    if length > len(states):
        canvas.note(
            QRectF(last.right() + 4, last.bottom() - line, 2 * TOKEN, line), f"+{length - len(states):,}", size=TINY
        )
    elif analysis.chain.tokens:
        canvas.name(QRectF(last.right() + 3, last.bottom() - line + 9 * (height < 9), TOKEN, line), END, size=TINY)

    def find(point: QPointF) -> Hotspot | None:
        row, column = int((point.y() - box.top()) // height), int((point.x() - box.left()) // width)
        step = row * per_row + column
        if not (0 <= column < per_row and 0 <= step < len(states)):
            return None
        name = None if states[step] == GAP else names[states[step]]
        return Hotspot(square(step), f"{step + 1:,} of {length:,}: {name or 'a gap'}", name)

    canvas.hit_tests.append(find)
    return box.top() + rows * height


def _draw_named(canvas: FigureCanvas, box: QRectF, name: str | None) -> None:
    if name is None:
        canvas.note(box, "gap", CENTER, TINY)
    elif canvas.selected in (None, name):
        canvas.patch(box, name, 4)
        canvas.text(
            box.adjusted(2, 0, -2, 0), name, CENTER, TINY + 2 * (box.width() > 56), text_color_on(canvas.color(name))
        )
    else:
        canvas.fill(box, faded(canvas.color(name), DIMMED), 4)
        canvas.note(box.adjusted(2, 0, -2, 0), name, CENTER, TINY + 2 * (box.width() > 56))


def _colors(canvas: FigureCanvas, names: tuple[str, ...]) -> Array:
    """32-bit colors of the states, dimmed but for the selected one; and last, the panel's."""
    rgb = np.array([color.getRgb() for color in (*map(canvas.color, names), canvas.theme.panel)])[:, :3]
    panel = rgb[-1]
    strength = np.array([1 if canvas.selected in (None, name) else DIMMED for name in (*names, None)])
    return (panel + strength[:, None] * (rgb - panel)).astype(np.uint32) @ [1 << 16, 1 << 8, 1] | 0xFF000000


def _spread(canvas: FigureCanvas, squares: int, side: int) -> Array:
    """For each pixel of the device, its square, or -1 on the seam between large ones."""
    square, within = np.divmod(np.arange(int(squares * side * canvas.scale)) / canvas.scale, side)
    return np.where((within >= side - 1) & (side > 6), -1, square).astype(int)
