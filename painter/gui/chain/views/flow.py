"""A Sankey diagram: where 1,000 strokes of each color go next."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSignalBlocker
from PySide6.QtGui import QPainterPath

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import several
from painter.api.analysis.tables import Table, square
from painter.base.arrays import Array
from painter.gui.chain.canvas import RIGHT, SMALL, TINY, FigureCanvas, Hotspot, faded
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import ChainView, Plan, state_to_explain
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.text import label
from painter.markov.chain import Chain

STROKES = 1_000
SOURCES = 8  # at a time
TARGETS = 16  # the rest are gathered into one
NODE = 14
LABEL = 215
LINE = 15


class FlowView(ChainView):
    title = "Flow"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.group, self.caption = self.choice("Which states flow"), label("By their shares, show")
        self.controls = [self.caption, self.group, STRETCH]
        self._followed: str | None = None

    def fit_controls(self, analysis: Analysis) -> None:
        count = len(analysis.chain.names)
        groups = [f"{first + 1} to {min(first + SOURCES, count)}" for first in range(0, count, SOURCES)]
        with QSignalBlocker(self.group):
            self.group.clear()
            self.group.addItems(groups)
        self._followed = None
        for control in (self.caption, self.group):
            control.setVisible(len(groups) > 1)

    def plan(self, analysis: Analysis) -> Plan:
        chain, selected = analysis.chain, self.focus.name
        if selected != self._followed and selected in chain.names:
            with QSignalBlocker(self.group):
                self.group.setCurrentIndex(group_of(chain, selected))
        self._followed = selected
        return partial(figure, analysis, self.group.currentIndex(), selected)


def _commonest_first(chain: Chain) -> list[int]:
    return np.argsort(-chain.shares, kind="stable").tolist()


def group_of(chain: Chain, name: str | None) -> int:
    """States are shown a few at a time, the commonest first."""
    return _commonest_first(chain).index(chain.names.index(name)) // SOURCES if name and name in chain.names else 0


def figure(analysis: Analysis, group: int, selected: str | None) -> Figure:
    chain, noun = analysis.chain, words.nouns(analysis)
    sources = np.sort(_commonest_first(chain)[group * SOURCES :][:SOURCES]) + chain.tokens
    names = [chain.states[place] for place in sources]
    told = state_to_explain(analysis, selected)
    told = told if told in names else names[0]
    row = chain.matrix[chain.place(told)]
    likeliest = [place for place in np.argsort(-row, kind="stable")[:3] if row[place]]
    going = ", ".join(f"{STROKES * row[place]:,.0f} to {chain.states[place]}" for place in likeliest)
    others = ", and the rest elsewhere" if np.count_nonzero(row) > len(likeliest) else ""
    said = (
        f"Take {STROKES:,} {noun.step}s of each {noun.state} on the left, and the bands show what comes next. "
        f"Of those from {told}, on average, {going}{others}."
    )
    flows = STROKES * chain.matrix[sources]
    weight = flows.sum(0) + (len(sources) * STROKES * row if told == selected else 0)
    kept = np.sort(np.argsort(-weight, kind="stable")[: min(TARGETS, np.count_nonzero(weight))])
    rest = np.delete(flows, kept, axis=1)
    targets, flows = [chain.states[place] for place in kept], flows[:, kept]
    if rest.any():
        flows = np.column_stack([flows, rest.sum(1)])
        targets.append(several(rest.any(0).sum(), "other"))
    return Figure(said, partial(_draw, names, targets, len(kept), flows), partial(_table, chain))


def _table(chain: Chain) -> Table:
    return square(chain, (STROKES * chain.matrix).tolist())


def _stacked(sizes: Array, unit: float, box: QRectF) -> Array:
    """The tops of nodes that fill the box's height, each with room for a name."""
    slots = np.maximum(sizes * unit, LINE - 4)
    gap = (box.height() - slots.sum()) / max(len(sizes) - 1, 1)
    return box.top() + np.cumsum(slots + gap) - gap - slots / 2 - sizes * unit / 2


def _draw(sources: list[str], targets: list[str], named: int, flows: Array, canvas: FigureCanvas) -> None:
    box, arriving = canvas.bounds.adjusted(LABEL, 24, -LABEL, -6), flows.sum(0)
    unit = (box.height() - 18) / flows.sum()
    for _ in range(4):  # thin nodes still take a line each, which leaves less for the rest
        unit *= min((box.height() - 4 * len(targets) - 14) / np.maximum(arriving * unit, LINE - 4).sum(), 1)
    lefts, rights = _stacked(flows.sum(1), unit, box), _stacked(arriving, unit, box)
    starts = lefts[:, None] + (flows.cumsum(1) - flows) * unit
    ends = rights + (flows.cumsum(0) - flows) * unit
    canvas.text(QRectF(box.left() - LABEL, 0, LABEL + NODE, 16), "Now", RIGHT, bold=True)
    canvas.text(QRectF(box.right() - NODE, 0, LABEL, 16), "Next", bold=True)
    highlighted = canvas.selected if canvas.selected in sources else None
    for row, column in sorted(np.argwhere(flows).tolist(), key=lambda cell: sources[cell[0]] == highlighted):
        thickness, count = flows[row, column] * unit, f"{flows[row, column]:,.0f}"
        band = _band(
            QPointF(box.left() + NODE, starts[row, column]), QPointF(box.right() - NODE, ends[row, column]), thickness
        )
        opacity = 0.55 if highlighted is None else 0.85 if sources[row] == highlighted else 0.12
        canvas.shape(band, faded(canvas.line_color(sources[row]), opacity))
        band_start = QRectF(box.left() + NODE, starts[row, column], 44, thickness)
        if thickness >= 10 and highlighted in (None, sources[row]):
            label_box = QRectF(
                band_start.left() + 4, band_start.center().y() - 5.5, canvas.width(count, TINY + 1) + 7, 11
            )
            canvas.fill(label_box, faded(canvas.theme.panel, 0.85), 3)
            canvas.text(label_box.translated(4, 0), count, size=TINY + 1)
        spot = Hotspot(band_start, f"{sources[row]} → {targets[column]}\n{count} of {STROKES:,}", sources[row])
        canvas.hit_tests.append(partial(_on_band, band, spot))
    for name, top in zip(sources, lefts, strict=True):
        node = QRectF(box.left(), top, NODE, STROKES * unit)
        line = QRectF(0, node.center().y() - 8, LABEL - 8, 16)
        canvas.patch(node, name)
        canvas.text(
            line, f"{name}:  {STROKES:,}", RIGHT, SMALL + 1, canvas.theme.accent if name == highlighted else None
        )
        canvas.hotspot(node.united(line), name, name)
    for column, (name, top) in enumerate(zip(targets, rights, strict=True)):
        node = QRectF(box.right() - NODE, top, NODE, max(arriving[column] * unit, 1))
        line = QRectF(node.right() + 8, node.center().y() - 7, LABEL - 8, 14)
        count = (
            f"{arriving[column]:,.0f}"
            if highlighted is None
            else f"{flows[sources.index(highlighted), column]:,.0f} of {arriving[column]:,.0f}"
        )
        canvas.patch(node, name if column < named else "")
        canvas.text(
            line, f"{name}:  {count}", size=SMALL + 1, color=canvas.theme.accent if name == canvas.selected else None
        )
        canvas.hotspot(node.united(line), name, name)


def _on_band(band: QPainterPath, spot: Hotspot, point: QPointF) -> Hotspot | None:
    return spot if band.contains(point) else None


def _band(start: QPointF, end: QPointF, thickness: float) -> QPainterPath:
    middle, down = (start.x() + end.x()) / 2, QPointF(0, thickness)
    early, late = QPointF(middle, start.y()), QPointF(middle, end.y())
    path = QPainterPath(start)
    path.cubicTo(early, late, end)
    path.lineTo(end + down)
    path.cubicTo(late + down, early + down, start + down)
    return path
