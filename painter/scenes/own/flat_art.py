"""The scene of a painting whose samples are flat art: things with exact outlines, and a brush that keeps to them."""

from dataclasses import replace

from painter.base.arrays import Array
from painter.brush.style import BrushStyle, Technique
from painter.model.flat_art import LAYERED, OVALS, REPEAT, SHAPES, STRIPES, TILING, FlatArt
from painter.model.scene import Scene
from painter.model.target import TargetImage
from painter.scenes.own.flat_colors import InkSupply
from painter.scenes.own.flat_things import Draft
from painter.scenes.own.layered import layered_drafts
from painter.scenes.own.ovals import oval_scene
from painter.scenes.own.repeats import repeat_drafts, stripe_drafts, tiling_drafts
from painter.scenes.own.shapes import shape_drafts
from painter.scenes.request import SceneRequest

DRAFTS_OF = {
    LAYERED: layered_drafts,
    STRIPES: stripe_drafts,
    REPEAT: repeat_drafts,
    TILING: tiling_drafts,
    SHAPES: shape_drafts,
}


def flat_scene(kind: str, arts: list[FlatArt], request: SceneRequest, move: float) -> Scene:
    """`move` is how far the colors go toward those that the chain drew: 1 unless they are the samples' own."""
    if kind == OVALS:
        return oval_scene(arts, request, move)
    own_colors = move < 1
    inks = InkSupply(request, own_colors)
    drafts = DRAFTS_OF[kind](arts, request, inks)
    if kind == LAYERED and not own_colors:
        drafts = inks.transposed(drafts, _scene(drafts, request))
    return _scene(drafts, request)


def style_for_flat_art(style: BrushStyle) -> BrushStyle:
    """Many small shapes can measure as dots or hatching, but they were not made so."""
    calm = dict.fromkeys(("wobble", "purity", "bare", "swirl", "flowing", "planes", "pointed", "blended"), 0.0)
    return replace(style, technique=Technique.BRUSHED, flat=1.0, crisp=1.0, medium="ink", roughness=0.05, **calm)  # type: ignore[arg-type]


def unpapered(scene: Scene, target: TargetImage) -> Array | None:
    """The pixels to paint, unless that is all of them."""
    painted = target.thing > 0
    return painted if scene.is_on_paper and painted.any() else None


def _scene(drafts: list[Draft], request: SceneRequest) -> Scene:
    things = tuple(draft.thing(1 - place / len(drafts)) for place, draft in enumerate(drafts))
    return Scene(request.aspect, request.seed, things, crisp=1.0)
