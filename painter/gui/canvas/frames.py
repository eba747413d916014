"""Renders what the canvas should show, off the window's thread."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from painter.base.arrays import Array
from painter.gui.session.jobs import Job
from painter.gui.widgets.images import to_image
from painter.model.page import Size, View
from painter.model.painting import Painting

LIGHT_COLOR = 0.72  # the OKLab lightness above which a color stands out better on dark than on light
VEILS = {True: 14, False: 182}  # the gray that other strokes fade to, for a light color and a dark one
FADE_BITS = 2  # they keep a quarter of their contrast


class FrameRequest(NamedTuple):
    painting: Painting
    size: Size
    view: View | None
    strokes: int
    color: str | None = None  # the one to pick out

    @property
    def blank(self) -> "FrameRequest":
        """What all the frames of one replay share."""
        return self._replace(strokes=0, color=None)

    @property
    def complete(self) -> bool:
        return self.strokes == len(self.painting.strokes)


class Frame(NamedTuple):
    request: FrameRequest
    image: QImage


class Frames(Job):
    """Within one replay each frame is let finish and the next is the latest wanted, so it flows at any speed."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.latest: Frame | None = None
        self._request: FrameRequest | None = None
        self._replay: tuple[FrameRequest, Callable[[int], Array]] | None = None  # touched only on the job's thread
        self._rendered: tuple[FrameRequest, Array] | None = None  # the same

    def want(self, request: FrameRequest | None) -> None:
        before, self._request = self._request, request
        if request is None:
            self.cancel()
            self.latest = None
        elif request != before:
            begin = self.follow if before and request.blank == before.blank else self.start
            begin(lambda _: self._render(request), self._arrive)

    def _render(self, request: FrameRequest) -> Frame:
        from painter.render.replay import Replay

        pixels = _patched(*self._rendered, request) if self._rendered else None
        if pixels is None:
            if self._replay is None or self._replay[0] != request.blank:
                self._replay = None  # frees the old paint first
                self._replay = request.blank, Replay(request.painting, request.size, view=request.view).seek
            pixels = self._replay[1](request.strokes)
        self._rendered = request, pixels
        return Frame(request, to_image(_picked_out(pixels, request) if request.color else pixels))

    def _arrive(self, frame: Frame) -> None:
        self.latest = frame
        self.arrived.emit()


def _patched(before: FrameRequest, pixels: Array, request: FrameRequest) -> Array | None:
    """If the two requests differ by one retouch, the pixels with only that area rendered again."""
    from painter.render.replay import render

    fewer, more = sorted((before.painting, request.painting), key=lambda painting: len(painting.recipe.edits))
    if not (
        (before.size, before.view, request.view) == (request.size, None, None)
        and before.complete
        and request.complete
        and (fewer.chain, fewer.medium) == (more.chain, more.medium)
        and more.retouches
        and more.recipe == replace(fewer.recipe, edits=(*fewer.recipe.edits, more.retouches[-1].edit))
    ):
        return None
    size, box = np.tile(request.size, 2), np.array(more.retouches[-1].box)
    left, top, right, bottom = edges = np.append(np.floor(box * size)[:2], np.ceil(box * size)[2:]).astype(int)
    x0, y0, x1, y1 = edges / size * np.tile((more.aspect, 1), 2)
    pixels = pixels.copy()
    pixels[top:bottom, left:right] = render(request.painting, (right - left, bottom - top), view=(x0, y0, x1, y1))
    return pixels


def _picked_out(pixels: Array, request: FrameRequest) -> Array:
    from painter.render.replay import topmost

    painting = request.painting
    chosen = np.array([name == request.color for name in painting.colors.names])
    keeps = np.append(chosen[painting.state], False)  # the last stands for the ground
    kept = keeps[topmost(painting, request.size, view=request.view, upto=request.strokes)]
    veil = VEILS[bool((painting.colors.lab[chosen, 0] > LIGHT_COLOR).any())]
    faded = (pixels >> FADE_BITS) + np.uint8(veil)
    np.copyto(faded, pixels, where=kept[..., None])
    return faded
