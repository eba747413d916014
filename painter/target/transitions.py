"""Makes a target picture show a matrix: what follows what in the chain lies beside what in the picture.

The picture comes with the neighbors of some usual matrix, and only the difference from that one is painted. Colors that
change less often merge into slabs, those that follow each other more are dabbed into each other, and those that no
longer follow each other part.
"""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length, resized
from painter.base.masks import depth_in
from painter.base.sinkhorn import sinkhorn
from painter.brush.style import BrushStyle
from painter.color.oklab import squared_distances
from painter.model.target import Target
from painter.target.dabs import broken_up, dab_covers
from painter.target.slabs import in_slabs, states_of

FAINT = 1e-9  # added to every flow, so that each has a ratio
UNLIKE = 0.07  # colors this far apart in OKLab plainly differ
FAVORED = 1.25  # a pair is favored if it is this much commoner than both chance and the usual matrix make it
LEAST_HOLD, MOST_HOLD = 0.02, 1.2
RARE_PAIR = 5e-4  # two colors that have lost less than this share of all meetings need no parting
SMALL_THING = 0.02  # a thing with less than this share of the canvas is spared
TILE_LENGTH = 0.35  # of a stroke whose square ends make it a tile, in radii
FOCUS_REACH, UNFOCUSED_REACH = 0.25, 0.45  # how far around the focus, or the middle, detail is spared
PARTED = 0.5  # the share of their usual meetings at which two colors begin to part
GAP = 9  # between colors that never follow each other; less if many pairs part, or all would be outlines
SPARED = 0.7  # pixels that are spared this much are left alone
MINGLED, SORTING = 0.13, 14.0  # colors this near in OKLab are first sorted into areas about this large
MOST_PAIRS = 8  # only those that meet most are parted
SCARCE = 1e-3  # a color with less than this share of the strokes is too scarce to go between


def with_transitions(
    target: Target, style: BrushStyle, palette: Array, flows: Array, usual: Array | None, seed: int
) -> tuple[Target, BrushStyle]:
    """The picture, and a style that will lay its slabs and dabs cleanly.

    `flows` and `usual` give the share of the steps from each color of `palette` to each. None is no change.
    """
    if usual is None or not flows.any():
        return target, style
    flows = flows + FAINT
    usual = sinkhorn(usual + FAINT, flows.sum(1), flows.sum(0))  # the picture has these amounts already
    shares = flows.sum(1) / flows.sum()
    chance = np.outer(shares, flows.sum(0))
    unlike = np.minimum(squared_distances(palette, palette).astype(float) / UNLIKE**2, 1)

    def of_each_color(part: Array) -> Array:
        """The changes of color in this part of the flows, as shares of each color's steps, to it or from it."""
        return (part + part.T).clip(0) * unlike / (flows + flows.T).sum(1, keepdims=True)

    changing = (of_each_color(flows).sum(1) + FAINT) / (of_each_color(usual).sum(1) + FAINT)
    hold = (-np.log10(changing)).clip(0, MOST_HOLD).round(4)  # rounded, since logarithms differ from CPU to CPU
    gained = of_each_color((flows - usual).clip(0))
    favored = of_each_color((flows - FAVORED * np.maximum(usual, chance)).clip(0))
    held = min((shares * hold).sum(), 1)
    calm = max(1 - 2 * held, 0)  # in a picture of slabs, the few colors that change more are not dabbed about
    loosened = calm * (gained - favored).sum(1)
    covers = dab_covers(of_each_color(flows), loosened, calm * favored, palette, shares, style.ruled)
    # A pair has kept its meetings if it has lost no more than its colors have with all others.
    kept = flows / np.minimum(usual, FAVORED * chance) / np.minimum(np.minimum.outer(changing, changing), 1)
    urge = (1 - np.minimum(kept, kept.T) / PARTED).clip(0)
    urgency = np.triu(urge * (usual + usual.T), 1)
    pairs = np.argwhere(urgency > RARE_PAIR)[np.argsort(-urgency[urgency > RARE_PAIR], kind="stable")[:MOST_PAIRS]]

    spared = _spared(target)
    if hold.max() > LEAST_HOLD:
        target = in_slabs(target, style, palette, hold, spared)
    if covers.any():
        target = broken_up(target, style, palette, covers, spared, seed)
    if len(pairs):
        target, style = _parted(target, palette, shares, urge, pairs, spared), replace(style, unevenness=0.0)
    return target, _suited(style, held, min(4 * (shares[:, None] * covers).sum(), 1))


def _spared(target: Target) -> Array:
    """From 0 to 1, how much each pixel matters to reading the picture: small things, and detail near the focus."""
    height, width = target.thing.shape
    shares = np.bincount(target.thing[::2, ::2].ravel(), minlength=target.thing.max() + 1) * 4 / target.thing.size
    small = (1 - np.sqrt(shares / SMALL_THING)).clip(0).astype(np.float32).take(target.thing)
    form = blur(np.ascontiguousarray(target.color[::4, ::4]), 0.7)
    detail = blur(length(form - blur(form, 2.0)), 2.5)
    y, x = np.indices(detail.shape) / len(detail)
    across, down = target.focus or (width / height / 2, 0.35)
    reach = FOCUS_REACH if target.focus else UNFOCUSED_REACH
    near = 1 / (1 + (np.square(x - across) + np.square(y - down)) / reach**2)
    striking = (1.2 * detail / (detail.mean(dtype=float) + 0.003) * near - 0.55).clip(0, 0.8)
    return np.maximum(small, resized(striking.astype(np.float32), width, height))


def _suited(style: BrushStyle, held: float, broken: float) -> BrushStyle:
    """The style for laying slabs and dabs with clean edges. A flat hand gets a square or pointed tip for its dabs."""
    tipped = min(5 * broken, 1) * style.flat  # even a few dabs must have their shape
    tiled, tapered = tipped * style.ruled, tipped * (1 - style.ruled)
    return replace(
        style,
        feathering=1 - 0.9 * max(held, broken),
        unevenness=style.unevenness * max(1 - 3 * held - broken, 0),
        length=style.length - 0.7 * tapered * max(style.length - 1.5, 0) - tiled * (style.length - TILE_LENGTH),
        squared=tiled,
        pointed=style.pointed + tapered * (1 - style.pointed),
    )


def _parted(target: Target, palette: Array, shares: Array, urge: Array, pairs: Array, spared: Array) -> Target:
    """The target with these pairs of colors moved apart, each by its `urge` from 0 to 1."""
    states = states_of(target.color, palette)
    before, gaps = states, squared_distances(palette, palette)
    for pair in pairs:
        rarer, commoner = sorted(pair, key=shares.__getitem__)
        strength = urge[rarer, commoner]
        if gaps[rarer, commoner] < MINGLED**2:
            states = _sorted(states, rarer, commoner, SORTING * strength + 0.5)
        fit = (urge[rarer] == 0) & (urge[commoner] == 0) & (shares > SCARCE)
        fit[[rarer, commoner]] = False
        if fit.any():
            between = np.where(fit, gaps[rarer] + 0.3 * gaps[commoner], np.inf).argmin()
            near = depth_in(states != commoner, 3) < GAP * strength / np.sqrt(len(pairs))
            states = np.where(near & (states == rarer), between, states)
    moved, colors = ((states != before) & (spared < SPARED)).view(np.uint8), palette.take(states, 0)
    return replace(target, color=cv2.copyTo(colors, moved, target.color.copy()))


def _sorted(states: Array, one: int, other: int, reach: float) -> Array:
    """Each place goes to the color that is commoner around it, and both keep about their areas."""
    sides = (states == one).astype(np.float32) - (states == other)
    either, lead = sides != 0, blur(sides, reach)
    if not either.any():
        return states
    even = np.quantile(lead[either], np.mean(sides[either] < 0), method="lower")
    return np.where(either, np.where(lead > even, one, other), states)
