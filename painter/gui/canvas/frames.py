"""What the canvas shows: how many of the strokes, and which are picked out. It is rendered off the window's thread."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, QPointF, QTimeLine, Signal
from PySide6.QtGui import QImage

from painter.base.arrays import Array
from painter.base.words import counted
from painter.gui.session.jobs import Job
from painter.gui.widgets.drawing import to_image
from painter.markov.chain import END, START
from painter.model.page import Size, View
from painter.model.painting import Painting, Retouch

FRAME_MS, REVEAL_MS, REPLAY_MS, SLOWEST_STROKE_MS = 16, 600, 8000, 250


class Playhead(QTimeLine):
    """Strokes shown go as the square of the time: the first are broad and few, the last fine and many."""

    moved = Signal()
    count, revealing = 0, False

    def __init__(self, parent: QObject) -> None:
        super().__init__(REPLAY_MS, parent)
        self.setUpdateInterval(FRAME_MS)
        self.setEasingCurve(QEasingCurve.Type.InQuad)
        self.frameChanged.connect(self._move)
        self.finished.connect(self.seek)

    @property
    def playing(self) -> bool:
        return self.state() == self.State.Running and not self.revealing

    def load(self, total: int, reveal: bool) -> None:
        self.setFrameRange(1, total)
        self.stop()
        self.count, self.revealing = 1, reveal
        self._run(REVEAL_MS) if reveal else self.seek()

    def seek(self, count: int = sys.maxsize) -> None:
        self.stop()
        self.revealing = False
        self._move(min(count, self.endFrame()))

    def skip_reveal(self) -> None:
        if self.revealing:
            self.seek()

    def play_or_pause(self) -> None:
        self.skip_reveal()
        if self.playing:
            self.seek(self.count)
        elif total := self.endFrame():
            self.count %= total
            self._run(min(REPLAY_MS, total * SLOWEST_STROKE_MS))

    def _run(self, milliseconds: int) -> None:
        self.setDuration(milliseconds)
        self.setCurrentTime(int(milliseconds * (self.count / self.endFrame()) ** 0.5))
        self.resume()
        self.moved.emit()

    def _move(self, count: int) -> None:
        self.count = count
        self.moved.emit()


LIGHT_COLOR = 0.72  # the OKLab lightness above which a color stands out better on dark than on light
VEILS = {True: 14, False: 182}  # the gray that other strokes fade to, for a light color and a dark one
FADE_BITS = 2  # they keep a quarter of their contrast
MOST_RINGED, RING = 100, 7  # a few strokes are easily missed, so each gets a ring this many pixels away


class Highlight(NamedTuple):
    """The strokes of one color; or with a source, those that one cell of a matrix chose."""

    source: str | None
    color: str
    retouch: Retouch | None = None  # whose matrix it is, if not the painting's


class FrameRequest(NamedTuple):
    painting: Painting
    size: Size
    view: View | None
    strokes: int
    highlight: Highlight | None = None


class Frame(NamedTuple):
    request: FrameRequest
    image: QImage
    words: str = ""  # about the highlight


class Frames(Job):
    """Each frame is let finish and the next is the latest wanted, so a replay flows at any speed."""

    arrived = Signal()
    latest: Frame | None = None
    _request: FrameRequest | None = None

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._replay = lru_cache(maxsize=1)(_replay)

    def want(self, request: FrameRequest | None) -> None:
        if request is None:
            self.cancel()
            self.latest = None
        elif request != self._request:
            self.follow(lambda _: self._render(request), self._arrive)
        self._request = request

    def _render(self, request: FrameRequest) -> Frame:
        pixels = self._replay(request._replace(strokes=0, highlight=None))(request.strokes)
        if request.highlight:
            return _picked_out(request, request.highlight, pixels)
        return Frame(request, to_image(pixels))

    def _arrive(self, frame: Frame) -> None:
        self.latest = frame
        self.arrived.emit()


def _replay(request: FrameRequest) -> Callable[[int], Array]:
    from painter.render.replay import Replay

    return Replay(request.painting, request.size, view=request.view).seek


@lru_cache(maxsize=2)
def _topmost(request: FrameRequest) -> Array:
    """The stroke that shows at each pixel, or -1."""
    from painter.render.replay import topmost

    return topmost(request.painting, request.size, view=request.view, upto=request.strokes)


@lru_cache(maxsize=1)
def _steps(painting: Painting, retouch: Retouch | None) -> tuple[Array, Array]:
    """Each stroke's source and color. It has no source if it is no step of the matrix shown."""
    colors = np.array(painting.colors.names)[painting.state]
    sources = np.where(np.diff(painting.walk, prepend=-1), START * painting.chain.tokens, np.roll(colors, 1))
    start, stop = (retouch.start, retouch.stop) if retouch else (0, painting.first_strokes)
    sources[:start] = sources[stop:] = ""
    return sources, colors


def step_at(request: FrameRequest, retouch: Retouch | None, share: QPointF) -> tuple[str, str] | None:
    """The transition that gave the stroke at this place its color."""
    top, (sources, colors) = _topmost(request._replace(highlight=None)), _steps(request.painting, retouch)
    stroke = top[int(share.y() * (len(top) - 0.5)), int(share.x() * (top.shape[1] - 0.5))]
    return (sources.item(stroke), colors.item(stroke)) if stroke >= 0 and sources[stroke] else None


def _picked_out(request: FrameRequest, highlight: Highlight, pixels: Array) -> Frame:
    from painter.base.fields import depth_in

    painting, (source, color, retouch) = request.painting, highlight
    sources, colors = _steps(painting, retouch)
    chosen = (colors == color) & (source is None or sources == source)
    if color == END and painting.chain.tokens:  # that step paints nothing, so it has the strokes that it follows
        chosen = (colors == source) & (sources != "") & (np.diff(painting.walk, append=-1) != 0)
    top, total = _topmost(request._replace(highlight=None)), int(chosen[: request.strokes].sum())
    kept = np.append(chosen, False)[top]  # the last stands for the ground
    light = (painting.colors.lab[painting.state[chosen], 0] > LIGHT_COLOR).any()
    faded = (pixels >> FADE_BITS) + np.uint8(VEILS[bool(source or light)])
    np.copyto(faded, pixels, where=kept[..., None])
    if source is None:
        return Frame(request, to_image(faded if total else pixels), f"{counted(total, 'stroke')} of {color}")
    if (showing := len(np.unique(top[kept]))) <= MOST_RINGED:
        faded[depth_in(~kept).round() == RING] = 255
    covered = f", {total - showing:,} painted over" * (total > showing)
    return Frame(request, to_image(faded), f"{source} → {color}: {counted(total, 'stroke')}{covered}")
