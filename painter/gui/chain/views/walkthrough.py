"""A walk-through: one stroke of the painting at a time, with the row that it came from and the draws that give it."""

from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker

from painter.api.analysis import Analysis
from painter.api.analysis.report import Column, Kind, Section, Table, called, chance, percent
from painter.gui.chain.blocks import SHORTEST, Drawing, draw_table
from painter.gui.chain.boxes import Box
from painter.gui.chain.canvas import LINE, RIGHT, FigureCanvas
from painter.gui.chain.view import ChainView, Controls, Plan, number, slider_for
from painter.gui.widgets.basic import push_button
from painter.gui.widgets.drawing import to_image
from painter.markov.chain import END, START
from painter.model.painting import Painting

PICTURE = 520  # the longer side, in the window's pixels
RECENT = 9


class WalkthroughView(ChainView):
    title = "Walk-through"
    _painting: Painting | None = None

    def make_controls(self) -> Controls:
        self.stroke = number("Stroke", 1, 1, 1)
        self.slider = slider_for(self.stroke, 1, 420)
        self.stroke.valueChanged.connect(lambda stroke: self.focus.stroke_shown.emit(stroke - 1))
        back, forward = push_button("Back", self.stroke.stepDown), push_button("Next stroke", self.stroke.stepUp)
        for button in (back, forward):
            button.setAutoRepeat(True)
        return [back, forward, 8, self.slider, self.stroke]

    def fit(self, analysis: Analysis) -> None:
        if (painting := self.focus.painting) is not self._painting:
            self._painting, count = painting, len(painting.state) if painting else 0
            self._replay = cache(partial(_replay_of, painting, self.devicePixelRatioF()))
            self.stroke.setSuffix(f" of {count:,}")
            for control in (self.stroke, self.slider):
                with QSignalBlocker(control):
                    control.setMaximum(max(count, 1))

    def plan(self, analysis: Analysis) -> Plan:
        if self._painting and len(self._painting.state):
            return partial(_section, self._painting, self._replay, self.stroke.value() - 1)
        return partial(Section, "", "There are no strokes to walk through.")


def _replay_of(painting: Any, scale: float) -> Any:
    from painter.render.replay import Replay

    width = PICTURE * scale * min(painting.aspect, 1)
    return Replay(painting, (round(width), round(width / painting.aspect)))


def _section(painting: Painting, replay: Any, stroke: int) -> Section:
    """A painting does not keep its random numbers, so this shows the range of those that give its stroke."""
    chain, walk, image = painting.chain, painting.walk, to_image(replay().seek(stroke + 1))
    context, row = chain.row_after(painting.state[:stroke][walk[:stroke] == walk[stroke]])
    chosen = painting.state[stroke] + chain.tokens
    if not context and painting.recipe.start:
        row = np.eye(len(row))[chosen]
    starts, places = row.cumsum() - row, np.flatnonzero(row)
    spans = np.array([f"{start:z.3f} to {start + part:.3f}" for start, part in zip(starts, row, strict=True)])
    source = f"the row of {', '.join(map(called, context))}" if context else "the opening shares"
    said = f"Stroke {stroke + 1:,} is drawn from {source}. Any number from {spans[chosen]} gives "
    said += f"{called(chain.states[chosen])} ({percent(row[chosen])})."
    said += " The next draw gave END, which closed this walk." * bool(np.ptp(walk[stroke : stroke + 2]))
    said += " This walk was held to a length, which tilted its real odds." * painting.conditioned
    recent = []
    for step in range(max(stroke - RECENT, 0), stroke + 1):
        if chain.tokens and (step == 0 or walk[step] != walk[step - 1]):
            recent += [END, START] if step else [START]
        recent.append(chain.names[painting.state[step]])

    def table(places: Any) -> Table:
        states, chances = (
            Column("Next", chain.named(places), Kind.STATES),
            Column("Probability", row[places], written=chance),
        )
        return Table([states, chances, Column("Takes the draws", spans[places])])

    def draw_choice(canvas: FigureCanvas, box: Box) -> Box:
        line, count = box.cut_top(34), int(np.clip(box.width // (max(map(canvas.width, recent)) + 2), 2, RECENT))
        for state in recent[-count:]:
            canvas.chip(square := line.cut_left(box.width / count).inset(2, 0), state)
        canvas.highlight(square)
        canvas.text(
            box.cut_top(48).inset(0, 6).cut_bottom(LINE), f"2. A draw from {source}, laid out from 0 to 1", bold=True
        )
        line = box.cut_top(34).inset(3, 0)
        for at in sorted(places, key=lambda at: at == chosen):
            part = line.but(left=line.left + starts[at] * line.width, width=max(row[at] * line.width - 1, 1))
            canvas.chip(part, state := chain.states[at], 2)
            canvas.hotspot(part, f"{state}\n{spans[at]}", state)
        canvas.highlight(part)
        canvas.note(scale := box.cut_top(22), "0")
        canvas.note(scale, "1", RIGHT)
        fit = max(int(box.height // SHORTEST) - 1, 1)
        first = max(min(places.searchsorted(chosen) - fit // 2, len(places) - fit), 0)
        canvas.selected = state
        return draw_table(table(places[first:][:fit]), canvas, box)

    def draw_stroke(canvas: FigureCanvas, box: Box) -> Box:
        canvas.picture(box, image)
        points = painting.strokes.points[stroke] * box.height + (box.left, box.top)
        ring = Box(*points.min(0), *np.ptp(points, 0)).inset(-painting.strokes.width[stroke] * box.height / 2 - 3)
        with canvas.within(box):
            canvas.frame(ring.inset(-2), canvas.theme.panel, 4, 8)
            canvas.highlight(ring, 6)
        return box

    blocks = [[Drawing(draw_choice, "1. The walk so far"), Drawing(draw_stroke, "3. The stroke")]]
    return Section("", said, blocks, numbers=table(places).numbers)
