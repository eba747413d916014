"""What a built-in layout is: a function that draws with a SceneBuilder.

Half of all scenes are mirrored afterward, so a layout may always put its nearest things on the left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from painter.model.hand import Hand
from painter.model.scene import Scene
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.coloring import Uncolored
from painter.scenes.edits import mirrored
from painter.scenes.request import SceneRequest

NIGHT = 0.42  # the mean lightness below which a sky has stars


@dataclass(frozen=True)
class BuiltInLayout:
    draw: Callable[[SceneBuilder], None]
    # Its odds under `auto`, where the best layout's are 1, unless it has examples to be judged by.
    suits: Callable[[Hand], float] = lambda hand: 0.0
    sequences: float = 0.0  # its odds for an artist without pictures
    strokes: ClassVar[int] = 0  # the hand decides

    def scene(self, request: SceneRequest) -> Scene:
        return self.finished(self.drawn(request), request)

    def finished(self, drawn: SceneBuilder, request: SceneRequest) -> Scene:
        scene = Uncolored(drawn).finished(request)
        return mirrored(scene) if request.seed % 2 else scene

    def drawn(self, request: SceneRequest) -> SceneBuilder:
        night = bool(request.supply.canvas_colors[:, 0].mean() < NIGHT)
        builder = SceneBuilder(request.aspect, request.style, request.thing_seeds(), night)
        self.draw(builder)
        return builder
