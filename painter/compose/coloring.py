"""The chain that one painting samples, its palette, and the recoloring that brings its picture to that chain."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, row_shares, thinned
from painter.base.errors import PainterError
from painter.base.fields import blur, canvas_size, length, resized
from painter.base.sinkhorn import affinities, sinkhorn
from painter.brush.style import BrushStyle
from painter.color.clusters import by_family, centers_of, distinct
from painter.color.names import name_colors, rgb_of
from painter.color.oklab import VIVID, chroma_of, nearest, squared_distances, to_lab, to_rgb
from painter.color.recoloring import Recoloring, in_palette, in_turn, less_of, likeness, more_of, recolored, transport
from painter.compose import areas
from painter.compose.mood import Mood, flows_of, generator
from painter.markov.chain import END, START, Chain
from painter.markov.edits import regrouped, starting_with, tempered, with_stickiness
from painter.markov.walks import Walks, walk, walk_from, walks
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.scene import Scene
from painter.model.target import ScenePicture
from painter.scenes.edits import recolored_scene
from painter.scenes.request import CANVAS_COLORS, supply_of

USUAL_MOVE = 0.2  # of the way toward the chain's amounts, for a picture that restyling has left near them
GLOW = np.array([0.1, 0.3, 0.3], np.float32)  # how far an opening color that was asked for tints all laid over it
MORE, MOST = 0.3, 0.6  # the share of the picture that turns to a color that is asked for, and to all such colors
EMPHASIS = 2.0  # on the share of a palette's color, for more of it or less
MOST_MIXED = 32  # colors
SUITS = (0.04, 0.02)  # a color at hand serves if it is this near in lightness and in hue
GRAY, MUTED = 0.15, 0.06  # a gray allows only this share of that gap in hue, and a color of this chroma all of it
NAMED = 0.15  # a new color this near to one that was asked for takes its name
LEAST_SHARE = 0.002  # of the strokes; a color that would have fewer is left out
RARE = 0.8  # the power to which shares of the canvas are raised, since small areas take small strokes
LIKE = 0.017  # a state passes its habits to those within about this distance, where it can
FINE, DETAILED, HELD = 0.03, 2.5, 3.0  # detail of this strength, and what is held, call for this many more strokes
SURVEY_PIXELS = 80 * 60


class Coloring(NamedTuple):
    chain: Chain
    palette: Palette  # in the order of the chain's names
    usual_flows: Array | None  # between those colors, as the picture shows them; None if they are the chain's own
    start: int | None  # the place of the color that was asked to open every walk
    changes: list[Recoloring]
    canvas_colors: Array  # OKLab; each stands for an equal share of the canvas

    def walks(self, recipe: Recipe, count: int | None, single: bool = False) -> Walks:
        """The colors, in order. Nothing after this adds, drops or moves one. A `single` walk may end by itself."""
        chain, rng = self.chain, generator(recipe, "color")
        if count and not single and (chain.tokens or self.start is None):
            return walks(chain, rng, count)
        states = walk(chain, rng, count)
        if self.start is not None and not chain.tokens:  # there is no row of START to say where it begins
            states = walk_from(chain, rng, np.arange(len(chain.states)) == self.start, len(states))
        return Walks(states, np.zeros(len(states), np.int32))

    def applied(self, scene: Scene, picture: ScenePicture, draft: bool) -> tuple[Scene, ScenePicture]:
        """The scene changes with its picture, so that an edit draws it in the painting's colors. A draft takes none."""
        scene, change = scene.without_pictures(), in_turn(*self.changes)
        if self.changes:
            scene = scene if draft else recolored_scene(scene, change)
            picture = replace(picture, pixels=recolored(picture.pixels, change, draft))
        return scene, picture


def coloring_for(
    mood: Mood,
    recipe: Recipe,
    scene: Scene | None = None,
    picture: ScenePicture | None = None,
    style: BrushStyle | None = None,
) -> Coloring:
    """The picture takes the chain's amounts, unless its scene has colors of its own for the chain to follow."""
    artist, changes = mood.artist, list[Recoloring]()
    leads = bool(scene and scene.own_colors) and not (mood.is_edited and recipe.photo_colors is None)
    mixes = leads or recipe.asks_for_colors
    chain = mood.chain if mixes else _as_asked(mood.chain, artist.chain, recipe)
    colors = supply_of(artist, mood.weights, chain).canvas_colors
    wanted, weights = artist.learned_palette.only(chain.names).lab, chain.shares
    if scene and picture and style:
        seen, strokes = _survey(picture, scene)
        borrowed = bool(scene.samples) and not mood.weights[scene.samples[0]]
        move = (
            1 - style.ruled if mood.is_edited or borrowed else USUAL_MOVE * (recipe.style > 0 and not style.keeps_line)
        )
        if leads:
            wanted, weights, colors = seen, strokes, thinned(seen, CANVAS_COLORS)
        elif move:
            changes.append(transport(seen, colors, move, enrich=False))
    asked = _asked_for(mood, recipe, colors)
    change, colors, usual = in_turn(*asked), in_turn(*asked)(colors), mood.usual_flows(chain)
    palette = artist.palette.only(chain.names)
    if mixes:
        slack = 3 - 2 * scene.own_colors if scene and leads else 1
        palette, shares = _mixed(change(wanted), weights, artist.palette, recipe, RARE if leads else 1, slack)
        parts = _parts(change(artist.learned_palette.only(chain.names).lab), chain.shares, palette.lab, shares)
        mixed = regrouped(chain, palette.names, parts)
        recipe = replace(recipe, start=_nearest_name(recipe.start, artist.palette, palette))
        chain = _as_asked(mixed, mixed, recipe)
        usual = parts.T @ usual @ parts if usual is not None else flows_of(mixed) if recipe.changes_matrix else None
    start = None if recipe.start is None else chain.place(recipe.start) - chain.tokens
    if start is not None:
        asked.append(lambda lab: lab + GLOW * (palette.lab[start] - lab))
    return Coloring(chain, palette, usual if scene else None, start, changes + asked, colors)


def palette_for(
    wanted: Array, weights: Array, at_hand: Palette, slack: float = 1, asked: tuple[str, ...] = ()
) -> Palette:
    """A few colors for the `wanted` ones: those at hand that serve, give or take the `slack`, and new ones."""
    centers = _main_colors(wanted, weights + 1e-9)
    near = nearest(centers, at_hand.lab)
    gaps, (lightness, hue) = at_hand.lab[near] - centers, np.multiply(SUITS, slack)
    lacking = (np.abs(gaps[:, 0]) > lightness) | (
        chroma_of(gaps) > hue * np.minimum(GRAY + chroma_of(centers) / MUTED, 1)
    )
    rgb = distinct(to_rgb(centers[lacking]))[: limits.COLORS - len(at_hand)]
    used = np.unique(near[~lacking] if len(rgb) else near)
    free = [word for word in asked if not word.startswith("#") and word not in map(str.casefold, at_hand.names)]
    names = list(name_colors(rgb, (*at_hand.names, *free, START, END)))
    for word, distances in zip(free, squared_distances(_labs(free), to_lab(rgb)), strict=True):
        if distances.min(initial=1) < NAMED**2:
            names[distances.argmin()] = word
    return Palette((*(at_hand.names[place] for place in used), *names), np.concatenate([at_hand.rgb[used], rgb]))


def _as_asked(chain: Chain, whole: Chain, recipe: Recipe) -> Chain:
    """The chain with the recipe's adventure, start and stickiness. The start may be any state of the `whole` chain."""
    chain = tempered(chain, recipe.adventure)
    if recipe.start is not None:
        chain = starting_with(chain, recipe.start, whole)
    return with_stickiness(chain, recipe.stickiness)


def _survey(picture: ScenePicture, scene: Scene) -> tuple[Array, Array]:
    """The colors of the picture's painted part, and how many strokes each calls for."""
    size, (rows, columns) = canvas_size(scene.aspect, SURVEY_PIXELS), picture.thing.shape
    at = np.ix_(np.linspace(0, rows - 1, size[1], dtype=int), np.linspace(0, columns - 1, size[0], dtype=int))
    small = to_lab(resized(picture.pixels, *size))
    detail = blur(length(small - blur(small, 1.0)), 0.8)
    strokes = 1 + DETAILED * detail / (detail + FINE) + HELD * (1 - picture.freedom[at])
    inked = areas.inked(scene, picture.thing[at])
    inked |= ~inked.any()
    return to_lab(picture.pixels[at])[inked], strokes[inked]


def _asked_for(mood: Mood, recipe: Recipe, colors: Array) -> list[Recoloring]:
    """The artist's recolored swatches, and then the recipe's palette, or less and more of some colors."""
    learned, shown, changes = mood.artist.learned_palette.lab, mood.artist.palette.lab, list[Recoloring]()
    if mood.artist.edited_palette:
        changes.append(lambda lab: lab + (shown - learned)[nearest(lab, learned)])
    more, less = _labs(recipe.more), _labs(recipe.less)
    if recipe.palette:
        palette = _given_palette(recipe, colors).lab
        fondness = [
            np.max([likeness(palette, each) for each in some] or [0 * palette[:, 0]], 0) for some in (more, less)
        ]
        if recipe.less and fondness[1].max() < 0.5:
            raise PainterError(f"the palette has no {recipe.less[0]} to use less of")
        emphasis = EMPHASIS ** (fondness[0] - 2 * fondness[1]).astype(float)
        return [*changes, in_palette(in_turn(*changes)(colors), palette, emphasis)]
    if recipe.less:
        changes.append(less_of(in_turn(*changes)(colors), less))
    for place, color in enumerate(more):
        changes.append(more_of(in_turn(*changes)(colors), color, more[:place], min(MORE, MOST / len(more))))
    return changes


def _given_palette(recipe: Recipe, colors: Array) -> Palette:
    """Of a large one, only those that suit these colors. A color that is wanted more joins it."""
    words = recipe.palette
    if len(words) > MOST_MIXED:
        centers = _main_colors(colors, np.ones(len(colors)))
        words = tuple(words[place] for place in np.unique(nearest(centers, _labs(words))))
    by_color = {rgb_of(word).tobytes(): word for word in reversed(words + recipe.more)}
    words = tuple(dict.fromkeys(by_color[rgb_of(word).tobytes()] for word in words + recipe.more))
    rgb, typed = np.array([rgb_of(word) for word in words]), [word for word in words if not word.startswith("#")]
    return Palette(tuple(a if a in typed else b for a, b in zip(words, name_colors(rgb, typed), strict=True)), rgb)


def _mixed(
    wanted: Array, weights: Array, at_hand: Palette, recipe: Recipe, power: float, slack: float
) -> tuple[Palette, Array]:
    """The palette for these colors, and each one's share of the strokes."""
    if recipe.palette:
        palette = _given_palette(recipe, wanted)
    else:
        palette = palette_for(wanted, weights, at_hand, slack, recipe.more)
        palette = palette.only(tuple(palette.names[place] for place in by_family(palette.rgb)))
    shares = np.bincount(nearest(wanted, palette.lab), weights, len(palette)) ** power
    shares = (shares / shares.sum()).clip(LEAST_SHARE * bool(recipe.palette))
    used = shares >= LEAST_SHARE
    return palette.only(tuple(np.array(palette.names, object)[used])), shares[used] / shares[used].sum()


def _parts(colors: Array, amounts: Array, new_colors: Array, new_amounts: Array) -> Array:
    """Shares each color out among the nearest new ones, in the amounts that those need."""
    parts = sinkhorn(affinities(np.sqrt(squared_distances(colors, new_colors)), LIKE), amounts + 1e-12, new_amounts)
    parts = row_shares(parts)
    parts[(parts < 1e-3) & (parts < parts.max(0))] = 0
    return row_shares(parts)


def _nearest_name(name: str | None, at_hand: Palette, palette: Palette) -> str | None:
    """A color of the artist's that the painting's palette has left out stands for the one most like it."""
    for known, place in zip(at_hand.names, nearest(at_hand.lab, palette.lab), strict=True):
        if name and known.casefold() == name.casefold() and known not in palette.names:
            return palette.names[place]
    return name


def _main_colors(colors: Array, weights: Array) -> Array:
    return centers_of(colors * VIVID, weights, MOST_MIXED, rounds=6) / VIVID


def _labs(words: tuple[str, ...] | list[str]) -> Array:
    return to_lab(np.array([rgb_of(word) for word in words], np.uint8).reshape(-1, 3))
