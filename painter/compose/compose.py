"""Composes one painting: mood, walks, layout, strokes."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.color.oklab import to_rgb
from painter.compose.brushwork import brush
from painter.compose.layout import Layout, PathLayout
from painter.compose.manner import Manner, hand_of, manner_of, usual_aspect
from painter.compose.mood import choose_mood
from painter.compose.photo import PHOTO, manner_for_photo, study_of_photo
from painter.compose.scene import Scene
from painter.compose.staging import stage
from painter.compose.stock import stock_of
from painter.markov.chain import Chain
from painter.markov.sampling.walks import Walks, walk, walks
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import AUTO, Recipe, Stage
from painter.model.strokes import Regions
from painter.scenes import registry as layouts

NIGHT = 0.42  # the mean lightness below which a sky has stars


def compose(artist: Artist, recipe: Recipe, photo: Array | None = None, progress: Progress = quiet) -> Painting:
    """`photo` is 8-bit sRGB, and takes the place of the layout."""
    mood = choose_mood(artist, recipe, photo)
    chain, aspect = mood.chain, aspect_of(artist, recipe, photo)
    manner = shaping = manner_of(hand_of(artist, mood.weights), recipe)
    if recipe.seed_of("composition") != recipe.seed_of("color"):
        # A kept composition is drawn by the hand that first drew it, whatever colors it has now.
        first = choose_mood(artist, replace(recipe, color_seed=recipe.seed_of("composition")), photo)
        shaping = manner_of(hand_of(artist, first.weights), recipe)
    # One seed should not draw the same scene for every artist. This survives edits, blends and added samples.
    signature = len(artist.samples[0].states) if artist.samples else 0
    name = layouts.chosen(
        recipe, signature, shaping.hand if any(sample.features for sample in artist.samples) else None
    )
    layout: Layout | None = layouts.load(name)
    if photo is not None:
        name, layout, manner = PHOTO, None, manner_for_photo(manner)

    drawn = _draw(chain, layout, manner, recipe)
    progress(0.1, "Composing")
    colors = artist.palette.indices(chain.names)
    counts = np.bincount(drawn.states, minlength=len(colors))
    stock = stock_of(artist, mood.weights, colors, counts, _generator(recipe, "color", 1))
    composition, brushing = _generator(recipe, "composition", signature), _generator(recipe, "brush")
    if isinstance(layout, PathLayout):
        marks, ground = layout.arrange(stock.palette[drawn.states], aspect, composition)
        regions = Regions.none()
    else:
        if layout is not None:
            scene = Scene(aspect, shaping, composition, night=stock.atoms[:, 0].mean() < NIGHT)
            layout.draw(scene)
            study, manner = (
                stage(scene, stock, _edited(artist), _generator(recipe, "color", 2)),
                scene.manner,
            )
        elif photo is not None:
            study = study_of_photo(photo, aspect, stock, manner, composition)
        progress(0.5, "Placing strokes")
        marks = brush(study, drawn.states, stock.palette, manner, brushing)
        regions, ground = study.regions, np.median(stock.atoms, axis=0)
    palette = artist.palette.only(chain.names)
    return Painting(
        aspect=aspect,
        ground=to_rgb(ground),
        strokes=marks.painted(drawn.states, stock.palette, palette),
        regions=regions,
        medium=manner.medium if recipe.medium == AUTO else recipe.medium,
        roughness=manner.roughness,
        artist=artist.name,
        recipe=recipe,
        layout=name,
        chain=chain,
        palette=palette,
        state=drawn.states,
        walk=drawn.walk,
        mood=mood.places,
        conditioned=isinstance(layout, PathLayout) and layout.strokes is None and recipe.strokes is not None,
    )


def aspect_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> float:
    if recipe.aspect is not None:
        return recipe.aspect
    if photo is None:
        return usual_aspect(artist)
    return float(np.clip(photo.shape[1] / photo.shape[0], 1 / limits.ASPECT, limits.ASPECT))


def _edited(artist: Artist) -> bool:
    """A matrix that was exported and read back as it was is no edit."""
    if artist.edited_chain is None or not artist.samples:
        return artist.edited_chain is not None
    edited, learned = artist.edited_chain, artist.learned_chain
    return edited.states != learned.states or not np.allclose(edited.matrix, learned.matrix)


def _draw(chain: Chain, layout: Layout | None, manner: Manner, recipe: Recipe) -> Walks:
    """The colors, in order. Nothing after this adds, drops or moves one."""
    rng, usual = _generator(recipe, "color"), manner.strokes
    if isinstance(layout, PathLayout):
        if layout.strokes is None:
            states = walk(chain, rng, recipe.strokes)
            return Walks(states, np.zeros(len(states), np.int32))
        usual = round(layout.strokes * recipe.detail / recipe.brush)
    return walks(chain, rng, recipe.strokes or usual)


def _generator(recipe: Recipe, stage: Stage, use: int = 0) -> Generator:
    """Each stage has numbers of its own, so that rerolling one leaves the others as they were."""
    return np.random.default_rng([recipe.seed_of(stage), *stage.encode(), use])
