"""The state diagram: states on a ring or a line, and an arrow for each transition above a threshold."""

import math
from functools import partial
from itertools import permutations, starmap

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import chance, percent
from painter.api.analysis.sections import Choices, cell_tip
from painter.base.arrays import Array
from painter.gui.chain.canvas import (
    CENTER,
    NORMAL,
    RIGHT,
    SMALL,
    TINY,
    FigureCanvas,
    around,
    faded,
    inset,
    polygon,
    text_color_on,
)
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, set_quietly
from painter.gui.widgets.text import label
from painter.markov.analysis.structure import path_order
from painter.markov.chain import Chain

LEGIBLE_ARROWS = 40  # or, for many states, this many to each:
ARROWS_A_STATE = 2.6
MOST_ARROWS = 350
LABELED_ARROWS = 32
NAMED_STATES = 12  # more are numbered, beside a key
LONGEST_LINE = 40
SHORT_NAME = 3  # characters, which fit in any state's circle
LONGEST_FRACTION = 5
TOKEN_NAME = 24
LOOP_LABEL = 15
KEY_COLUMN, KEY_ROW = 200, 14
CURVE, FINE_CURVE = np.linspace(0, 1, 41), np.linspace(0, 1, 200)
LABEL_PLACES = [20, 14, 26, 9, 31]  # along the curve


class DiagramView(ChainView):
    title, name = "State diagram", "diagram"

    def make_controls(self) -> Controls:
        self.threshold, self.reading = self.slider("Threshold", 100, 260), label()
        self._names: tuple[str, ...] = ()
        return ["Hide arrows below", self.threshold, self.reading]

    def fit_controls(self, analysis: Analysis) -> None:
        chain = analysis.chain
        if chain.names != self._names:
            self._names = chain.names
            set_quietly(self.threshold, legible_threshold(chain))

    def plan(self, analysis: Analysis) -> Plan:
        self.reading.setText(f"{self.threshold.value()}%")
        return partial(self.figure, analysis, self.choices(), self.threshold.value())

    @staticmethod
    def figure(analysis: Analysis, choices: Choices, threshold: int | None = None) -> Figure:
        """`threshold` is in percent."""
        chain, matrix, exact = analysis.chain, analysis.chain.matrix, analysis.exact
        least = (legible_threshold(chain) if threshold is None else threshold) / 100
        arrows = np.argwhere((matrix >= least - 1e-12) & (matrix > 0)).tolist()
        arrows = sorted(arrows, key=lambda arrow: matrix[tuple(arrow)])[-MOST_ARROWS:]
        said = "Each arrow is a step that a walk can take, and the wider, the likelier. A loop repeats its state. "
        if len(arrows) == (count := np.count_nonzero(matrix)):
            said += f"All {count:,} are shown."
        else:
            carried = percent(sum(analysis.long_run[a] * matrix[a, b] for a, b in arrows))
            said += f"The {len(arrows):,} shown, of {count:,}, carry {carried} of the steps in the long run."
        if choices.selected and choices.selected in chain.names:
            said += f" {words.about_row(analysis, choices.selected)}"
        line, cells = _line_order(chain), matrix
        if (
            exact
            and not chain.fitted
            and all(len(str(c)) <= LONGEST_FRACTION and c.denominator % 10 for c in exact.matrix.flat)
        ):
            cells = exact.matrix
        numbers = [
            ["from", "to", "probability"],
            *([chain.states[a], chain.states[b], matrix[a, b]] for a, b in sorted(arrows)),
        ]
        draw = partial(_draw, analysis, line or _ring_order(chain), bool(line), cells, arrows)
        return Figure(said + words.of_pairs(chain), draw, numbers.copy)


def legible_threshold(chain: Chain) -> int:
    """In percent: the least that leaves few enough arrows to follow."""
    chances = np.sort(chain.matrix, axis=None)[::-1]
    legible = int(max(LEGIBLE_ARROWS, ARROWS_A_STATE * len(chain.states)))
    return math.ceil(100 * chances[legible]) if legible < len(chances) and not _line_order(chain) else 0


def _line_order(chain: Chain) -> list[int] | None:
    return path_order(chain.matrix) if len(chain.states) <= LONGEST_LINE else None


def _ring_order(chain: Chain) -> list[int]:
    """An order around the ring in which most arrows are short, found by moving one state at a time."""
    count = len(chain.states)
    ring = list(range(count))
    if count > NAMED_STATES:
        return ring  # numbered states are easier to find in order
    apart = np.abs(np.arange(count)[:, None] - np.arange(count))
    span, weight = np.sqrt(np.minimum(apart, count - apart)), chain.matrix + (chain.matrix > 0) / 4

    def length(order: list[int]) -> float:
        return round(float((weight[np.ix_(order, order)] * span).sum()), 9)

    def moved(old: int, new: int) -> list[int]:
        rest = ring[:old] + ring[old + 1 :]
        return [*rest[:new], ring[old], *rest[new:]]

    while (best := min([ring, *starmap(moved, permutations(range(1, count), 2))], key=length)) is not ring:
        ring = best
    return [0, *ring[:0:-1]] if chain.tokens and ring[1] == count - 1 else ring


def _ring(box: QRectF, count: int) -> tuple[Array, Array]:
    """Evenly spaced places on an ellipse, clockwise from the left, as complex numbers; and the way out from each."""
    down = box.height() / 2
    across = min(box.width() / 2, down * (1 if count < 4 else 1.6 if count <= NAMED_STATES else 1.9))
    angles = np.linspace(math.pi, 3 * math.pi, 721)
    along = np.append(0, np.abs(np.diff(across * np.cos(angles) + 1j * down * np.sin(angles))).cumsum())
    angles = np.interp((np.arange(count) + 0.5 * (count > 3)) / count * along[-1], along, angles)
    outward = down * np.cos(angles) + 1j * across * np.sin(angles)
    middle = complex(box.center().x(), box.center().y())
    return middle + (across * np.cos(angles) + 1j * down * np.sin(angles)) * (count > 1), outward / np.abs(outward)


def _line(box: QRectF, count: int) -> tuple[Array, Array]:
    """Evenly spaced places from left to right; and the way out from each, which is up except at the ends."""
    gap = min(box.width() / max(count - 1, 1), 240)
    outward = np.full(count, -1j)
    outward[0], outward[-1] = -1, 1
    return box.center().x() + (np.arange(count) - (count - 1) / 2) * gap + 1j * box.center().y(), outward


def _draw(
    analysis: Analysis, order: list[int], straight: bool, cells: Array, arrows: list[list[int]], canvas: FigureCanvas
) -> None:
    chain, box, count = analysis.chain, QRectF(canvas.bounds), len(order)
    named = count <= NAMED_STATES or (straight and max(map(len, chain.states)) <= SHORT_NAME)
    if not named:
        box.setRight(_draw_key(canvas, chain))
        box.setLeft(TOKEN_NAME * chain.tokens)
    radius = (46 if count < 5 else 29) if named else float(np.clip(1.35 * box.height() / count, 2, 15))
    radius = min(radius, box.height() / 9)
    if straight:
        radius = min(box.width() / (4.4 * count), 38)
        box.setHeight(min(box.height(), 4 * radius + 130))
        canvas.used_height = box.height() if named else canvas.used_height
    positions, margin = np.argsort(order), radius * 2 + (22 + 14 * straight if named else 6)
    centers, outward = (values[positions] for values in (_line if straight else _ring)(inset(box, margin), count))
    chosen = chain.states.index(canvas.selected) if canvas.selected in chain.names else None
    top = max((chain.matrix[a, b] for a, b in arrows if chain.states[a] in chain.names), default=1)
    paths, labels = [], []
    for source, target in sorted(arrows, key=lambda arrow: (chosen in arrow, chosen == arrow[0])):
        share = chain.matrix[source, target]
        weight = min(share / top, 1) if chain.states[source] in chain.names else share * 0.6
        width = 0.8 + weight * (radius / 4 + 1.5) * (0.55 if source == target else 1)
        if source == target:
            path = _loop(centers[source], outward[source], radius)
            places = path[LABEL_PLACES[:1]] + outward[source] * (LOOP_LABEL + width)
        else:
            ahead = (positions[target] - positions[source]) % count
            path = _arc(centers, source, target, radius, min(ahead, count - ahead), [target, source] in arrows)
            places = path[LABEL_PLACES]
            if straight:  # beside the arrow, which is too short to be written on
                places = places[:1] + (-1j if centers[target].real > centers[source].real else 1j) * (10 + width / 2)
        opacity = 0.4 + 0.45 * weight if chosen is None else 1 if chosen == target else 0.16
        _draw_arrow(
            canvas, path, width, canvas.theme.accent if source == chosen else faded(canvas.theme.muted, opacity)
        )
        paths.append(path)
        if named and (
            chosen in (source, target) or (chosen is None and len(arrows) <= LABELED_ARROWS * (1 + straight))
        ):
            rounded = cells.dtype != object and 0.005 <= share < 0.995
            labels.append((places, f"{share:.2f}" if rounded else chance(cells[source, target])))
        canvas.hotspot(around(places[0], 9), cell_tip(chain, source, target), chain.states[source])
    _draw_labels(canvas, labels, np.array(paths), NORMAL if count < 5 + 3 * straight else SMALL)
    for place, center in enumerate(centers):
        _draw_node(canvas, analysis, place, around(center, radius), named)


def _arc(centers: Array, source: int, target: int, radius: float, positions_apart: int, answered: bool) -> Array:
    """Bowed toward the middle, to clear the states between; and to its left, so that an arrow back runs apart."""
    start, end = centers[source], centers[target]
    left, halfway = -1j * (end - start) / abs(end - start), (start + end) / 2
    inward = left * np.sign(((centers.mean() - halfway) / left).real.round(6))
    room = abs(centers.mean() - halfway)
    bend = halfway + inward * (positions_apart > 1) * min(radius * (1.4 + 0.9 * positions_apart), 0.9 * room)
    if answered or positions_apart == 1:
        bend += left * min(0.14 * abs(end - start) + 10, radius + 8)

    def curve(steps: Array) -> Array:
        return (1 - steps) ** 2 * start + 2 * steps * (1 - steps) * bend + steps**2 * end

    path = curve(FINE_CURVE)
    clear = FINE_CURVE[(np.abs(path - start) > radius + 1) & (np.abs(path - end) > radius + 2)]
    return curve(clear[0] + CURVE * (clear[-1] - clear[0]) if len(clear) > 1 else CURVE)


def _draw_labels(canvas: FigureCanvas, labels: list[tuple[Array, str]], paths: Array, size: int) -> None:
    """Each at the first of its places that no other label or arrow crosses."""
    label_boxes: list[QRectF] = []
    for places, text in labels:
        width = canvas.width(text, size) + 6
        options = [QRectF(place.real - width / 2, place.imag - size / 2 - 1, width, size + 3) for place in places]
        crowding = [
            (np.abs(paths - place).min(1) < width / 2).sum() + 3 * sum(map(inset(option, -2).intersects, label_boxes))
            for place, option in zip(places, options, strict=True)
        ]
        label_boxes.append(options[np.argmin(crowding)])
        canvas.fill(label_boxes[-1], faded(canvas.theme.panel, 0.92), 4)
        canvas.text(label_boxes[-1], text, CENTER, size)


def _loop(center: complex, outward: complex, radius: float) -> Array:
    reach = max(radius * 0.52, 6.5)
    return center + outward * (radius + reach * 0.72 + reach * np.exp(1j * (CURVE - 0.5) * 4.3))


def _draw_arrow(canvas: FigureCanvas, path: Array, width: float, color: QColor) -> None:
    length = min(4 + 1.7 * width, abs(np.diff(path)).sum() / 2.5)
    to_go = np.append(np.abs(np.diff(path))[::-1].cumsum()[::-1], 0)
    neck = complex(np.interp(length, to_go[::-1], path[::-1]))
    canvas.line(polygon(np.append(path[to_go > length][::2], neck)), color, width)
    wing = 1j * (2 + 0.85 * width) * np.sign(path[-1] - neck)
    canvas.shape(np.array([neck + wing, path[-1], neck - wing]), color)


def _draw_node(canvas: FigureCanvas, analysis: Analysis, place: int, box: QRectF, named: bool) -> None:
    chain = analysis.chain
    state, radius = chain.states[place], box.width() / 2
    if state in chain.names:
        canvas.patch(box, state, radius)
        text = state if named else str(place + 1 - chain.tokens)
        sizes = (NORMAL + 4, NORMAL, TINY + 1) if named else (TINY + (radius > 12),)
        size = next((size for size in sizes if canvas.width(text, size) < box.width() * 0.8), sizes[-1])
        label_box = box.adjusted(0, radius - size, 0, size - radius)
        if (overhang := (canvas.width(text, size) + 4 - box.width()) / 2) > 0:
            label_box.adjust(-overhang, 0, overhang, 0)
            if named:
                canvas.fill(label_box, canvas.color(state), 4)
        if radius >= 7:
            canvas.text(label_box, text, CENTER, size, text_color_on(canvas.color(state)))
    else:
        canvas.fill(box, canvas.theme.raised, radius, canvas.theme.muted)
        if named:
            canvas.text(box, state, CENTER, SMALL, bold=True)
        else:
            canvas.mark(inset(box, radius / 3), state)
            canvas.text(QRectF(box.left() - 44, box.top(), 40, box.height()), state, RIGHT, TINY, bold=True)
    if state == canvas.selected:
        canvas.frame(inset(box, -2.5), canvas.theme.accent, 2, radius + 2.5)
    canvas.hotspot(box, f"{state}\nSteady state {percent(analysis.long_run[place])}", state)


def _draw_key(canvas: FigureCanvas, chain: Chain) -> float:
    """The names of the numbered states, as many as fit in three columns. Returns its left edge."""
    room = canvas.bounds
    columns = min(math.ceil(len(chain.names) / (room.height() // KEY_ROW)), 3)
    rows = int(min(math.ceil(len(chain.names) / columns), room.height() // KEY_ROW))
    width = min(max(canvas.width(f"{len(chain.names)}  {name}", bold=True) for name in chain.names) + 26, KEY_COLUMN)
    left, step = room.right() - columns * width, min(room.height() / rows, 22)
    for place, name in enumerate(chain.names[: rows * columns]):
        line = QRectF(left + place // rows * width, place % rows * step, width - 4, step)
        canvas.name(line, name, words=f"{place + 1}  {name}")
    return left - 8
