"""Composes one painting, or a quick stand-in for it.

A source says what the picture shows. One learned routine redraws it in the samples' manner. The chain says which
color, in what order and beside what.
"""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.brush.brushwork import FEWEST_FRAMED, ground_of, lay_in
from painter.color.oklab import to_rgb
from painter.compose.brushing import Area, blank_canvas, painted
from painter.compose.coloring import coloring_for
from painter.compose.manner import in_manner
from painter.compose.sources import Source, source_for
from painter.model.artist import Artist
from painter.model.painting import Painting, Surface
from painter.model.recipe import Recipe
from painter.model.strokes import Regions
from painter.target.plain import plain


def compose(
    artist: Artist, recipe: Recipe, photo: Array | None = None, progress: Progress = quiet, draft: bool = False
) -> Painting:
    """`photo` is 8-bit sRGB, perhaps with alpha. Edits are left to `with_edits`. A `draft` is rough and quick."""
    progress(0.05, "Composing")
    source = source_for(artist, recipe, photo)
    if source.path:
        return _along_path(source, recipe)
    scene = source.scene
    style = source.style(recipe).for_scene(scene)
    picture = plain(scene)
    progress(0.2, "Restyling")
    picture = in_manner(picture, scene, source.mood, style, recipe.style, draft)
    picture = picture.halved() if draft else picture
    coloring = coloring_for(source.mood, recipe, scene, picture, style)
    scene, picture = coloring.applied(scene, picture, draft)
    walks = coloring.walks(recipe, recipe.strokes or style.strokes)
    progress(0.7, "Placing strokes")
    canvas = blank_canvas(source, recipe, coloring, style, scene)
    return painted(canvas, scene, picture, Area.whole(picture), style, walks)


def _along_path(source: Source, recipe: Recipe) -> Painting:
    """A path layout needs no picture: its strokes lie side by side in the order of the walks."""
    assert source.path is not None
    if source.path.strokes is None and recipe.layout == source.name and (recipe.brush, recipe.detail) != (1, 1):
        raise PainterError(
            "a strip's squares are as many as its walk has, and fill the canvas; set its strokes instead"
        )
    coloring, usual = coloring_for(source.mood, recipe), source.path.strokes
    count = recipe.strokes or (usual and round(usual * recipe.detail / recipe.brush))
    walks = coloring.walks(recipe, count, single=usual is None)
    rng = np.random.default_rng(source.request.seed)
    marks, ground = source.path.arrange(coloring.palette.lab[walks.states], source.aspect, rng)
    return replace(
        blank_canvas(source, recipe, coloring, source.style(recipe)),
        ground=to_rgb(ground),
        strokes=marks.painted(walks.states, coloring.palette),
        state=walks.states,
        walk=walks.walk,
        conditioned=usual is None and recipe.strokes is not None,
    )


FEWER = 4  # a draft has this many times fewer strokes, on a picture of half the size


def drafted(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Painting:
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
