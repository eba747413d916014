"""A Sankey diagram: where 1,000 strokes of each color go next."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import called, several
from painter.api.analysis.report import HeatMap
from painter.api.analysis.sections import Choices
from painter.base.arrays import Array
from painter.gui.chain.canvas import LEFT, RIGHT, SMALL, TINY, FigureCanvas, Hotspot, faded, polygon
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView

STROKES = 1_000
SOURCES = 8  # at a time, by their shares
TARGETS = 16  # the rest are gathered into one
NODE = 14
LABEL = 215
LINE = 11  # the least height of a node with its name
ALONG = np.linspace(0, 1, 32)


class FlowView(ChainView):
    title, name = "Flow", "flow"

    @staticmethod
    def figure(analysis: Analysis, choices: Choices) -> Figure:
        chain, noun, told = analysis.chain, words.nouns(analysis), words.state_to_explain(analysis, choices.selected)
        by_share = (np.argsort(-analysis.shares, kind="stable") + chain.tokens).tolist()
        sources = sorted(by_share[by_share.index(chain.place(told)) // SOURCES * SOURCES :][:SOURCES])
        every = STROKES * chain.matrix
        row, flows = every[chain.place(told)], every[sources]
        likeliest = np.argsort(-row, kind="stable")[: min(3, np.count_nonzero(row))]
        going = [f"{row[place]:,.0f} to {called(chain.states[place])}" for place in likeliest]
        going += ["the rest elsewhere"] * (int(np.count_nonzero(row)) > len(going))
        said = (
            f"Take {STROKES:,} {noun.step}s of each {noun.state} on the left, and the bands show what comes next. "
            f"Of those from {called(told)}, on average, {words.joined(going)}."
        )
        said += f" Select another {noun.state} to see it among those of a like share." * (len(by_share) > SOURCES)
        weight = flows.sum(0) + len(sources) * row * (told == choices.selected)
        kept = np.sort(np.argsort(-weight, kind="stable")[: min(TARGETS, np.count_nonzero(weight))])
        rest = np.delete(flows, kept, axis=1)
        names, targets = ([chain.states[place] for place in places] for places in (sources, kept))
        targets += [several(rest.any(0).sum(), "other")] * bool(rest.any())
        draw = partial(_draw, names, targets, np.column_stack([flows[:, kept], rest.sum(1)])[:, : len(targets)])
        return Figure(said, draw, HeatMap("", chain.states, chain.states, every).numbers)


def _stacked(sizes: Array, unit: float, box: QRectF) -> Array:
    """The tops of nodes that fill the box's height, each with room for a name."""
    slots = np.maximum(sizes * unit, LINE)
    gap = (box.height() - slots.sum()) / max(len(sizes) - 1, 1)
    return box.top() + np.cumsum(slots + gap) - gap - slots / 2 - sizes * unit / 2


def _draw(sources: list[str], targets: list[str], flows: Array, canvas: FigureCanvas) -> None:
    box, arriving = canvas.bounds.adjusted(LABEL, 24, -LABEL, -6), flows.sum(0)
    unit = (box.height() - 18) / flows.sum()
    for _ in range(4):  # thin nodes still take a line each, which leaves less for the rest
        unit *= min((box.height() - 4 * len(targets) - 14) / np.maximum(arriving * unit, LINE).sum(), 1)
    lefts, rights = _stacked(flows.sum(1), unit, box), _stacked(arriving, unit, box)
    starts = lefts[:, None] + (flows.cumsum(1) - flows) * unit
    ends = rights + (flows.cumsum(0) - flows) * unit
    canvas.text(QRectF(box.left() - LABEL, 0, LABEL + NODE, 16), "Now", RIGHT, bold=True)
    canvas.text(QRectF(box.right() - NODE, 0, LABEL, 16), "Next", bold=True)
    highlighted = canvas.selected if canvas.selected in sources else None
    for row, column in sorted(np.argwhere(flows).tolist(), key=lambda cell: sources[cell[0]] == highlighted):
        thickness, count = flows[row, column] * unit, f"{flows[row, column]:,.0f}"
        start = QRectF(box.left() + NODE, starts[row, column], canvas.width(count, TINY + 1) + 11, thickness)
        drop = (ends[row, column] - start.top()) * ALONG**2 * (3 - 2 * ALONG)
        edge = start.left() + (box.width() - 2 * NODE) * ALONG + 1j * (start.top() + drop)
        band = np.append(edge, edge[::-1] + 1j * thickness)
        opacity = 0.55 if highlighted is None else 0.85 if sources[row] == highlighted else 0.12
        canvas.shape(band, faded(canvas.line_color(sources[row]), opacity))
        if thickness >= 10 and highlighted in (None, sources[row]):
            label = start.adjusted(4, thickness / 2 - 5.5, 0, 5.5 - thickness / 2)
            canvas.fill(label, faded(canvas.theme.panel, 0.85), 3)
            canvas.text(label.translated(4, 0), count, size=TINY + 1)
        spot = Hotspot(start, f"{sources[row]} → {targets[column]}\n{count} of {STROKES:,}", sources[row])
        canvas.hit_tests.append(partial(_on_band, band, spot))

    def node(name: str, left: float, top: float, size: float, part: str = "") -> None:
        bar, first = QRectF(left, top, NODE, max(size * unit, 1)), left == box.left()
        line = QRectF(0 if first else bar.right() + 8, bar.center().y() - 7, LABEL - 8, 14)
        canvas.patch(bar, name)
        canvas.text(line, f"{name}:  {part}{size:,.0f}", RIGHT if first else LEFT, SMALL + 1, canvas.ink(name))
        canvas.hotspot(bar.united(line), name, name)

    for name, top in zip(sources, lefts, strict=True):
        node(name, box.left(), top, STROKES)
    for column, name in enumerate(targets):
        part = f"{flows[sources.index(highlighted), column]:,.0f} of " if highlighted else ""
        node(name, box.right() - NODE, rights[column], arriving[column], part)


def _on_band(band: Array, spot: Hotspot, point: QPointF) -> Hotspot | None:
    return spot if polygon(band).containsPoint(point, Qt.FillRule.OddEvenFill) else None
