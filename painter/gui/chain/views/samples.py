"""The samples as strips of color, with a picture's traced strokes; and moods, which are choices among them."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListView

from painter.api.analysis import Analysis, words
from painter.api.analysis.comparison import Comparison
from painter.api.analysis.report import Numbers, Section
from painter.api.analysis.sections import Choices
from painter.base.arrays import Array
from painter.gui.chain.canvas import CENTER, DIMMED, RIGHT, TINY, FigureCanvas, Hotspot, text_color_on
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, has_samples, quiet_list, untinted_icon
from painter.gui.widgets.basic import push_button
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import tip
from painter.markov.chain import END, START
from painter.model.artist import Artist
from painter.model.painting import Surface
from painter.model.palette import Palette
from painter.model.sample import GAP, PictureFeatures, Sample
from painter.model.strokes import Regions

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ICON = QSize(44, 30)
GAP_GRAY = (128, 128, 128)
TRACE_WIDTH = 640
TOKEN = 52  # the room for START or END beside a strip
NAME = 130
KEY_ROW = 18
KEY_NAMES = 64  # more would crowd out the strips
NAMED_SQUARE = 38
MOST_SQUARES = 4_000  # of one sample in the list
SQUARES = (24, 18, 14, 10, 7)  # sides to try, for strips too long to be named


class _Samples(QAbstractListModel):
    def __init__(self, parent: QListView, checkable: bool) -> None:
        super().__init__(parent)
        self.checkable = checkable
        self.artist: Artist | None = None
        self.places: tuple[int, ...] = ()
        self.checked: set[int] = set()
        self.icons: dict[int, QIcon] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.places)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self.checkable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.artist is None:
            return None
        place = self.places[index.row()]
        sample = self.artist.samples[place]
        if role == Role.DecorationRole:
            if place not in self.icons:
                self.icons[place] = _icon(sample, self.artist.palette)
            return self.icons[place]
        if role == Role.CheckStateRole and self.checkable:
            return Qt.CheckState.Checked if place in self.checked else Qt.CheckState.Unchecked
        return sample.name if role == Role.DisplayRole else tip(sample.name) if role == Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.checked ^= {self.places[index.row()]}
        self.dataChanged.emit(index, index)
        return True


class SampleChecklist(QListView):
    def __init__(self, checkable: bool = False) -> None:
        super().__init__()
        self.samples = _Samples(self, checkable)
        self.setModel(self.samples)
        quiet_list(self, "Samples", 220)
        self.setIconSize(ICON)
        self.setUniformItemSizes(True)

    def offer(self, artist: Artist, places: tuple[int, ...], checked: tuple[int, ...] = ()) -> None:
        """The same places keep their current row, and their scrolling unless others are now checked."""
        model, same = self.samples, places == self.samples.places
        unseen = bool(checked) and set(checked) != model.checked  # chosen by the seed, not by clicks here
        if not same:
            model.beginResetModel()
        model.artist, model.places, model.checked, model.icons = artist, places, set(checked), {}
        if not same:
            model.endResetModel()
            if not model.checkable:
                self.setCurrentIndex(model.index(0))
        if unseen:
            self.scrollTo(model.index(places.index(min(checked))), QListView.ScrollHint.PositionAtTop)
        self.viewport().update()


def _icon(sample: Sample, palette: Palette) -> QIcon:
    if sample.features:
        pixels = sample.features.thumbnail
    else:
        pixels = np.vstack([palette.rgb, GAP_GRAY]).astype(np.uint8)[sample.states[None, : ICON.width()]]
    mode = Qt.TransformationMode.SmoothTransformation if sample.features else Qt.TransformationMode.FastTransformation
    return untinted_icon(QPixmap.fromImage(to_image(pixels).scaled(ICON * 2, mode=mode)))


class SamplesView(ChainView):
    title, name, applies = "Samples", "samples", staticmethod(has_samples)

    def make_controls(self) -> Controls:
        self.side_panel = self.list = SampleChecklist()
        self.list.selectionModel().currentChanged.connect(self.changed)
        return []

    def fit_controls(self, analysis: Analysis) -> None:
        self.list.offer(analysis.artist, analysis.places)
        self.list.setVisible(any(sample.features for sample in analysis.samples))

    def plan(self, analysis: Analysis) -> Plan:
        return partial(self.figure, analysis, self.choices(), max(self.list.currentIndex().row(), 0))

    @staticmethod
    def figure(analysis: Analysis, choices: Choices, current: int = 0) -> Figure:
        said, samples = words.about_samples(analysis), analysis.samples
        if not samples:
            return Figure(said)
        if not any(sample.features for sample in samples):
            lengths = np.array([len(sample.states) for sample in samples]).clip(max=MOST_SQUARES)
            return Figure(said, partial(_draw_all, analysis, lengths), partial(_table, analysis, samples))
        sample, pictures = samples[current], {}
        if features := sample.features:
            pictures["The picture"] = to_image(features.thumbnail)
            if features.trace is not None:
                traced = _traced(sample, features, analysis.artist.palette, choices.selected)
                pictures[f"Traced into {len(sample.states):,} strokes"] = traced
        return Figure(said, partial(_draw_one, analysis, sample, pictures), partial(_table, analysis, (sample,)))


class MoodsView(ChainView):
    title = "Moods"

    def make_controls(self) -> Controls:
        self.side_panel = self.list = SampleChecklist(checkable=True)
        listed, chosen = self.list.samples, self.focus.samples_chosen
        listed.dataChanged.connect(lambda: chosen.emit(tuple(sorted(listed.checked))))
        everything = push_button("All samples", lambda: chosen.emit(listed.places))
        automatic = push_button("Let the seed choose", lambda: chosen.emit(()))
        return ["Check the samples to paint from, or", everything, automatic]

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return len(analysis.artist.samples) > 1

    def fit_controls(self, analysis: Analysis) -> None:
        artist, painting = analysis.artist, analysis.painting
        checked = (painting.recipe.samples or painting.mood) if painting and analysis.places else ()
        self.list.offer(artist, tuple(range(len(artist.samples))), checked)

    @staticmethod
    def figure(analysis: Analysis, choices: Choices) -> Figure | Section:
        artist, painting = analysis.artist, analysis.painting
        own, mood = (painting.chain, painting.mood) if painting else (artist.chain, ())
        if not analysis.places or not set(own.names) <= set(artist.palette.names):
            return Figure("This painting has colors or samples that the artist lacks, so the two cannot be compared.")
        if artist.edited_chain is not None:
            said = "The edited matrix stands in for every mood, until it is reset."
        elif 0 < len(mood) < len(artist.samples):
            said = f"This painting's mood is {len(mood)} of the {len(artist.samples):,} samples."
        else:
            said = "This painting comes from all the samples. Check a few to give it a mood."
        both = Comparison(("the painting", "the artist"), artist.palette, (own, artist.learned_chain))
        return replace(both.section(), words=f"{said} Here it is beside the whole artist as learned. {both.summary}")


def _table(analysis: Analysis, samples: tuple[Sample, ...]) -> Numbers:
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


def _draw_one(analysis: Analysis, sample: Sample, pictures: dict[str, QImage], canvas: FigureCanvas) -> None:
    room = canvas.bounds
    top = room.height() * 0.6 if pictures else 0
    for place, (caption, image) in enumerate(pictures.items()):
        half = QRectF(TOKEN + place * (room.width() / 2 - TOKEN + 8), 0, room.width() / 2 - TOKEN - 8, top - 30)
        drawn = canvas.picture(half, image)
        canvas.note(QRectF(half.left(), drawn.bottom() + 4, half.width(), 16), caption, CENTER)
    box = QRectF(TOKEN, top, room.width() - 2 * TOKEN, room.height() - top - 34)
    fits = (side for side in range(40, 1, -1) if (box.width() // side) * (box.height() // side) >= len(sample.states))
    side = next(fits, 1)
    bottom = _draw_strip(canvas, box, analysis, sample, int(box.width() // side * (box.height() // side)), side, side)
    canvas.note(
        QRectF(box.left(), bottom + 16, box.width(), 16), "Its colors in order, row by row, like lines of text", CENTER
    )


def _draw_all(analysis: Analysis, shown: Array, canvas: FigureCanvas) -> None:
    room, samples = canvas.bounds, analysis.samples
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
        _draw_strip(canvas, box, analysis, sample, shown[place], width, height)


def _draw_key(canvas: FigureCanvas, corner: QPointF, names: tuple[str, ...]) -> float:
    """Names for squares that are too small to carry their own. Returns its height."""
    if len(names) > KEY_NAMES:
        return 0
    width = min(max(canvas.width(name, bold=True) for name in names) + 30, NAME + 30)
    across = max(int((canvas.bounds.right() - corner.x()) // width), 1)
    for place, name in enumerate(names):
        row, column = divmod(place, across)
        canvas.name(QRectF(column * width, row * KEY_ROW, width - 8, KEY_ROW).translated(corner), name)
    return (row + 1) * KEY_ROW + 10


def _draw_strip(
    canvas: FigureCanvas, box: QRectF, analysis: Analysis, sample: Sample, most: int, width: int, height: int
) -> float:
    """The first states of a sample, wrapped into rows. Returns where they end."""
    states, length, names = sample.states[:most], len(sample.states), [*analysis.artist.palette.names, "gap"]
    per_row = int(box.width() // width)
    rows = math.ceil(len(states) / per_row)

    def square(step: int) -> QRectF:
        return QRectF(box.left() + step % per_row * width, box.top() + step // per_row * height, width, height)

    colors = np.array([canvas.color(name).getRgb() for name in names[:-1]] + [canvas.theme.panel.getRgb()])
    strength = np.where([canvas.selected in (None, name) for name in names], 1, DIMMED)
    colors = (colors[GAP] + strength[:, None] * (colors - colors[GAP])).astype(int) @ [1 << 16, 1 << 8, 1, 1 << 24]
    if width >= NAMED_SQUARE:
        for step, state in enumerate(states.tolist()):
            canvas.fill(inner := square(step).adjusted(0, 0, -2, 0), color := QColor(int(colors[state])), 4)
            canvas.text(inner, names[state], CENTER, TINY + 2 * (width > 56), text_color_on(color))
    else:
        grid = np.full((rows + 1, per_row + 1), GAP)
        grid[:-1, :-1].flat[: len(states)] = states
        canvas.pixels(box.topLeft(), colors[grid][_spread(canvas, rows, height)][:, _spread(canvas, per_row, width)])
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
        return Hotspot(square(step), f"{step + 1:,} of {length:,}: {names[states[step]]}", names[states[step]])

    canvas.hit_tests.append(find)
    return box.top() + rows * height


def _spread(canvas: FigureCanvas, squares: int, side: int) -> Array:
    """For each pixel of the device, its square, or -1 on the seam between large ones."""
    square, within = np.divmod(np.arange(int(squares * side * canvas.scale)) / canvas.scale, side)
    return np.where((within >= side - 1) & (side > 6), -1, square).astype(int)
