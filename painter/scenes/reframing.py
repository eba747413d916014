"""Fits a finished scene to a canvas of another shape, by cropping it or by extending its scenery."""

from dataclasses import replace

import numpy as np

from painter.model.kinds import kind_of
from painter.model.scene import Scene, Thing
from painter.model.strokes import REACH
from painter.scenes.things import OBJECTS, bounds, foot

MOST_STRETCH = 1.4  # of drawn scenery; a canvas that is wider still is filled by coming closer
MOST_PICTURE_STRETCH = 1.12  # a picture's own marks and forms would show any more
CROPS = 25  # that are tried


def reframed(scene: Scene, aspect: float) -> Scene:
    """A narrower canvas crops the sides. On a wider one, objects keep their shape and move apart."""
    if aspect == scene.aspect:
        return scene
    most = MOST_PICTURE_STRETCH if any(thing.is_pictured for thing in scene.things) else MOST_STRETCH
    across = max(aspect / scene.aspect, 1)
    down = max(across / most, 1)
    focus = np.array(scene.focus or (scene.aspect / 2, 0.5))
    scale, canvas = np.array([across, down]), np.array([aspect, 1])
    shift = np.clip(canvas / 2 - focus * scale, np.minimum(canvas - scale * (scene.aspect, 1), 0), 0)

    if aspect < scene.aspect:
        shift[0] = -_best_crop(scene, aspect, -shift[0])

    def fitted(thing: Thing) -> Thing:
        if kind_of(thing.kind) in OBJECTS:
            return thing.moved(foot(thing) * (scale - down) + shift, down)
        return thing.moved(shift, scale)

    eddies = (scene.eddies * (across, down, down, 1) + (*shift, 0, 0)).clip(-REACH, REACH)
    focused = tuple((focus * scale + shift).tolist()) if scene.focus else ()
    return replace(scene, aspect=aspect, things=tuple(map(fitted, scene.things)), eddies=eddies, focus=focused)


def _best_crop(scene: Scene, width: float, on_focus: float) -> float:
    """The left edge of the crop that keeps the most objects whole, and otherwise stays near the focus."""
    boxes = np.reshape([bounds(thing) for thing in scene.things if kind_of(thing.kind) in OBJECTS], (-1, 4))
    lefts = np.append(on_focus, np.linspace(0, scene.aspect - width, CROPS))[:, None]
    wide, tall = (boxes[:, 2:] - boxes[:, :2]).T + 1e-6
    inside = (np.minimum(boxes[:, 2], lefts + width) - np.maximum(boxes[:, 0], lefts)).clip(0) / wide
    return float(lefts[(inside**3 @ (wide * tall) - 0.03 * np.abs(lefts[:, 0] - on_focus)).argmax(), 0])
