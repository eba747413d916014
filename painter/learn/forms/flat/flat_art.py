"""Decides whether a picture is flat art, and takes it apart if so."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import fitted, resized
from painter.learn.forms.flat.bands import find_bands, ground_of, turned_level
from painter.learn.forms.flat.inks import Inks, find_inks, looks_flat
from painter.learn.forms.flat.lattice import find_steps, find_tiling, is_repeat
from painter.learn.forms.flat.motifs import Cutout, completed, find_cutouts, find_motifs
from painter.learn.forms.flat.silhouettes import axis_of
from painter.model.flat_art import LAYERED, REPEAT, SHAPES, STRIPES, TILING, Band, FlatArt, Motif

FIGURES = "it may show figures or letters"
MOST_PIXELS, MOST_ASPECT = 720_000, 8
PAPER = (251, 248, 241)
LEAST_STRIPES = 6
LEAST_GROUND, MOST_REFUSED = 0.25, 0.6
LEAST_WINDOWS = 20
STREWN = 25  # fewer motifs than this are a composition


class Tracing(NamedTuple):
    """The kind of flat art that a picture is and its shapes, if any."""

    kind: str = ""
    art: FlatArt | None = None
    objection: str = ""  # to lending its forms, which holds even where there is no art


def trace_flat_art(pixels: Array, opaque: Array | None, unsafe: Array) -> Tracing:
    """Takes a picture apart into shapes, if it is flat art.

    `pixels` is 8-bit sRGB. Where it is not `opaque`, the paper is bare. `unsafe` is a small map of people and words.
    """
    aspect, bare = pixels.shape[1] / len(pixels), opaque is not None and opaque.mean() < 1 - LEAST_GROUND
    if opaque is not None:
        pixels = np.where(opaque[..., None], pixels, np.array(PAPER, np.uint8))
    if min(pixels.shape[:2]) < 48 or not 1 / MOST_ASPECT < aspect < MOST_ASPECT:
        return Tracing()
    if not looks_flat(np.ascontiguousarray(pixels[np.arange(len(pixels)) % 64 < 16])):
        return Tracing()
    if pixels.size > 3 * MOST_PIXELS:
        pixels = resized(pixels, *fitted(aspect, MOST_PIXELS))
    inks = find_inks(np.ascontiguousarray(pixels))
    if inks is None:
        return Tracing()
    suspect = cv2.resize(unsafe.view(np.uint8), inks.label.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT) > 0
    return _banded(inks, suspect) or _turned_stripes(inks) or _on_ground(inks, suspect, bare) or Tracing()


def _aspect(inks: Inks) -> float:
    return inks.label.shape[1] / len(inks.label)


def _banded(inks: Inks, suspect: Array) -> Tracing | None:
    if (found := find_bands(inks)) is None:
        return None
    bands, band, tops = found
    colors = {each.colors.tobytes() for each in bands}
    if len(bands) >= LEAST_STRIPES and (len(colors) < 0.75 * len(bands) or bands[1].top < 0.12):
        plain = inks.areas[band < 0].sum() < 0.08 * inks.pixels
        return Tracing(STRIPES, FlatArt(_aspect(inks), tuple(bands))) if plain else None
    if inks.areas[band > 0].sum() < 0.15 * inks.pixels or np.median(tops[1:].min(0)) > 0.9 * len(inks.label):
        return None
    cutouts = [_risen(cutout, tops) for cutout in find_cutouts(inks, band < 0)]
    cutouts = [cutout for cutout in cutouts if not _is_cap(cutout, tops)]
    steps = _window_steps(cutouts, tops)
    if len(steps):  # those that a nearer building cuts are no windows of their own
        usual = np.median([cutout.area for cutout in cutouts])
        cutouts = [
            cutout for cutout in cutouts if cutout.area > 0.75 * usual or _band_at(tops, *cutout.center[:, None]) == 0
        ]
    motifs, refused = find_motifs(inks, cutouts, suspect)
    motifs = [each for motif in motifs for each in _by_band(motif, tops, len(inks.label))]
    art = FlatArt(_aspect(inks), tuple(bands), tuple(motifs), steps=steps / len(inks.label))
    large = sum(cutout.area for cutout in cutouts) * refused > 0.03 * inks.pixels
    return Tracing(LAYERED, art, FIGURES if large and not len(steps) else "")


def _band_at(tops: Array, x: Array, y: Array) -> Array:
    reached = tops[:, x.astype(int).clip(0, tops.shape[1] - 1)] <= y.clip(0)
    return len(tops) - 1 - reached[::-1].argmax(0)


def _risen(cutout: Cutout, tops: Array) -> Cutout:
    """A sun is made whole where the land hides part of it."""
    tall, wide = cutout.parts.shape
    x, y = cutout.center[:1], cutout.corner[1:]
    if min(tall, wide) > 20 and _band_at(tops, x, y)[0] == 0 and len(np.unique(cutout.parts)) == 2:
        return completed(cutout) or cutout
    return cutout


def _is_cap(cutout: Cutout, tops: Array) -> bool:
    """Whether it lies along the edge of a band, as snow does, and so belongs to that one peak."""
    tall, wide = cutout.parts.shape
    left, top = cutout.corner
    if wide < max(0.8 * tall, 12) or not 0 <= left <= tops.shape[1] - wide or _is_disc(cutout):
        return False
    feet = top + tall - (cutout.parts > 0)[::-1].argmax(0)
    heads = top + (cutout.parts > 0).argmax(0)
    edges = tops[1:, left : left + wide]
    return bool((((edges >= heads - 3) & (edges <= feet + 3)).mean(1) > 0.85).any())


def _is_disc(cutout: Cutout) -> bool:
    return abs(cutout.area / cutout.parts.size - np.pi / 4) < 0.02 and np.ptp(cutout.parts.shape) < 2


def _window_steps(cutouts: list[Cutout], tops: Array) -> Array:
    centers = np.array([cutout.center for cutout in cutouts]).reshape(-1, 2)
    centers = centers[_band_at(tops, *centers.T) > 0]
    steps = find_steps(centers, 0.1) if len(centers) >= LEAST_WINDOWS else None
    if steps is None or np.abs(steps).min(1).max() > 1.5:
        return np.zeros((0, 2))
    return np.diag(np.abs(steps).max(0))


def _by_band(motif: Motif, tops: Array, height: int) -> list[Motif]:
    """A motif belongs to the band under its foot, but a disc that rises into the sky is the sky's."""
    x, y = motif.places.T * height
    reach = motif.size[1] / 2 * height
    band = _band_at(tops, x, y + reach + 1)
    if len(motif.colors) == 1 and motif.radius < 0.52 * motif.size.min():
        band = _band_at(tops, x, y - reach)
    return [replace(motif, places=motif.places[band == each], band=int(each)) for each in np.unique(band)]


def _turned_stripes(inks: Inks) -> Tracing | None:
    if (turned := turned_level(inks)) is None or (found := find_bands(turned[0])) is None or len(found[0]) < 4:
        return None
    scale = len(turned[0].label) / len(inks.label)
    bands = tuple(Band(band.edge * scale, band.colors, band.top * scale, band.bottom * scale) for band in found[0])
    return Tracing(STRIPES, FlatArt(_aspect(inks), bands, angle=turned[1]))


def _on_ground(inks: Inks, suspect: Array, bare: bool) -> Tracing | None:
    """The ground is the ink that covers most of the picture and of its rim."""
    shares = np.bincount(inks.ink, inks.areas) / inks.pixels
    rim = inks.ink[np.concatenate([inks.label[0], inks.label[-1], inks.label[:, 0], inks.label[:, -1]])]
    ground = int((shares + np.bincount(rim, minlength=len(shares)) / len(rim)).argmax())
    own = inks.ink == ground
    art = FlatArt(_aspect(inks), (ground_of(inks, ground),), cover=float(np.clip(1 - shares[ground], 0, 1)), bare=bare)
    open_ground = inks.areas[own].max() > 0.08 * inks.areas[own].sum() and shares[ground] > LEAST_GROUND
    if not open_ground and (tiling := find_tiling(inks)):
        return Tracing(TILING, replace(art, motifs=tuple(tiling[0]), steps=tiling[1]))
    if shares[ground] < LEAST_GROUND or _is_grid(inks, own):
        return None
    cutouts = find_cutouts(inks, ~own)
    motifs, refused = find_motifs(inks, cutouts, suspect)
    objection = FIGURES if refused > MOST_REFUSED else ""
    whole = sum(cutout.area for cutout in cutouts if cutout.whole)
    if not motifs or (whole < 0.4 * art.cover * inks.pixels and len(inks.ink) > 60):
        return Tracing(objection=FIGURES if open_ground else objection)
    if is_repeat(cutouts):
        repeated = [motif for motif in motifs if len(motif.places) > 1] or motifs
        return Tracing(REPEAT, replace(art, motifs=tuple(repeated)), objection)
    if sum(len(motif.places) for motif in motifs) < 3 and any(len(motif.colors) > 1 for motif in motifs):
        objection = FIGURES  # an emblem
    centers = np.array([cutout.center for cutout in cutouts])
    cells = np.bincount((3 * centers / inks.label.shape[::-1]).astype(int).clip(0, 2) @ np.array([1, 3]), minlength=9)
    even = (
        sum(cutout.area > 0.02 * cutouts[0].area for cutout in cutouts) >= STREWN and cells.min() > 0.3 * cells.mean()
    )
    return Tracing(SHAPES, replace(art, motifs=tuple(motifs), tumbled=_are_tumbled(motifs), even=bool(even)), objection)


def _is_grid(inks: Inks, ground: Array) -> bool:
    """Ruled bars and planes are left to the layout `blocks`."""
    wide, tall = inks.boxes[:, 2:].T
    boxed = (inks.areas > 0.93 * wide * tall) & (np.minimum(wide, tall) > 8) & (inks.sides().sum(1) < 4)
    return bool(
        inks.areas[boxed].sum() > 0.5 * inks.pixels or inks.areas[boxed & ground].sum() > 0.3 * inks.areas[ground].sum()
    )


def _are_tumbled(motifs: list[Motif]) -> bool:
    axes = np.array([axis_of(motif.outline.polygons()[0] * np.float32(1000)) for motif in motifs])
    axes = axes[np.abs(axes) > 0.15]
    return len(axes) >= 3 and bool((np.abs(axes.imag) > 0.35 * np.abs(axes)).mean() > 0.45)
