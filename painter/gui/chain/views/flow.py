"""A Sankey diagram: where 1,000 strokes of each color go next."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt

from painter.api.analysis import Analysis, words
from painter.api.analysis.report import HeatMap, Section, called, several
from painter.api.analysis.sections import Choices
from painter.base.arrays import Array
from painter.gui.chain.blocks import Drawing
from painter.gui.chain.boxes import Box
from painter.gui.chain.canvas import LEFT, RIGHT, SMALL, TINY, FigureCanvas, Hotspot, faded, polygon
from painter.gui.chain.view import ChainView

STROKES = 1_000
SOURCES = 8  # at a time, by their shares
TARGETS = 16  # the rest are gathered into one
NODE, LABEL = 14, 207
LINE = 11  # the least height of a node with its name
ALONG = np.linspace(0, 1, 32)


def _largest(values: Array, count: int) -> Array:
    """Their places, the largest first, and none of 0."""
    return np.argsort(-values, kind="stable")[: min(count, np.count_nonzero(values))]


def _flow(analysis: Analysis, choices: Choices) -> Section:
    chain, noun, told = analysis.chain, analysis.noun, words.state_to_explain(analysis, choices.selected)
    by_share = (np.argsort(-analysis.shares, kind="stable") + chain.tokens).tolist()
    sources = sorted(by_share[by_share.index(chain.place(told)) // SOURCES * SOURCES :][:SOURCES])
    every = STROKES * chain.matrix
    row, flows = every[chain.place(told)], every[sources]
    going = [f"{row[place]:,.0f} to {called(chain.states[place])}" for place in _largest(row, 4)]
    going[3:] = ["the rest elsewhere"] * (len(going) > 3)
    said = (
        f"Take {STROKES:,} {noun.step}s of each {noun.state} on the left, and the bands show what comes next. "
        f"Of those from {called(told)}, on average, {words.joined(going)}."
    )
    said += f" Select another {noun.state} to see it among those of a like share." * (len(by_share) > SOURCES)
    kept = np.sort(_largest(flows.sum(0) + len(sources) * row * (told == choices.selected), TARGETS))
    rest = np.delete(flows, kept, 1)
    targets = chain.named(kept) + [several(rest.any(0).sum(), "other")] * bool(rest.any())
    draw = partial(_draw, chain.named(sources), targets, np.c_[flows[:, kept], rest.sum(1)][:, : len(targets)])
    return Section("", said, [[Drawing(draw)]], numbers=HeatMap("", chain.states, chain.states, every).numbers)


class FlowView(ChainView):
    title, name, figure = "Flow", "flow", _flow


def _draw(sources: list[str], targets: list[str], flows: Array, canvas: FigureCanvas, whole: Box) -> Box:
    box, arriving = whole.but(), flows.sum(0)
    header, _, label = box.cut_top(24), box.cut_bottom(6), min(LABEL, 0.3 * box.width)
    canvas.text(header.cut_left(label + NODE + 8), "Now", RIGHT, bold=True)
    canvas.text(header.cut_right(label + NODE + 8), "Next", bold=True)
    unit = (box.height - 18) / flows.sum()
    for _ in range(4):  # thin nodes still take a line each, which leaves less for the rest
        unit *= min((box.height - 4 * len(targets) - 14) / np.maximum(arriving * unit, LINE).sum(), 1)
    chosen = sources.index(canvas.selected) if canvas.selected in sources else None

    def draw_nodes(names: list[str], sizes: Array, align: Qt.AlignmentFlag) -> Array:
        """They fill the height of a strip that is cut off the box. Returns their tops."""
        cut, slots = box.cut_left if align is RIGHT else box.cut_right, np.maximum(sizes * unit, LINE)
        labels, _, bars = cut(label), cut(8), cut(NODE)
        gap = (box.height - slots.sum()) / max(len(sizes) - 1, 1)
        tops = box.top + np.cumsum(slots + gap) - gap - (slots + sizes * unit) / 2
        for place, name in enumerate(names):
            canvas.patch(bar := bars.but(top=tops[place], height=max(sizes[place] * unit, 1)), name)
            part = "" if chosen is None or align is RIGHT else f"{flows[chosen, place]:,.0f} of "
            line = labels.but(top=bar.middle.imag - 7, height=14)
            canvas.text(line, f"{name}:  {part}{sizes[place]:,.0f}", align, SMALL + 1, canvas.ink(name))
            for spot in (bar, line):
                canvas.hotspot(spot, name, name)
        return tops

    starts = draw_nodes(sources, flows.sum(1), RIGHT)[:, None] + (flows.cumsum(1) - flows) * unit
    ends = draw_nodes(targets, arriving, LEFT) + (flows.cumsum(0) - flows) * unit
    for row, column in sorted(np.argwhere(flows).tolist(), key=lambda cell: cell[0] == chosen):
        source, count = sources[row], f"{flows[row, column]:,.0f}"
        start = Box(box.left, starts[row, column], 36, flows[row, column] * unit)
        drop = (ends[row, column] - start.top) * ALONG**2 * (3 - 2 * ALONG)
        edge = box.left + box.width * ALONG + 1j * (start.top + drop)
        band = np.append(edge, edge[::-1] + 1j * start.height)
        canvas.shape(
            band, faded(canvas.line_color(source), 0.55 if chosen is None else 0.85 if row == chosen else 0.12)
        )
        if start.height >= 10 and chosen in (None, row):
            canvas.tag(start.middle, count, TINY + 1)
        spot = Hotspot(start, f"{source} → {targets[column]}\n{count} of {STROKES:,}", source)
        canvas.area(box, partial(_on_band, band, spot))
    return whole


def _on_band(band: Array, spot: Hotspot, point: QPointF) -> Hotspot | None:
    return spot if polygon(band).containsPoint(point, Qt.FillRule.OddEvenFill) else None
