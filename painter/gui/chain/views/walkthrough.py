"""A walk-through: one stroke of the painting at a time, with the row that it came from and the draws that give it."""

from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from painter.api.analysis import Analysis
from painter.api.analysis.numbers import called, chance, percent
from painter.api.analysis.report import Column, Kind, Table
from painter.base.arrays import Array
from painter.gui.chain.blocks import HEADER, SHORTEST, draw_table
from painter.gui.chain.canvas import CENTER, RIGHT, TINY, FigureCanvas, inset, text_color_on
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, set_quietly
from painter.gui.widgets.basic import push_button
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.markov.chain import END, START
from painter.model.painting import Painting

PICTURE = 520  # the longer side, in the window's pixels
RECENT = 9


class WalkthroughView(ChainView):
    title = "Walk-through"

    def make_controls(self) -> Controls:
        self.stroke, self.slid = self.number("Stroke", 1, 1, 1), self.slider("Stroke", 0, 420)
        self.total = label()
        self.slid.valueChanged.connect(lambda place: self.stroke.setValue(place + 1))
        self.stroke.valueChanged.connect(lambda number: self.focus.stroke_shown.emit(number - 1))
        back, forward = push_button("Back", self.stroke.stepDown), push_button("Next stroke", self.stroke.stepUp)
        for button in (back, forward):
            button.setAutoRepeat(True)
        self._painting: Painting | None = None
        return [back, forward, 8, self.slid, self.stroke, self.total]

    def fit_controls(self, analysis: Analysis) -> None:
        if (painting := self.focus.painting) is not self._painting:
            self._painting, count = painting, len(painting.state) if painting else 1
            self._replay = cache(partial(_replay_of, painting, self.slid.devicePixelRatioF()))
            set_quietly(self.stroke, min(self.stroke.value(), count), max(count, 1))
            self.total.setText(f"of {count:,}")

    def plan(self, analysis: Analysis) -> Plan:
        set_quietly(self.slid, self.stroke.value() - 1, self.stroke.maximum() - 1)
        if not (self._painting and len(self._painting.state)):
            return partial(Figure, "There are no strokes to walk through.")
        return partial(_figure, self._painting, self._replay, self.stroke.value() - 1)


def _replay_of(painting: Any, scale: float) -> Any:
    from painter.render.replay import Replay

    width = PICTURE * scale * min(painting.aspect, 1)
    return Replay(painting, (round(width), round(width / painting.aspect)))


def _figure(painting: Painting, replay: Any, stroke: int) -> Figure:
    """A painting does not keep its random numbers, so this shows the range of those that give its stroke."""
    chain, walk, image = painting.chain, painting.walk, to_image(replay().seek(stroke + 1))
    context, row = chain.row_after(painting.state[:stroke][walk[:stroke] == walk[stroke]])
    chosen, ends = painting.state[stroke] + chain.tokens, row.cumsum()
    if not context and painting.recipe.start:
        row, ends = np.eye(len(row))[chosen], np.arange(len(row)) >= chosen
    spans = np.array([f"{end - part:z.3f} to {end:.3f}" for part, end in zip(row, ends, strict=True)])
    source = f"the row of {', '.join(map(called, context))}" if context else "the opening shares"
    said = f"Stroke {stroke + 1:,} is drawn from {source}. Any number from {spans[chosen]} gives "
    said += f"{called(chain.states[chosen])} ({percent(row[chosen])})."
    if stroke + 1 < len(walk) and walk[stroke + 1] != walk[stroke]:
        said += " The next draw gave END, which closed this walk."
    if painting.conditioned:
        said += " This walk was held to a length, which tilted its real odds."

    def table(places: Array) -> Table:
        draws = Column("Takes the draws", spans[places])
        states = Column("Next", np.take(chain.states, places).tolist(), Kind.STATES)
        return Table([states, Column("Probability", row[places], written=chance), draws])

    def draw(canvas: FigureCanvas) -> None:
        room, width, places = canvas.bounds, canvas.bounds.width() * 0.52 - 36, np.flatnonzero(row)
        shown = canvas.picture(room.adjusted(width + 36, 24, 0, 0), image)
        canvas.text(QRectF(0, 0, width, 16), "1. The walk so far", bold=True)
        canvas.text(QRectF(0, 88, width, 16), f"2. A draw from {source}, laid out from 0 to 1", bold=True)
        canvas.text(QRectF(shown.left(), 0, width, 16), "3. The stroke", bold=True)
        _ring_stroke(canvas, shown, painting, stroke)
        _draw_recent(canvas, width, painting, stroke)
        parts = {at: QRectF((ends[at] - row[at]) * width, 112, max(row[at] * width - 1, 1), 34) for at in places}
        for at, part in parts.items():
            canvas.patch(part, state := chain.states[at])
            if part.width() > canvas.width(state) + 6:
                canvas.text(part, state, CENTER, color=text_color_on(canvas.color(state)))
            canvas.hotspot(part, f"{state}\n{spans[at]}", state)
        canvas.frame(inset(parts[chosen], -1.5), canvas.theme.accent, 2, 3)
        canvas.note(scale := QRectF(0, 150, width, 12), "0")
        canvas.note(scale, "1", RIGHT)
        box = QRectF(0, 160, width, room.height() - 160)
        fit = max(int((box.height() - HEADER) // SHORTEST), 1)
        first = max(min(int(places.searchsorted(chosen)) - fit // 2, len(places) - fit), 0)
        canvas.selected = chain.states[chosen]
        draw_table(canvas, box, table(places[first:]), scrolls=False)

    return Figure(said, draw, table(np.flatnonzero(row)).numbers)


def _ring_stroke(canvas: FigureCanvas, picture: QRectF, painting: Painting, stroke: int) -> None:
    points = painting.strokes.points[stroke] * picture.height() + (picture.left(), picture.top())
    reach = painting.strokes.width[stroke] * picture.height() / 2 + 5
    ring = QRectF(QPointF(*points.min(0) - reach), QPointF(*points.max(0) + reach)).intersected(inset(picture, 2))
    canvas.frame(ring, canvas.theme.panel, 4, 8)
    canvas.frame(ring, canvas.theme.accent, 2, 8)


def _draw_recent(canvas: FigureCanvas, room: float, painting: Painting, stroke: int) -> None:
    chain, walk, states = painting.chain, painting.walk, []
    for step in range(max(stroke - RECENT, 0), stroke + 1):
        if chain.tokens and (step == 0 or walk[step] != walk[step - 1]):
            states += [END, START] if step else [START]
        states.append(chain.names[painting.state[step]])
    count = int(np.clip(room // max(canvas.width(state, TINY + 1) + 2 for state in chain.states), 2, RECENT))
    for place, state in enumerate(states[-count:]):
        canvas.mark(square := QRectF(place * room / count, 24, room / count - 5, 34), state)
        canvas.note(QRectF(square.left() - 2, square.bottom() + 4, square.width() + 4, 12), state, CENTER, TINY + 1)
    canvas.frame(inset(square, -1.5), canvas.theme.accent, 2, 7)
