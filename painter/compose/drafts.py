"""Quick stand-ins for a painting, to show while it is being composed. None of them is ever kept."""

from dataclasses import replace

from painter.base.arrays import Array
from painter.brush.brushwork import FEWEST_FRAMED, ground_of, lay_in
from painter.color.oklab import to_rgb
from painter.compose.coloring import coloring_for
from painter.compose.compose import compose
from painter.compose.sources import source_for
from painter.model.artist import Artist
from painter.model.painting import Painting, Surface
from painter.model.recipe import Recipe
from painter.model.strokes import Regions

FEWER = 4  # a draft has this many times fewer strokes, on a picture of half the size


def draft(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Painting:
    count = recipe.strokes or source_for(artist, recipe, photo).style(recipe).strokes
    return compose(artist, replace(recipe, strokes=max(count // FEWER, 1)), photo, draft=True)


def laid_in(artist: Artist, recipe: Recipe) -> Surface | None:
    """The painting after its first stroke; or None, if that depends on the scene."""
    source = source_for(artist, recipe)
    style = source.style(recipe)
    count = recipe.strokes or style.strokes
    if source.path or recipe.sketch or style.keeps_line or style.bare or count < FEWEST_FRAMED:
        return None
    coloring = coloring_for(source.mood, recipe)
    first = coloring.walks(recipe, count).states[:1]
    stroke = lay_in(source.aspect, coloring.palette.lab[first[0]]).painted(first, coloring.palette)
    ground = to_rgb(ground_of(coloring.canvas_colors, style))
    return Surface(source.aspect, ground, stroke, Regions.none(), style.medium_for(recipe), style.roughness)
