"""A recoloring is a smooth function from colors to colors. Every change of a picture's colors is one.

Each is fitted to the picture's `colors`, in OKLab, which stand for equal shares of it.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np
from PIL import Image
from PIL.ImageFilter import Color3DLUT

from painter.base.arrays import Array, row_shares
from painter.base.sinkhorn import affinities, sinkhorn
from painter.color.oklab import VIVID, chroma_of, squared_distances, to_lab, to_rgb

Recoloring = Callable[[Array], Array]
"""From rows of OKLab to rows of OKLab."""

TABLE_SIDE = 22  # fine enough to tell muted hues apart
PROBES, GOLDEN = 256, 0.6180339887
SLACK = 0.05  # the blur of the transport plan, in OKLab
REACH, LOCAL = 0.055, 0.15  # how far a probe's move is felt, and how many probes a color needs to move halfway
RICHNESS = ((0.025, 0.055), (1.3, 1.06))  # by mean chroma: muted colors lose the most to gradients and overlaps
VIVID_CHROMA = 0.12  # a color this vivid has little to make up
HUE_COST = np.array([1, 1.6, 1.6], np.float32)

NEUTRAL = 0.025  # a color with less chroma than this is asked for by its lightness
BORDER = 0.16  # the share of the picture that is halfway to turning
FAMILY = (0.7, 0.92)  # the cosines of the gaps in hue at which a color begins to count as another, and wholly does
LEAST_CHROMA, RICHER = 0.075, 1.15  # a new color is as vivid as this, or this much more than the picture's most vivid
PALETTE_BLUR = 0.085  # how gradually one color of a palette gives way to the next
TINT = 0.05  # the most chroma that takes the place of black, white or gray
OWN_LIGHT = 0.6  # how much of its light and shade a picture keeps within each color of a palette


def in_turn(*changes: Recoloring) -> Recoloring:
    return lambda lab: reduce(lambda colors, change: change(colors), changes, lab)


def recolored(pixels: Array, change: Recoloring, draft: bool = False) -> Array:
    """A picture in 8-bit sRGB, through a look-up table of the change. A draft's table is coarser."""
    levels = np.linspace(0, 255, TABLE_SIDE >> draft).round().astype(np.uint8)
    grid = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], axis=-1).reshape(-1, 3)
    table = Color3DLUT(len(levels), to_rgb(change(to_lab(grid))).ravel() / np.float32(255))
    return np.asarray(Image.fromarray(pixels).filter(table))


def transport(colors: Array, wanted: Array, strength: float, enrich: bool = True) -> Recoloring:
    """Moves a picture's `colors` toward the `wanted` ones by optimal transport. Each stands for an equal area.

    The move is smooth, so a surplus color gathers where its neighbors are and is never sprinkled.
    """
    colors = colors.reshape(-1, 3)
    probes = colors[(np.arange(PROBES) * GOLDEN % 1 * len(colors)).astype(int)]
    # Less the move onto itself, which cancels the plan's pull toward gray (Feydy et al. 2019).
    moves = strength * (_destinations(probes, wanted) - _destinations(probes, probes))
    usual, reached = chroma_of(wanted).mean(), chroma_of(probes + 0.7 * moves).mean()
    richer = float(np.clip(np.interp(usual, *RICHNESS) * usual / (reached + 1e-6), 1, 1.5)) if enrich else 1.0

    def change(lab: Array) -> Array:
        felt = np.maximum(1 - squared_distances(lab, probes) / np.float32(8 * REACH**2), 0)
        for _ in range(3):  # nearly a Gaussian, and far quicker
            felt *= felt
        moved = lab + felt.astype(float) @ moves / (felt.sum(1, keepdims=True, dtype=float) + LOCAL)
        moved[:, 1:] *= 1 + (richer - 1) / (1 + (chroma_of(lab)[:, None] / VIVID_CHROMA).astype(float) ** 4)
        return moved.astype(np.float32)

    return change


def _destinations(sources: Array, targets: Array) -> Array:
    cost = squared_distances(sources * HUE_COST, targets * HUE_COST)
    return sinkhorn(affinities(cost, SLACK**2), 1.0, 1.0) @ targets


def _smooth(values: Array, low: float, high: float) -> Array:
    along = np.clip((values - low) / (high - low + 1e-9), 0, 1)
    return along * along * (3 - 2 * along)


def _hue_cosine(lab: Array, color: Array) -> Array:
    return (lab[:, 1:] * color[1:]).sum(1) / (chroma_of(lab) * chroma_of(color) + 1e-9)


def likeness(lab: Array, color: Array) -> Array:
    """From 0 to 1, how surely people would call each color by this one's name."""
    chroma, gap = chroma_of(lab), np.abs(lab[:, 0] - color[0])
    if chroma_of(color) < NEUTRAL:
        return (1 - _smooth(chroma, 0.03, 0.07)) * (1 - _smooth(np.abs(lab[:, 0] - color[0].clip(0.2, 0.9)), 0.1, 0.22))
    return _smooth(_hue_cosine(lab, color), *FAMILY) * _smooth(chroma, 0.003, 0.015) * (1 - _smooth(gap, 0.3, 0.55))


def more_of(colors: Array, color: Array, spared: Array, share: float) -> Recoloring:
    """The colors that are most like it already turn to it, and keep their light and shade."""
    chroma, neutral = float(chroma_of(color)), chroma_of(color) < NEUTRAL
    vivid = min(chroma, max(LEAST_CHROMA, RICHER * float(np.quantile(chroma_of(colors), 0.97))))
    hue = color[1:] / max(chroma, 1e-6) * vivid
    aim = np.array([color[0], *hue], np.float32)

    def distance(lab: Array) -> Array:
        gap = np.sqrt(np.square((lab - aim) * (1 if neutral else 0.3, 1, 1)).sum(1))
        return gap + sum(0.2 * likeness(lab, other) * _smooth(chroma_of(lab), 0.03, 0.06) for other in spared)

    distances = distance(colors)
    there = (distances < 0.4 * max(vivid, 0.1)).mean()
    shares = np.clip(there + share * (1 - there) + np.array([-BORDER, BORDER]), 0, 1)
    near, far = np.quantile(distances, shares).tolist()
    far = max(far, near + 0.022)
    middle = colors[distances <= far].mean(0)
    lift = np.clip((0.8 if neutral else 0.35) * (np.clip(color[0], 0.12, 0.96) - middle[0]), -0.3, 0.3)

    def change(lab: Array) -> Array:
        light = lab[:, :1] + lift
        room = np.clip(np.minimum(light / 0.45, (1.03 - light) / (1.03 - max(float(color[0]), 0.78))), 0.15, 1)
        turned = np.hstack([light, hue * room + 0.4 * (lab[:, 1:] - middle[1:])])
        return (lab + (1 - _smooth(distance(lab), near, far))[:, None] * (turned - lab)).astype(np.float32)

    return change


def less_of(colors: Array, unwanted: Array) -> Recoloring:
    """Each gives way to a hue that the picture has elsewhere, at the same lightness."""

    def shunned(lab: Array) -> Array:
        return np.max([likeness(lab, color) for color in unwanted], axis=0)

    others = colors[shunned(colors) < 0.01]
    kin, hues = np.exp(-squared_distances(others[:, 1:], others[:, 1:]).astype(float) / 0.03**2).sum(1), []
    for color in unwanted:
        toward = _hue_cosine(others, color)
        merit = np.sqrt(kin) * chroma_of(others) * np.where(toward < 0.45, 1.6 + toward, 0.1)
        hues.append(others[merit.argmax(), 1:] if len(others) else np.zeros(2, np.float32))

    def change(lab: Array) -> Array:
        for color, hue in zip(unwanted, hues, strict=True):
            strength = np.minimum((chroma_of(lab) + 0.01) / (chroma_of(hue) + 1e-6), 1.15)[:, None]
            light = lab[:, :1]
            if chroma_of(color) < NEUTRAL:  # black and white are drawn toward the middle, and gray is tinted
                light = light + 0.8 * (0.6 - light) * abs(color[0] - 0.6)
                strength = np.full_like(light, TINT / np.maximum(chroma_of(hue), TINT))
            lab = lab + np.minimum(1.7 * likeness(lab, color), 1)[:, None] * (np.hstack([light, hue * strength]) - lab)
        return lab.astype(np.float32)

    return change


def in_palette(colors: Array, palette: Array, emphasis: Array) -> Recoloring:
    """Lights go to its lights and darks to its darks, and each of its colors gets a place, times its `emphasis`."""
    spread = np.clip(palette.std(0) / (colors.std(0) + 1e-3), (0.7, 0.3, 0.3), (2.2, 1.5, 1.5))
    weights, blur = np.array([1.3, 1.2, 1.2], np.float32), PALETTE_BLUR * min(1, (6 / len(palette)) ** 0.4)

    def leveled(lab: Array) -> Array:
        return ((lab - colors.mean(0)) * spread + palette.mean(0)).astype(np.float32)

    def cost(lab: Array) -> Array:
        return squared_distances(leveled(lab) * weights, palette * weights).astype(float)

    # A vivid color is an accent, and a quiet one can cover more.
    wanted, usual = emphasis / (0.08 + chroma_of(palette * VIVID) / 2), cost(colors)
    plan = sinkhorn(affinities(usual, blur**2), 1.0, wanted / wanted.sum() * len(colors))
    # Along any row of the plan, its logarithm is the colors' prices less their costs.
    price = (np.log(plan + 1e-300) + usual / blur**2).mean(0)

    def change(lab: Array) -> Array:
        merit = price - cost(lab) / blur**2
        parts = np.exp(merit - merit.max(1, keepdims=True))
        mixed = np.einsum("pk,kc->pc", row_shares(parts), palette)
        mixed[:, 0] += OWN_LIGHT * (leveled(lab)[:, 0] - mixed[:, 0]).clip(-0.15, 0.15)
        return mixed.astype(np.float32)

    return change
