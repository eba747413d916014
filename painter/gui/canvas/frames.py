"""Renders what the canvas should show, off the window's thread: the painting, and the drafts that come before it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.gui.session.jobs import Job, ignore
from painter.gui.widgets.images import rendered, to_image
from painter.model.page import View
from painter.model.painting import Painting, Surface

LIGHT_COLOR = 0.72  # the OKLab lightness above which a color stands out better on dark than on light
VEILS = {True: 14, False: 182}  # the gray that other strokes fade to, for a light color and a dark one
FADE_BITS = 2  # they keep a quarter of their contrast


@dataclass(frozen=True)
class FrameRequest:
    painting: Painting
    size: tuple[int, int]
    view: View | None
    count: int  # of strokes
    color: str | None = None  # the one to pick out

    @property
    def scene(self) -> "FrameRequest":
        return replace(self, count=0, color=None)


@dataclass(frozen=True)
class Frame:
    shot: FrameRequest
    image: QImage


class Frames(QObject):
    """Within one scene each frame is let finish and the next is the latest wanted, so a replay flows at any speed."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.latest: Frame | None = None
        self._wanted: FrameRequest | None = None
        self._wet: tuple[FrameRequest, Callable[[int], Array]] | None = None  # touched only on the job's thread
        self._last: tuple[FrameRequest, Array] | None = None  # the same

    def want(self, shot: FrameRequest | None) -> None:
        before, self._wanted = self._wanted, shot
        if shot is None:
            self.job.cancel()
            self.latest = None
        elif shot != before:
            begin = self.job.follow if before and shot.scene == before.scene else self.job.start
            begin(lambda _: self._render(shot), self._arrive)

    def _render(self, shot: FrameRequest) -> Frame:
        pixels = _mended(*self._last, shot) if self._last else None
        pixels = self._replayed(shot) if pixels is None else pixels
        self._last = shot, pixels
        return Frame(shot, to_image(pixels if shot.color is None else _picked_out(pixels, shot)))

    def _replayed(self, shot: FrameRequest) -> Array:
        from painter.render.replay import Replay

        if self._wet is None or self._wet[0] != shot.scene:
            self._wet = None  # frees the old paint first
            self._wet = shot.scene, Replay(shot.painting, shot.size, view=shot.view).seek
        return self._wet[1](shot.count)

    def _arrive(self, frame: Frame) -> None:
        self.latest = frame
        self.arrived.emit()


def _mended(before: FrameRequest, pixels: Array, shot: FrameRequest) -> Array | None:
    """If the two shots differ by one retouch, the pixels with only that area rendered again."""
    from painter.render.replay import render

    fewer, more = sorted((before.painting, shot.painting), key=lambda painting: len(painting.recipe.edits))
    if not (
        (before.size, before.view, shot.view) == (shot.size, None, None)
        and all(each.count == len(each.painting.strokes) for each in (before, shot))
        and (fewer.chain, fewer.medium) == (more.chain, more.medium)
        and more.retouches
        and more.recipe == replace(fewer.recipe, edits=(*fewer.recipe.edits, more.retouches[-1].edit))
    ):
        return None
    size, box = np.tile(shot.size, 2), np.array(more.retouches[-1].box)
    left, top, right, bottom = edges = np.append(np.floor(box * size)[:2], np.ceil(box * size)[2:]).astype(int)
    x0, y0, x1, y1 = edges / size * np.tile((more.aspect, 1), 2)
    pixels = pixels.copy()
    pixels[top:bottom, left:right] = render(shot.painting, (right - left, bottom - top), view=(x0, y0, x1, y1))
    return pixels


def _picked_out(pixels: Array, shot: FrameRequest) -> Array:
    from painter.render.replay import topmost

    painting = shot.painting
    chosen = np.array([name == shot.color for name in painting.colors.names])
    keeps = np.append(chosen[painting.state], False)  # the last stands for the ground
    kept = keeps[topmost(painting, shot.size, view=shot.view, upto=shot.count)]
    veil = VEILS[bool((painting.colors.lab[chosen, 0] > LIGHT_COLOR).any())]
    faded = (pixels >> FADE_BITS) + np.uint8(veil)
    np.copyto(faded, pixels, where=kept[..., None])
    return faded


class DraftImage(NamedTuple):
    image: QImage
    aspect: float


class Drafts(QObject):
    """Each draft that is begun is let finish, so that pictures keep coming while a slider moves."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.latest: DraftImage | None = None

    def show(self, make: Callable[[Progress], Surface | None], size: tuple[int, int]) -> None:
        def work(progress: Progress) -> DraftImage | None:
            return DraftImage(rendered(surface, size), surface.aspect) if (surface := make(progress)) else None

        self.job.follow(work, self._take, ignore)  # the real painting reports any failure

    def clear(self) -> None:
        self.job.cancel()
        self._take(None)

    def _take(self, draft: DraftImage | None) -> None:
        if draft is not self.latest:
            self.latest = draft
            self.changed.emit()
