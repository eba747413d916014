"""A walk-through: one stroke of the painting at a time, with the row that it came from and a draw that gives it."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QImage, QPainterPath

from painter.api.analysis import Analysis
from painter.api.analysis.numbers import decimal, percent
from painter.api.analysis.tables import table_of
from painter.gui.chain.canvas import CENTER, NORMAL, RIGHT, TINY, FigureCanvas, faded, inset, polygon, text_color_on
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import ChainView, Plan, only_words, set_quietly
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.markov.chain import END, START
from painter.markov.sampling.draws import Draw, draw_behind
from painter.model.painting import Painting

if TYPE_CHECKING:
    from painter.render.replay import Replay

PICTURE = 520  # the longer side, in the window's pixels
RECENT = 9
ROW = 21


@dataclass(eq=False)
class ReplayFrames:
    """A painting at any stroke. Only the one thread that works out figures uses it."""

    painting: Painting
    scale: float

    @cached_property
    def _replay(self) -> "Replay":
        from painter.render.replay import Replay

        aspect = self.painting.aspect
        width = PICTURE * self.scale * min(aspect, 1)
        return Replay(self.painting, (round(width), round(width / aspect)))

    def after(self, stroke: int) -> QImage:
        return to_image(self._replay.seek(stroke + 1))


class WalkthroughView(ChainView):
    title = "Walk-through"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.stroke, self.slid = self.number("Stroke", 1, 1, 1), self.slider("Stroke", 0, 0, 420)
        self.total = label()
        self.slid.valueChanged.connect(lambda place: self.stroke.setValue(place + 1))
        self.stroke.valueChanged.connect(lambda number: focus.stroke_shown.emit(number - 1))
        back, forward = push_button("Back", self.stroke.stepDown), push_button("Next stroke", self.stroke.stepUp)
        for button in (back, forward):
            button.setAutoRepeat(True)
        self.controls = [back, forward, 8, self.slid, self.stroke, self.total, STRETCH]
        self._frames: ReplayFrames | None = None

    def fit_controls(self, analysis: Analysis) -> None:
        painting = self.focus.painting
        if painting is not (self._frames and self._frames.painting):
            self._frames = ReplayFrames(painting, self.slid.devicePixelRatioF()) if painting else None
            count = len(painting.state) if painting else 1
            set_quietly(self.stroke, min(self.stroke.value(), count), count)
            self.total.setText(f"of {count:,}")

    def plan(self, analysis: Analysis) -> Plan:
        set_quietly(self.slid, self.stroke.value() - 1, self.stroke.maximum() - 1)
        if self._frames is None:
            return partial(only_words, "There is no painting to walk through yet.")
        return partial(_figure, self._frames, self.stroke.value() - 1)


def _figure(frames: ReplayFrames, stroke: int) -> Figure:
    painting = frames.painting
    chain, draw = painting.chain, draw_behind(painting.chain, painting.state, painting.walk, stroke)
    (low, high), name = draw.span, chain.states[draw.chosen]
    source = f"the row of {', '.join(draw.context)}" if draw.context else "the opening shares"
    said = f"Stroke {stroke + 1:,} is drawn from {source}. "
    said += f"A number from {low:.3f} to {high:.3f} gives {name}, a chance of {percent(high - low)}."
    if _closes(painting, stroke):
        said += f" The next draw gave {END}, which closed this walk."
    said += " The painting does not keep its random numbers, so the one shown is a stand-in from that range."
    if painting.conditioned:
        said += " This walk was held to a length, which tilted its real odds."
    table = partial(
        table_of,
        state=chain.states,
        probability=draw.row,
        up_to=draw.row.cumsum(),
        chosen=np.arange(len(draw.row)) == draw.chosen,
    )
    return Figure(said, partial(_draw, painting, stroke, draw, frames.after(stroke)), table)


def _closes(painting: Painting, stroke: int) -> bool:
    chain = painting.chain
    if stroke + 1 < len(painting.walk):
        return bool(painting.walk[stroke + 1] != painting.walk[stroke])
    return chain.tokens and not chain.trapped and bool(chain.matrix[painting.state[stroke] + 1, -1])


def _draw(painting: Painting, stroke: int, draw: Draw, image: QImage, canvas: FigureCanvas) -> None:
    room = canvas.bounds
    shown = canvas.picture(QRectF(room.width() * 0.52, 24, room.width() * 0.48, room.height() - 24), image, top=True)
    canvas.text(QRectF(shown.left(), 0, room.right() - shown.left(), 16), "3. The stroke", bold=True)
    with canvas.within(shown):
        _ring_stroke(canvas, shown, painting, stroke)
    box = QRectF(0, 0, room.width() * 0.52 - 36, 16)
    canvas.text(box, "1. The walk so far", bold=True)
    _draw_recent(canvas, QRectF(0, 24, box.width(), 34), painting, stroke)
    row = f"the row of {', '.join(draw.context)}" if draw.context else "the opening shares"
    canvas.text(box.translated(0, 88), f"2. A draw from {row}, laid out from 0 to 1", bold=True)
    _draw_row(canvas, QRectF(0, 134, box.width(), 34), painting, draw)
    _list_row(canvas, QRectF(0, 192, box.width(), room.height() - 192), painting, draw)


def _ring_stroke(canvas: FigureCanvas, picture: QRectF, painting: Painting, stroke: int) -> None:
    points = painting.strokes.points[stroke] * picture.height() + (picture.left(), picture.top())
    reach = painting.strokes.width[stroke] * picture.height() / 2 + 5
    ring = QRectF(QPointF(*points.min(0) - reach), QPointF(*points.max(0) + reach)).intersected(inset(picture, 2))
    canvas.frame(ring, canvas.theme.panel, 4, 8)
    canvas.frame(ring, canvas.theme.accent, 2, 8)


def _draw_recent(canvas: FigureCanvas, box: QRectF, painting: Painting, stroke: int) -> None:
    chain, walk, states = painting.chain, painting.walk, []
    for step in range(max(stroke - RECENT, 0), stroke + 1):
        if chain.tokens and (step == 0 or walk[step] != walk[step - 1]):
            states += [END, START] if step else [START]
        states.append(chain.names[painting.state[step]])
    longest = max(canvas.width(state, TINY + 1) for state in chain.states) + 2
    count = int(np.clip(box.width() // longest, 2, RECENT))
    states, width = states[-count:], box.width() / count
    for place, state in enumerate(states):
        square = QRectF(box.left() + place * width, box.top(), width - 5, box.height())
        if canvas.is_color(state):
            canvas.patch(square, state, 4)
        else:
            canvas.swatch(inset(square, 9), state)
        color = canvas.theme.accent if state == canvas.selected else canvas.theme.muted
        canvas.text(QRectF(square.left() - 2, square.bottom() + 4, width - 1, 12), state, CENTER, TINY + 1, color)
        canvas.hotspot(square, state, state)
    canvas.frame(inset(square, -1.5), canvas.theme.accent, 2, 5)


def _draw_row(canvas: FigureCanvas, box: QRectF, painting: Painting, draw: Draw) -> None:
    states, ends = painting.chain.states, draw.row.cumsum()
    for place in np.flatnonzero(draw.row):
        state, width = states[place], draw.row[place] * box.width()
        part = QRectF(box.left() + ends[place] * box.width() - width, box.top(), width - (width > 4), box.height())
        canvas.patch(part, state, 2 * (width > 8))
        if width > canvas.width(state) + 6:
            canvas.text(part, state, CENTER, color=text_color_on(canvas.color(state)))
        canvas.hotspot(part, f"{state}\nProbability {decimal(draw.row[place])}", state)
    scale = QRectF(box.left(), box.bottom() + 3, box.width(), 12)
    canvas.note(scale, "0")
    canvas.note(scale, "1", RIGHT)
    x, pointer = box.left() + draw.value * box.width(), QPainterPath()
    pointer.addPolygon(polygon(x + np.array([-6, 6, 0]), box.top() + np.array([-10, -10, -1])))
    canvas.shape(pointer, canvas.theme.accent)
    caption = QRectF(np.clip(x - 22, box.left(), box.right() - 44), box.top() - 25, 44, 14)
    canvas.text(caption, f"{draw.value:.3f}", CENTER, NORMAL, canvas.theme.accent, bold=True)


def _list_row(canvas: FigureCanvas, box: QRectF, painting: Painting, draw: Draw) -> None:
    """The part of the row around the chosen state."""
    states, ends, places = painting.chain.states, draw.row.cumsum(), np.flatnonzero(draw.row).tolist()
    fit = max(int(box.height() // ROW) - 1, 1)
    first = max(min(int(np.searchsorted(places, draw.chosen)) - fit // 2, len(places) - fit), 0)
    line = QRectF(box.left() + 8, box.top(), box.width() - 16, ROW)
    canvas.note(line, "Next" if len(places) <= fit else f"Next ({fit} of {len(places)})")
    canvas.note(line.adjusted(0, 0, -150, 0), "Probability", RIGHT)
    canvas.note(line, "Takes the draws", RIGHT)
    for place in places[first : first + fit]:
        line.translate(0, ROW)
        if place == draw.chosen:
            canvas.fill(line.adjusted(-8, 0, 8, 0), faded(canvas.theme.accent, 0.14), 4)
        canvas.name(line.adjusted(0, 0, -195, 0), states[place])
        canvas.text(line.adjusted(0, 0, -150, 0), decimal(draw.row[place]), RIGHT)
        canvas.text(line, f"{ends[place] - draw.row[place]:.3f} to {ends[place]:.3f}", RIGHT)
