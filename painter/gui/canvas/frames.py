"""Renders what the canvas should show, off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from painter.base.arrays import Array
from painter.gui.canvas.viewport import View
from painter.gui.session.jobs import Job
from painter.gui.widgets.images import to_image
from painter.model.painting import Painting

LIGHT_COLOR = 0.72  # the OKLab lightness above which a color stands out better on dark than on light
VEILS = {True: 14, False: 182}  # the gray that other strokes fade to, for a light color and a dark one
FADE_BITS = 2  # they keep a quarter of their contrast


@dataclass(frozen=True)
class Shot:
    painting: Painting
    size: tuple[int, int]
    view: View | None
    count: int  # of strokes
    color: str | None = None  # the one to pick out

    @property
    def scene(self) -> "Shot":
        return replace(self, count=0, color=None)


@dataclass(frozen=True)
class Frame:
    shot: Shot
    image: QImage


class Frames(QObject):
    """Within one scene each frame is let finish and the next is the latest wanted, so a replay flows at any speed."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.latest: Frame | None = None
        self._wanted: Shot | None = None
        self._wet: tuple[Shot, Callable[[int], Array]] | None = None  # touched only on the job's thread

    def want(self, shot: Shot | None) -> None:
        before, self._wanted = self._wanted, shot
        if shot is None:
            self.job.cancel()
            self.latest = None
        elif shot != before:
            begin = self.job.follow if before and shot.scene == before.scene else self.job.start
            begin(lambda _: self._render(shot), self._arrive)

    def _render(self, shot: Shot) -> Frame:
        from painter.render.replay import Replay

        if self._wet is None or self._wet[0] != shot.scene:
            self._wet = None  # frees the old paint first
            self._wet = shot.scene, Replay(shot.painting, shot.size, view=shot.view).seek
        pixels = self._wet[1](shot.count)
        return Frame(shot, to_image(pixels if shot.color is None else _picked_out(pixels, shot)))

    def _arrive(self, frame: Frame) -> None:
        self.latest = frame
        self.arrived.emit()


def _picked_out(pixels: Array, shot: Shot) -> Array:
    from painter.render.replay import topmost

    painting = shot.painting
    chosen = np.array([name == shot.color for name in painting.colors.names])
    keeps = np.append(chosen[painting.state], False)  # the last stands for the ground
    kept = keeps[topmost(painting, shot.size, view=shot.view, upto=shot.count)]
    veil = VEILS[bool((painting.colors.lab[chosen, 0] > LIGHT_COLOR).any())]
    faded = (pixels >> FADE_BITS) + np.uint8(veil)
    np.copyto(faded, pixels, where=kept[..., None])
    return faded
