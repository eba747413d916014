"""Strokes in order: the samples' as strips, the choice of samples that makes a mood, and the painting's one by one."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from painter.api.analysis import Analysis
from painter.api.analysis.comparison import Comparison, has_pictures
from painter.api.analysis.report import Column, Kind, Numbers, Section, Table, called, chance, percent, several
from painter.api.analysis.sections import Choices
from painter.gui.chain.blocks import SHORTEST, Drawing, draw_legend, draw_table
from painter.gui.chain.canvas import (
    LINE,
    RIGHT,
    TINY,
    Axis,
    Box,
    FigureCanvas,
    Grid,
    Hotspot,
    channels,
)
from painter.gui.chain.view import ChainView, Controls, OfSamples, Plan, SideList, number, slider_for, untinted_icon
from painter.gui.widgets.basic import push_button, tip
from painter.gui.widgets.drawing import cropped, rendered, to_image
from painter.markov.chain import END, START
from painter.model.artist import GAP, Sample
from painter.model.painting import Painting, Surface
from painter.model.palette import Palette
from painter.model.strokes import Regions

ICON_WIDTH, ICON_HEIGHT = 44, 30
TRACE_SIZE = (640, 640)
DIMMED = 0.22
TOKEN, NAME = 52, 130  # the room for START or END beside a strip, and the most for a sample's name
LEGEND_NAMES = 64  # more would crowd out the strips
SMALL_SQUARE, LARGE_SQUARE, NAMED_SQUARE = 10, 24, 38
MOST_SQUARES, MOST_ALONE = 4_000, 60_000  # of a sample among others, and of one by itself
VECTOR_SQUARES = 1_000  # more would swell an SVG
PICTURE = 520  # the longer side, in the window's pixels
RECENT = 9


class _SampleItem(QListWidgetItem):
    """Its icon is made only when it is seen."""

    def __init__(self, sample: Sample, palette: Palette) -> None:
        super().__init__(sample.name)
        self.sample, self.rgb = sample, palette.rgb
        self.setToolTip(tip(sample.name))

    def data(self, role: int) -> Any:
        if role != Qt.ItemDataRole.DecorationRole:
            return super().data(role)
        if features := self.sample.features:
            image = cropped(to_image(features.thumbnail), 2 * ICON_WIDTH, 2 * ICON_HEIGHT)
        else:
            states = self.sample.states[:ICON_WIDTH]
            image = to_image(self.rgb[None, states[states != GAP]]).scaled(2 * ICON_WIDTH, 2 * ICON_HEIGHT)
        return untinted_icon(QPixmap(image))


class SampleList(SideList):
    _offered: object = None

    def offer(self, samples: tuple[Sample, ...], palette: Palette) -> None:
        if self._offered != (samples, palette):
            self._offered, row = (samples, palette), self.currentRow()
            self.setIconSize(QSize(ICON_WIDTH, ICON_HEIGHT))
            self.clear()
            for sample in samples:
                self.addItem(_SampleItem(sample, palette))
            self.setCurrentRow(row if 0 <= row < len(samples) else 0)

    value = SideList.currentRow


def _samples(analysis: Analysis, choices: Choices, current: int = 0) -> Section:
    noun, samples, palette = analysis.noun, analysis.samples, analysis.artist.palette
    if not samples:
        return Section("", "There are no samples at hand behind this matrix.")
    steps = sum((sample.states != GAP).sum() for sample in samples)
    frame = ", from START to END" * analysis.chain.tokens
    said = (
        f"The chain is counted from {several(len(samples), 'sample')}, with {several(steps, noun.step)} in all. "
        f"A sample is a list of {noun.state}s in order{frame}, and each neighboring pair is one count."
    )
    if analysis.artist.inferred:
        said += " A picture does not record its order, so this one is inferred by tracing it, from broad to fine."
    pictures = {}
    if has_pictures(analysis):
        samples = (sample := samples[current],)
        if features := sample.features:
            pictures["The picture"] = image = to_image(features.thumbnail)
            if features.trace is not None:
                rgb, chosen = palette.rgb, np.equal(palette.names, choices.selected or "")
                if chosen.any():
                    backdrop = 40.0 if palette.lab[chosen.argmax(), 0] > 0.62 else 235.0
                    rgb = np.where(chosen[:, None], rgb, backdrop + DIMMED * (rgb - backdrop)).astype(np.uint8)
                strokes, aspect = replace(features.trace, color=rgb[sample.states]), image.width() / image.height()
                traced = Surface(np.clip(aspect, 0.05, 20), strokes.color[0], strokes, Regions.none(), "flat", 0)
                pictures[f"Traced into {len(sample.states):,} strokes"] = rendered(traced, TRACE_SIZE)

    def numbers() -> Numbers:
        names = [*palette.names, None]
        rows = [[each.name, step, names[at]] for each in samples for step, at in enumerate(each.states.tolist(), 1)]
        return [["sample", "step", "state"], *rows]

    above = [Drawing(partial(FigureCanvas.picture, image=image), title) for title, image in pictures.items()]
    title = "Its colors in order, row by row, like lines of text" * bool(above)
    strips = Drawing(partial(_draw_strips, analysis, samples), title)
    return Section("", said, [*filter(None, [above]), [strips]], numbers=numbers)


class SamplesView(OfSamples):
    title, name, figure, options = "Samples", "samples", _samples, ("current",)

    def make_controls(self) -> Controls:
        self.current = SampleList(self, "Samples")
        self.current.currentRowChanged.connect(self.changed)
        return []

    def fit(self, analysis: Analysis) -> None:
        self.current.offer(analysis.samples, analysis.artist.palette)
        self.current.setVisible(has_pictures(analysis))


def _moods(analysis: Analysis, choices: Choices) -> Section:
    artist, painting = analysis.artist, analysis.painting
    own, mood = (painting.chain, painting.mood) if painting else (artist.chain, ())
    if not analysis.places or not set(own.names) <= set(artist.palette.names):
        return Section("", "This painting has colors or samples that the artist lacks, so the two cannot be compared.")
    if artist.edited_chain:
        said = "The edited matrix stands in for every mood, until it is reset."
    elif 0 < len(mood) < len(artist.samples):
        said = f"This painting's mood is {len(mood)} of the {len(artist.samples):,} samples."
    else:
        said = "This painting comes from all the samples. Check a few to give it a mood."
    both = Comparison(("the painting", "the artist"), artist.palette, (own, artist.learned_chain))
    return both.section()._replace(words=f"{said} Here it is beside the whole artist as learned. {both.summary}")


class MoodsView(ChainView):
    title, figure = "Moods", _moods
    applies = staticmethod(lambda analysis: analysis.artist.samples[1:])

    def make_controls(self) -> Controls:
        self.list, choose = SampleList(self, "Samples"), self.focus.samples_chosen.emit
        self.list.itemChanged.connect(lambda: choose(self.list.checked()))
        everything = push_button("All samples", lambda: choose(tuple(range(self.list.count()))))
        return [
            "Check the samples to paint from, or",
            everything,
            push_button("Let the seed choose", partial(choose, ())),
        ]

    def fit(self, analysis: Analysis) -> None:
        painting = analysis.painting
        mood = set(painting.recipe.samples or painting.mood) if painting and analysis.places else set()
        self.list.offer(analysis.artist.samples, analysis.artist.palette)
        if mood and mood != set(self.list.checked()):  # chosen by the seed, not by clicks here
            self.list.scrollToItem(self.list.item(min(mood)), self.list.ScrollHint.PositionAtTop)
        self.list.check(mood.__contains__)


def _draw_strips(analysis: Analysis, samples: tuple[Sample, ...], canvas: FigureCanvas, whole: Box) -> Box:
    """Each sample's first states, wrapped into rows. Squares too small for names have a legend."""
    box, names, alone = whole.but(), analysis.chain.names, len(samples) == 1
    lengths = np.minimum([len(sample.states) for sample in samples], MOST_ALONE if alone else MOST_SQUARES)
    left = 0 if samples[0].features else min(max(canvas.width(sample.name) for sample in samples[:200]) + 8, NAME)
    width = min((box.width - left - 2 * TOKEN) // lengths.max(), 72)
    if width < NAMED_SQUARE and left and len(names) <= LEGEND_NAMES:
        draw_legend(names, names, canvas, box)
    across, height = max(box.width - left - 2 * TOKEN, LARGE_SQUARE), np.clip(box.height // len(samples) - 8, 22, 44)
    if width < NAMED_SQUARE:
        for width in range(LARGE_SQUARE, 0 if alone else SMALL_SQUARE - 1, -1):
            if (
                np.ceil(lengths / (across // width)) * width + 8
            ).sum() <= box.height or lengths.max() * width <= across:
                break
        height = width
    rows = np.ceil(lengths / (across // width)).astype(int)
    strips = canvas.grid(box, Axis(rows * height + 8), Axis(np.array([box.width])))
    with canvas.within(box):
        for place in strips.rows.seen:
            line = strips.row(place).but(height=max(height, 12))
            canvas.note(line.cut_left(left), samples[place].name * bool(left))
            if analysis.chain.tokens:
                canvas.name(line.but(width=TOKEN - 2), START, START, RIGHT, TINY)
            seam = 2 if width >= NAMED_SQUARE else width > 6
            down, along = Axis(np.full(rows[place], height), seam), Axis(np.full(int(across // width), width), seam)
            strip = Box(line.left + TOKEN, line.top, along.length, down.length)
            along.show(strip.left, np.inf, 0)
            down.show(strip.top, np.inf, 0)
            _draw_strip(analysis, samples[place], lengths[place], canvas, Grid(strip, down, along))
    return whole.but(height=box.height)


def _draw_strip(analysis: Analysis, sample: Sample, shown: int, canvas: FigureCanvas, grid: Grid) -> None:
    states, per_row = sample.states[:shown], len(grid.columns.sizes)
    names = [*analysis.artist.palette.names, "gap"]
    rgb = channels([*map(canvas.color, names[:-1]), canvas.theme.panel])
    strength = np.where([canvas.selected in (None, name) for name in names], 1, DIMMED)
    rgb = (rgb[GAP] + strength[:, None] * (rgb - rgb[GAP])).astype(np.uint8)
    squares = np.append(states, np.full(-shown % per_row, GAP)).reshape(-1, per_row)

    def spot(row: int, column: int) -> Hotspot | None:
        step, name = row * per_row + column, names[squares[row, column]]
        said = f"{step + 1:,} of {len(sample.states):,}: {name}"
        return Hotspot(grid.cell(row, column), said, name) if step < shown else None

    canvas.tiles(grid, rgb[squares], spot, VECTOR_SQUARES)
    last = grid.cell(*divmod(shown - 1, per_row))
    for step, state in enumerate(states if last.width > LARGE_SQUARE else ()):
        canvas.text_on(QColor(*rgb[state].tolist()), grid.cell(0, step), names[state], TINY + 2 * (last.width > 54))
    after = Box(last.right + 4, last.top, TOKEN, max(last.height, 12))
    if len(sample.states) > shown:
        canvas.note(after, f"+{len(sample.states) - shown:,}", size=TINY)
    elif analysis.chain.tokens:
        canvas.name(after, END, END, size=TINY)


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
            return partial(_walkthrough, self._painting, self._replay, self.stroke.value() - 1)
        return partial(Section, "", "There are no strokes to walk through.")


def _replay_of(painting: Any, scale: float) -> Any:
    from painter.render.replay import Replay

    width = PICTURE * scale * min(painting.aspect, 1)
    return Replay(painting, (round(width), round(width / painting.aspect)))


def _walkthrough(painting: Painting, replay: Any, stroke: int) -> Section:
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
        line, count = box.cut_top(34), int(np.clip(box.width // (canvas.width(*recent) + 2), 2, RECENT))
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
