"""Makes a new palette and chain for a painting that needs colors which its mood lacks, as a photo or `--more` may."""

from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.fields import blur, length
from painter.color.clusters import centers_of
from painter.color.families import by_family
from painter.color.names import name_colors, rgb_of
from painter.color.oklab import VIVID, nearest, squared_distances, to_lab, to_rgb
from painter.markov.chain import END, START, Chain
from painter.markov.regrouping import regrouped
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.scene import Scene
from painter.scenes.color_requests import recolored_scene, requested
from painter.scenes.photo import skin_likeness
from painter.scenes.request import SceneRequest
from painter.scenes.supply import CANVAS_COLORS
from painter.target.drawing import canvas_size, pictures_of

MOST_NEW = 12
LACKING = 0.045  # a color this far from all that are at hand, with chroma doubled, must be mixed
LEAST_SHARE = 0.002  # of the strokes; a color that would have fewer is left out
RARE = 0.8  # the power to which shares of the canvas are raised, since small areas take small strokes
LIKE = 0.05  # a state passes its habits to those within about this distance, where it can
FINE = 0.03  # the detail, in OKLab, that calls for half of the extra strokes
SURVEY_PIXELS = 64 * 48


class Mix(NamedTuple):
    chain: Chain
    palette: Palette  # in the order of the chain's names
    canvas_colors: Array  # OKLab; each stands for an equal share of the canvas
    scene: Scene | None
    parts: Array  # how each color of the mood is shared out among these


def mixed(recipe: Recipe, request: SceneRequest, chain: Chain, scene: Scene | None, scene_leads: bool) -> Mix:
    """From the mood's chain and a scene in its colors, to those that the recipe asks for.

    The amounts are the chain's own, recolored; or if the `scene_leads`, as a photo does, those of its pictures.
    """
    artist = request.artist
    learned, shown = artist.learned_palette.lab, artist.palette.lab

    def as_shown(lab: Array) -> Array:
        return lab if artist.edited_palette is None else lab + (shown - learned)[nearest(lab, learned)]

    seen, weights = request.supply.canvas_colors, chain.shares
    if scene and scene_leads:
        picture = pictures_of(scene, *canvas_size(scene.aspect, SURVEY_PIXELS))
        detail = blur(length(picture - blur(picture, 1.0)), 0.8)  # where the brush is finer, it takes more strokes
        seen, weights = (
            picture.reshape(-1, 3),
            (1 + 2.5 * detail / (detail + FINE) + 2 * skin_likeness(picture)).ravel(),
        )
    some = as_shown(seen[:: max(len(seen) // CANVAS_COLORS, 1)])
    change, colors = requested(recipe, some), artist.palette.only(chain.names).lab
    if scene and (recipe.asks_for_colors or artist.edited_palette):
        scene = recolored_scene(scene, lambda lab: change(as_shown(lab)))
    wanted = change(as_shown(seen) if scene_leads else colors)
    palette = _palette_for(wanted, artist.palette, recipe)
    shares = _shares(palette, wanted, weights, RARE if scene_leads else 1, recipe)
    used = np.flatnonzero(shares)
    used = used if recipe.palette else used[by_family(palette.rgb[used])]
    palette = palette.only(tuple(palette.names[place] for place in used))
    parts = _parts(change(colors), chain.shares, palette.lab, shares[used])
    return Mix(regrouped(chain, palette.names, parts), palette, change(some), scene, parts)


def nearest_state(name: str | None, artist: Artist, mix: Mix) -> str | None:
    """A color of the artist's that the mix has left out stands for the one most like it."""
    known = [each for each in artist.palette.names if name and each.casefold() == name.casefold()]
    if known and len(mix.palette) == 1:
        return None
    if not known or known[0] in mix.palette.names:
        return name
    return mix.palette.names[nearest(artist.palette.only((known[0],)).lab, mix.palette.lab)[0]]


def _palette_for(wanted: Array, at_hand: Palette, recipe: Recipe) -> Palette:
    """The given palette or else the colors at hand, and those of the `wanted` colors that it lacks."""
    if recipe.palette:
        rgb = np.array([rgb_of(word) for word in recipe.palette])
        words = [word for word in recipe.palette if not word.startswith("#")]
        names = name_colors(rgb, words)
        at_hand = Palette(tuple(a if a in words else b for a, b in zip(recipe.palette, names, strict=True)), rgb)
        if not recipe.more:
            return at_hand
    gaps = squared_distances(wanted * VIVID, at_hand.lab * VIVID).min(1)
    lacking = wanted[gaps > ((3.5 if recipe.palette else 1) * LACKING) ** 2] * VIVID
    room = min(MOST_NEW, limits.COLORS - len(at_hand))
    if not (len(lacking) and room):
        return at_hand
    kept: list[Array] = []
    for color in centers_of(lacking, 1 + 3 * skin_likeness(lacking / VIVID), room, rounds=6):
        if all(np.square(color - other).sum() > (0.7 * LACKING) ** 2 for other in kept):
            kept.append(color)
    rgb = to_rgb(np.array(kept) / VIVID)
    return Palette(at_hand.names + _named(rgb, at_hand.names, recipe.more), np.concatenate([at_hand.rgb, rgb]))


def _named(rgb: Array, taken: tuple[str, ...], asked: tuple[str, ...]) -> tuple[str, ...]:
    """Names for new colors. The one nearest to a color that was asked for by name takes that name."""
    free = [word for word in asked if not word.startswith("#") and word not in map(str.casefold, taken)]
    names = list(name_colors(rgb, (*taken, *free, START, END)))
    for word in free:
        gaps = squared_distances(to_lab(rgb_of(word)[None]), to_lab(rgb))[0]
        if gaps.min() < 0.15**2:
            names[gaps.argmin()] = word
    return tuple(names)


def _shares(palette: Palette, wanted: Array, weights: Array, power: float, recipe: Recipe) -> Array:
    """Each color's share of the strokes."""
    shares = np.bincount(nearest(wanted, palette.lab), weights, len(palette)) ** power
    shares /= shares.sum()
    shares[shares < min(LEAST_SHARE, shares.max())] = 0
    shares[: len(recipe.palette)] = shares[: len(recipe.palette)].clip(LEAST_SHARE)
    return shares / shares.sum()


def _parts(colors: Array, amounts: Array, new_colors: Array, new_amounts: Array) -> Array:
    """Shares each color out among the nearest new ones, in the amounts that those need (Sinkhorn's algorithm)."""
    cost = np.sqrt(squared_distances(colors, new_colors).astype(float))
    parts = np.exp((cost.min(0) - cost) / (LIKE / 3))
    for _ in range(80):
        parts *= new_amounts / (parts * (amounts[:, None] + 1e-12)).sum(0)
        parts /= parts.sum(1, keepdims=True)
    parts[(parts < 1e-3) & (parts < parts.max(0))] = 0
    return parts / parts.sum(1, keepdims=True)
