"""Quick stand-ins for a painting, to show while it is being composed. None of them is ever kept."""

from dataclasses import replace

from painter.base.arrays import Array
from painter.brush.brushwork import FEWEST_FRAMED, lay_in
from painter.compose.brushing import blank_canvas
from painter.compose.coloring import coloring_for
from painter.compose.compose import compose
from painter.compose.sources import source_for
from painter.model.artist import Artist
from painter.model.painting import Painting, Surface
from painter.model.recipe import Recipe

FEWER = 5  # a draft has this many times fewer strokes


def draft(artist: Artist, recipe: Recipe, photo: Array | None = None, earlier: Painting | None = None) -> Painting:
    """A rough painting. It is restyled in full only if an `earlier` one, of the same scene and style, has done that."""
    count = recipe.strokes or source_for(artist, recipe, photo).style(recipe).strokes
    coarse = earlier is None or earlier.recipe.style != recipe.style
    return compose(artist, replace(recipe, strokes=max(count // FEWER, 1)), photo, draft=coarse)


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
    return replace(blank_canvas(source, recipe, coloring, style), strokes=stroke, state=first, walk=0 * first)
