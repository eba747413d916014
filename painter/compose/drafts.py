"""Quick stand-ins for a painting, to show while it is being composed. None of them is ever kept."""

from dataclasses import replace

from painter.brush.brushwork import FEWEST_FRAMED, ground_of, lay_in
from painter.brush.tints import PlacedStrokes
from painter.brush.traits import Technique
from painter.color.oklab import to_rgb
from painter.compose.compose import composition_of, mixes, painting_of, plan_of, style_of_painting
from painter.model.artist import Artist
from painter.model.painting import Painting, Surface
from painter.model.recipe import AUTO, Recipe
from painter.model.strokes import Regions
from painter.scenes import registry
from painter.target.drawing import target_of


def draft(artist: Artist, recipe: Recipe, earlier: Painting) -> Painting:
    """New strokes on the scene of an `earlier` painting, whose recipe differs only in the settings of the strokes."""
    assert earlier.scene is not None
    plan = plan_of(artist, replace(recipe, edits=()))
    plan, scene = composition_of(replace(plan, layout_name=earlier.layout, scene=earlier.scene))
    return painting_of(plan, scene, draft_target=target_of(earlier.scene, style_of_painting(earlier)))


def laid_in(artist: Artist, recipe: Recipe) -> Surface | None:
    """The painting after its first stroke; or None, if that depends on the scene."""
    if mixes(artist, recipe, from_photo=False):
        return None
    plan = plan_of(artist, recipe)
    style, supply, first = plan.style, plan.request.supply, plan.walks.states[:1]
    flat_art = any(sample.forms and sample.forms.art for sample in artist.samples)
    if (
        plan.layout_name in registry.PATHS
        or (plan.layout_name == registry.OWN and flat_art)
        or style.bare
        or style.technique is Technique.HATCHED
        or len(plan.walks.states) < FEWEST_FRAMED
    ):
        return None
    marks = lay_in(plan.aspect, 0, 1, supply.palette[first[0]], style)
    stroke = PlacedStrokes(marks.points, marks.width, marks.tint, {"tip": marks.tip})
    return Surface(
        aspect=plan.aspect,
        ground=to_rgb(ground_of(supply.canvas_colors, style)),
        strokes=stroke.painted(first, supply.palette, plan.palette),
        regions=Regions.none(),
        medium=style.medium if recipe.medium == AUTO else recipe.medium,
        roughness=style.roughness,
    )
