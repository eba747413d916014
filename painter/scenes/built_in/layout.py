"""What a built-in layout is, and the measures by which each says how well it suits an artist."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from painter.brush.style import printed, ramp, ruled
from painter.model.hand import Hand
from painter.model.scene import Scene
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.finishing import finished
from painter.scenes.request import SceneRequest

NIGHT = 0.42  # the mean lightness below which a sky has stars


@dataclass(frozen=True)
class BuiltInLayout:
    draw: Callable[[SceneBuilder], None]
    suits: Callable[[Hand], float]  # its odds under `auto`, for an artist with pictures
    sequences: float = 0.0  # and for one without
    strokes: ClassVar[int] = 0  # the hand decides

    def scene(self, request: SceneRequest) -> Scene:
        return finished(self._drawn(request), request)

    def kinds(self, request: SceneRequest) -> set[str]:
        """The kinds of thing that its scene would hold, found without coloring it."""
        return {begun.kind for begun in self._drawn(request).things}

    def _drawn(self, request: SceneRequest) -> SceneBuilder:
        night = bool(request.supply.canvas_colors[:, 0].mean() < NIGHT)
        builder = SceneBuilder(request.aspect, request.style, request.thing_seeds(), night)
        self.draw(builder)
        return builder


def abstract(hand: Hand) -> float:
    """How much the samples look like free shapes: many hues, crowded or afloat, and no horizon."""
    crowded = ramp(hand.motley, 0.017, 0.024) * ramp(hand.busy, 0.3, 0.42)
    afloat = printed(hand) * ramp(hand.layered, 0.3, 0.2)
    return max(crowded * ramp(hand.layered, 0.4, 0.25), afloat) * (1 - ruled(hand))


def natural(hand: Hand) -> float:
    return (1 - ruled(hand)) * (1 - abstract(hand)) + 1e-3


def daylit(hand: Hand) -> float:
    """How much the samples seem to be in daylight. Dark pictures with little blue in them are taken for rooms."""
    return max(ramp(hand.light, 0.36, 0.46), ramp(hand.blue, 0.4, 0.55))


def outdoors(hand: Hand) -> float:
    """How much the samples look like views, with things that lie level and color that goes by height."""
    level = hand.hatching * ramp(abs(hand.slant), 0.7, 0.3)
    view = max(ramp(hand.layered, 0.3, 0.48), ramp(level, 0.08, 0.3)) * (0.2 + 0.8 * ramp(hand.air, 0.14, 0.27))
    return natural(hand) * (0.08 + 0.92 * max(view, ramp(hand.air, 0.2, 0.32)) * daylit(hand))
