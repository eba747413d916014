"""Transitions as pictures: arrows between states on a ring or a line, and a Sankey diagram of where strokes go next."""

import math
from functools import partial
from itertools import permutations, starmap

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from painter.api.analysis import Analysis, words
from painter.api.analysis.report import HeatMap, Section, called, chance, percent, several
from painter.api.analysis.sections import Choices, cell_tip
from painter.base.arrays import Array
from painter.gui.chain.blocks import Drawing, draw_legend
from painter.gui.chain.canvas import (
    CENTER,
    LEFT,
    NORMAL,
    RIGHT,
    SMALL,
    TINY,
    Box,
    FigureCanvas,
    Hotspot,
    faded,
    polygon,
)
from painter.gui.chain.view import ChainView, Controls, number, slider_for
from painter.markov.chain import Chain
from painter.markov.solving import distances

LEGIBLE_ARROWS, ARROWS_A_STATE = 40, 2.6  # whichever is more
LABELED_ARROWS, MOST_ARROWS = 32, 350
NAMED_STATES = 12  # more are numbered, beside a legend
LONGEST_LINE = 40
SHORT_NAME = 3  # characters, which fit in any state's circle
LONGEST_FRACTION = 5
CURVE = np.linspace(0, 1, 400)
LABEL_PLACES = np.array([0.5, 0.35, 0.65, 0.22, 0.78])  # along an arrow
STROKES = 1_000
SOURCES = 8  # at a time, by their shares
TARGETS = 16  # the rest are gathered into one
NODE, LABEL = 14, 207
NAMED_NODE = 11  # the least height of a node with its name
ALONG = np.linspace(0, 1, 32)


def _diagram(analysis: Analysis, choices: Choices, threshold: int | None = None) -> Section:
    """`threshold` is in percent."""
    chain, matrix, exact = analysis.chain, analysis.chain.matrix, analysis.exact
    least = (_legible_threshold(chain) if threshold is None else threshold) / 100
    arrows = sorted(map(tuple, np.argwhere((matrix >= least - 1e-12) * matrix)), key=matrix.item)[-MOST_ARROWS:]
    said = "Each arrow is a step that a walk can take, and the wider, the likelier. A loop repeats its state. "
    if len(arrows) == (count := np.count_nonzero(matrix)):
        said += f"All {count:,} are shown."
    else:
        carried = percent(sum(analysis.long_run[a] * matrix[a, b] for a, b in arrows))
        said += f"The {len(arrows):,} shown, of {count:,}, carry {carried} of the steps in the long run."
    if choices.selected in chain.names:
        said += f" {words.about_row(analysis, choices.selected)}"
    texts = {
        arrow: f"{matrix[arrow]:.2f}" if 0.005 <= matrix[arrow] < 0.995 else chance(matrix[arrow]) for arrow in arrows
    }
    if (
        exact
        and not chain.fitted
        and all(len(str(c)) <= LONGEST_FRACTION and c.denominator % 10 for c in exact.matrix.flat)
    ):
        texts = {arrow: str(exact.matrix[arrow]) for arrow in arrows}
    numbers = [["from", "to", "probability"], *([*chain.named(arrow), matrix[arrow]] for arrow in sorted(arrows))]
    line = _line_order(chain)
    draw = partial(_draw_diagram, analysis, np.argsort(line or _ring_order(chain)), bool(line), texts)
    return Section("", said + words.of_pairs(chain), [[Drawing(draw)]], numbers=numbers.copy)


class DiagramView(ChainView):
    title, name, figure, options = "State diagram", "diagram", _diagram, ("threshold",)

    def make_controls(self) -> Controls:
        self.threshold = number("Threshold", 0, 100, 0, suffix="%")
        return ["Hide arrows below", slider_for(self.threshold, 100, 260), self.threshold]

    def fit(self, analysis: Analysis) -> None:
        if not self.analysis or analysis.chain.names != self.analysis.chain.names:
            self.threshold.setValue(_legible_threshold(analysis.chain))


def _legible_threshold(chain: Chain) -> int:
    """In percent: the least that leaves few enough arrows to follow."""
    hidden = np.sort(chain.matrix, None)[: -int(max(LEGIBLE_ARROWS, ARROWS_A_STATE * chain.size))]
    return 0 if _line_order(chain) else math.ceil(100 * hidden.max(initial=0))


def _line_order(chain: Chain) -> list[int] | None:
    """The states from one end to the other, if every step stays put or goes to a neighbor on one line."""
    edges = (chain.matrix + chain.matrix.T > 0) & ~np.eye(chain.size, dtype=bool)
    steps = distances(edges, edges.sum(1).argmin())
    return steps.argsort().tolist() if steps.max() + 1 == chain.size <= LONGEST_LINE else None


def _ring_order(chain: Chain) -> list[int]:
    """An order around the ring in which most arrows are short, found by moving one state at a time."""
    ring = list(range(count := chain.size))
    if count > NAMED_STATES:
        return ring  # numbered states are easier to find in order
    apart = abs(np.subtract.outer(ring, ring))
    span, weight = np.sqrt(np.minimum(apart, count - apart)), chain.matrix + (chain.matrix > 0) / 4

    def length(order: list[int]) -> float:
        return (weight[np.ix_(order, order)] * span).sum().round(9)

    def moved(old: int, new: int) -> list[int]:
        order = ring.copy()
        order.insert(new, order.pop(old))
        return order

    while (best := min([ring, *starmap(moved, permutations(range(1, count), 2))], key=length)) is not ring:
        ring = best
    return [0, *ring[:0:-1]] if chain.tokens and ring[1] == count - 1 else ring


def _ring(box: Box, count: int) -> tuple[Array, Array]:
    """Evenly spaced places on an ellipse, clockwise from the left; and the way out from each."""
    down, angles = box.height / 2, np.pi * (1 + 2 * CURVE)
    across = min(box.width / 2, down * (1 if count < 4 else 1.6 if count <= NAMED_STATES else 1.9))
    ellipse = across * np.cos(angles) + 1j * down * np.sin(angles)
    along = abs(tangent := np.gradient(ellipse)).cumsum()
    wanted = (np.arange(count) + 0.5 * (count > 3)) / count * along[-1]
    return box.middle + np.interp(wanted, along, ellipse), np.sign(np.interp(wanted, along, -1j * tangent))


def _line(box: Box, count: int) -> tuple[Array, Array]:
    """Evenly spaced places from left to right; and the way out from each, which is up except at the ends."""
    reach = min(box.width, 240 * (count - 1)) / 2
    return box.middle + np.linspace(-reach, reach, count), np.array([-1, *[-1j] * (count - 2), 1])


def _draw_diagram(
    analysis: Analysis, positions: Array, straight: bool, arrows: dict[tuple, str], canvas: FigureCanvas, whole: Box
) -> Box:
    chain, box, count = analysis.chain, whole.but(), len(positions)
    named = count <= NAMED_STATES or (straight and max(map(len, chain.states)) <= SHORT_NAME)
    if not named:
        draw_legend(chain.names, [f"{place}  {name}" for place, name in enumerate(chain.names, 1)], canvas, box)
        box.cut_left(24 * chain.tokens)
    radius = min((46 if count < 5 else 29) if named else np.clip(1.35 * box.height / count, 2, 15), box.height / 9)
    if straight:
        radius = min(box.width / (4.4 * count), 38)
        box.height = min(box.height, 4 * radius + 130)
    inner = box.inset(radius * 2 + (22 + 14 * straight if named else 6))
    centers, outward = (values[positions] for values in (_line if straight else _ring)(inner, count))
    chosen = chain.place(canvas.selected) if canvas.selected in chain.names else None
    top = max((chain.matrix[a, b] for a, b in arrows if chain.states[a] in chain.names), default=1)
    crowd, labels = [], []
    for arrow in sorted(arrows, key=lambda arrow: (chosen in arrow, chosen == arrow[0])):
        source, target = arrow
        weight = chain.matrix[arrow] * (1 / top if chain.states[source] in chain.names else 0.6)
        width = 0.8 + weight * (radius / 4 + 1.5) * (0.55 if source == target else 1)
        if source == target:
            reach = max(radius * 0.52, 6.5)
            path = centers[source] + outward[source] * (radius + reach * (0.72 + np.exp(4.3j * (CURVE - 0.5))))
            places = path[[len(path) // 2]] + outward[source] * (15 + width)
        else:
            ahead = (positions[target] - positions[source]) % count
            path = _arc(centers, source, target, radius, min(ahead, count - ahead), arrow[::-1] in arrows)
            places = path[(LABEL_PLACES * len(path)).astype(int)]
            if straight:  # beside the arrow, which is too short to be written on
                places = places[:1] - 1j * np.sign(centers[target] - centers[source]) * (10 + width / 2)
        opacity = 0.4 + 0.45 * weight if chosen is None else 1 if chosen == target else 0.16
        _draw_arrow(
            canvas, path, width, canvas.theme.accent if source == chosen else faded(canvas.theme.muted, opacity)
        )
        crowd.append(np.resize(path[::8], 50))
        if named and (len(arrows) <= LABELED_ARROWS * (1 + straight) if chosen is None else chosen in arrow):
            labels.append((places, arrows[arrow]))
        canvas.hotspot(Box.around(places[0], 9), cell_tip(chain, *arrow), chain.states[source])
    size = NORMAL if count < 5 + 3 * straight else SMALL
    for places, text in labels:  # each at the first of its places that the fewest arrows and labels cross
        crossing = abs(places[:, None, None] - crowd).min(2) < canvas.width(text, size=size) / 2 + 3
        canvas.tag(place := places[crossing.sum(1).argmin()], text, size)
        crowd += [place + np.linspace(-14, 14, 50)] * 3
    for place, center in enumerate(centers):
        _draw_node(canvas, analysis, place, Box.around(center, radius), named)
    return box if named else whole


def _arc(centers: Array, source: int, target: int, radius: float, positions_apart: int, answered: bool) -> Array:
    """Bowed toward the middle, to clear the states between; and to its left, so that an arrow back runs apart."""
    start, end = centers[[source, target]]
    left, bend = -1j * np.sign(end - start), (start + end) / 2
    inward = centers.mean() - bend
    if positions_apart > 1:
        bend += (
            left
            * np.sign((inward / left).real.round(6))
            * min(radius * (1.4 + 0.9 * positions_apart), 0.9 * abs(inward))
        )
    if answered or positions_apart == 1:
        bend += left * min(0.14 * abs(end - start) + 10, radius + 8)
    path = (1 - CURVE) ** 2 * start + 2 * CURVE * (1 - CURVE) * bend + CURVE**2 * end
    clear = (abs(path - start) > radius + 1) & (abs(path - end) > radius + 2)
    return path[clear] if clear.sum() > 2 else path


def _draw_arrow(canvas: FigureCanvas, path: Array, width: float, color: QColor) -> None:
    along = abs(np.gradient(path)).cumsum()
    shaft = np.interp(np.linspace(0, max(along[-1] - 4 - 1.7 * width, 0.6 * along[-1]), 20), along, path)
    canvas.line(shaft, color, width)
    wing = 1j * (2 + 0.85 * width) * np.sign(path[-1] - shaft[-1])
    canvas.shape(np.array([shaft[-1] + wing, path[-1], shaft[-1] - wing]), color)


def _draw_node(canvas: FigureCanvas, analysis: Analysis, place: int, box: Box, named: bool) -> None:
    chain, radius = analysis.chain, box.width / 2
    if (state := chain.states[place]) not in chain.names:
        canvas.fill(box, canvas.theme.raised, radius, canvas.theme.muted)
        if named:
            canvas.text(box.inset(-20), state, CENTER, bold=True)
        else:
            canvas.swatch(box.inset(radius / 3), state)
            canvas.text(box.but(left=box.left - 44, width=40), state, RIGHT, TINY, bold=True)
    elif not named:
        canvas.chip(box, state, radius, str(place + 1 - chain.tokens), TINY + 1)
    elif (width := canvas.width(state, size=TINY + 1)) < 0.85 * box.width:
        canvas.chip(box, state, radius, state, NORMAL + 4)
    else:  # its name overhangs
        canvas.patch(box, state, radius)
        canvas.chip(Box.around(box.middle, 0.6 * width, 10), state, largest=TINY + 1)
    if state == canvas.selected:
        canvas.highlight(box, radius)
    canvas.hotspot(box, f"{state}\nSteady state {percent(analysis.long_run[place])}", state)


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
    draw = partial(_draw_flow, chain.named(sources), targets, np.c_[flows[:, kept], rest.sum(1)][:, : len(targets)])
    return Section("", said, [[Drawing(draw)]], numbers=HeatMap("", chain.states, chain.states, every).numbers)


class FlowView(ChainView):
    title, name, figure = "Flow", "flow", _flow


def _draw_flow(sources: list[str], targets: list[str], flows: Array, canvas: FigureCanvas, whole: Box) -> Box:
    box, arriving = whole.but(), flows.sum(0)
    header, _, label = box.cut_top(24), box.cut_bottom(6), min(LABEL, 0.3 * box.width)
    canvas.text(header.cut_left(label + NODE + 8), "Now", RIGHT, bold=True)
    canvas.text(header.cut_right(label + NODE + 8), "Next", bold=True)
    unit = (box.height - 18) / flows.sum()
    for _ in range(4):  # thin nodes still take a line each, which leaves less for the rest
        unit *= min((box.height - 4 * len(targets) - 14) / np.maximum(arriving * unit, NAMED_NODE).sum(), 1)
    chosen = sources.index(canvas.selected) if canvas.selected in sources else None

    def draw_nodes(names: list[str], sizes: Array, align: Qt.AlignmentFlag) -> Array:
        """They fill the height of a strip that is cut off the box. Returns their tops."""
        cut, slots = box.cut_left if align is RIGHT else box.cut_right, np.maximum(sizes * unit, NAMED_NODE)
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
