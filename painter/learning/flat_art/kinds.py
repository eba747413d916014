"""Decides whether a picture is flat art, and takes it apart if so."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.learning.flat_art.bands import Layers, band_of, find_layers
from painter.learning.flat_art.inks import Inks, find_inks
from painter.learning.flat_art.motifs import (
    Cutout,
    completed,
    find_cutouts,
    find_motifs,
    find_steps,
    find_tiling,
    is_repeat,
)
from painter.learning.flat_art.silhouettes import axis_of
from painter.model.artist import PAINTED, Forms
from painter.model.flat_art import LAYERED, REPEAT, SHAPES, STRIPES, TILING, Band, FlatArt, Motif
from painter.readers.source import Picture
from painter.scenes.geometry import UPRIGHT, points

FIGURES = "it may show figures or letters"
LEAST_SIDE, MOST_ASPECT = 48, 8
PAPER = np.array([251, 248, 241], np.uint8)
LEAST_STRIPES, ON_STRIPES = 6, 0.08  # and the most of the picture that may lie on them
LEAST_GROUND, MOST_REFUSED = 0.25, 0.6
LEAST_WINDOWS = 20
STREWN = 25  # fewer motifs than this are a composition


def trace_flat_art(sample: Picture, suspect: Array) -> Forms:
    """`suspect` is a small map of people and words. An objection holds even where no art is found."""
    shorter, longer = sorted(sample.pixels.shape[:2])
    if shorter < max(LEAST_SIDE, longer / MOST_ASPECT) or not (picture := find_inks(sample.on_paper(PAPER))):
        return Forms(PAINTED)
    bare = sample.opaque is not None and sample.opaque.mean() < 1 - LEAST_GROUND
    if (layers := find_layers(picture)) and (layered := _layered(picture, layers, suspect)):
        return layered
    patches = Cutout(picture, picture.map).patches(neck=1)
    return _turned_stripes(picture, patches) or _on_ground(picture, patches, suspect, bare)


def _layered(picture: Inks, layers: Layers, suspect: Array) -> Forms | None:
    bands, height = layers.bands, len(picture.map)
    colors = {band.colors.tobytes() for band in bands}
    if len(bands) >= LEAST_STRIPES and (len(colors) < 0.75 * len(bands) or bands[1].top < 0.12):
        return Forms(STRIPES, art=FlatArt(picture.aspect, bands)) if layers.lying.mean() < ON_STRIPES else None
    if np.median(layers.tops[1]) > 0.85 * height:
        return None
    cutouts = [kept for cutout in find_cutouts(picture, layers.lying) if (kept := _apart_from(layers, cutout))]
    grounded = [cutout for cutout in cutouts if layers.band_at(*cutout.center)]
    steps = find_steps(grounded, 0.1) if len(grounded) >= LEAST_WINDOWS else None
    motifs, refused = find_motifs(cutouts, suspect)
    art = FlatArt(picture.aspect, bands, tuple(each for motif in motifs for each in _by_band(motif, layers, height)))
    if steps is not None and np.abs(steps).min(1).max() < 1.5:  # an upright grid of windows
        return Forms(LAYERED, art=replace(art, steps=np.diag(np.abs(steps).max(0)) / height))
    return Forms(LAYERED, FIGURES if refused * layers.lying.mean() > 0.03 else "", art=art)


def _apart_from(layers: Layers, cutout: Cutout) -> Cutout | None:
    """A sun is made whole where the land hides it. What lies along an edge, as snow does, belongs to that one peak."""
    (left, top), (wide, tall) = cutout.corner, cutout.size
    if layers.band_at(cutout.center[0], top) == 0 and (sun := completed(cutout)):
        return sun
    along = np.abs(layers.tops[1:, max(left, 0) : left + wide] - cutout.center[1]) <= tall / 2 + 3
    return None if wide > max(0.8 * tall, 12) and along.sum(1).max() > 0.85 * wide else cutout


def _by_band(motif: Motif, layers: Layers, height: int) -> list[Motif]:
    """A motif belongs to the band under its foot, but a disc that rises into the sky is the sky's."""
    x, y = motif.places.T * height
    disc = len(motif.colors) == 1 and motif.radius < 0.52 * motif.size.min()
    band = layers.band_at(x, y + (-1 if disc else 1) * (motif.size[1] / 2 * height + 1))
    return [replace(motif, places=motif.places[band == each], band=int(each)) for each in np.unique(band)]


def _turned_stripes(picture: Inks, patches: list[Cutout]) -> Forms | None:
    """Upright or slanting stripes are found in the middle of the picture, turned so that they lie level."""
    axis = sum(axis_of(patch.inks) for patch in patches[:3]) / 3
    if abs(axis) < 0.6:
        return None
    angle, size = float(np.angle(axis)) / 2, picture.map.shape[::-1]
    square = round(angle / UPRIGHT) * UPRIGHT
    angle = square if abs(angle - square) < 0.04 else angle
    zoom = 1.01 * (abs(np.cos(angle)) + abs(np.sin(angle)) * max(size) / min(size))
    turn = cv2.getRotationMatrix2D(np.divide(size, 2).tolist(), np.degrees(angle), zoom)
    layers = find_layers(Inks(cv2.warpAffine(picture.map, turn, size, flags=cv2.INTER_NEAREST), picture.shades))
    if not layers or len(layers.bands) < 4 or layers.lying.mean() > ON_STRIPES:
        return None
    bands = tuple(Band(band.edge / zoom, band.colors) for band in layers.bands)
    return Forms(STRIPES, art=FlatArt(picture.aspect, bands, angle=angle))


def _on_ground(picture: Inks, patches: list[Cutout], suspect: Array, bare: bool) -> Forms:
    """The ground is the ink that covers most of the picture and of its rim."""
    inks = picture.map
    shares, rim = np.bincount(inks.ravel()) / inks.size, np.concatenate([*inks[[0, -1]], *inks.T[[0, -1]]])
    ground = int((shares + np.bincount(rim, minlength=len(shares)) / len(rim)).argmax())
    share, lying = shares[ground], inks != ground
    backdrop = band_of(picture, ground, points([0, inks.shape[1]], 0), ~lying)
    art = FlatArt(picture.aspect, (backdrop,), cover=1 - share, bare=bare)
    fields = [patch for patch in patches if patch.inks.max() == ground]
    is_open = share > LEAST_GROUND and any(field.area > 0.08 * share * inks.size for field in fields)
    if not is_open and (tiling := find_tiling(patches)):
        return Forms(TILING, art=replace(art, motifs=tuple(tiling[0]), steps=tiling[1] / len(inks)))
    if share < LEAST_GROUND or _boxed(patches) > 0.5 * inks.size or _boxed(fields) > 0.3 * share * inks.size:
        return Forms(PAINTED)  # ruled bars and planes are left to the layout `blocks`
    cutouts = find_cutouts(picture, lying)
    whole = [cutout for cutout in cutouts if cutout.whole]
    motifs, refused = find_motifs(cutouts, suspect)
    objection = FIGURES if refused > MOST_REFUSED else ""
    if not motifs or (sum(cutout.area for cutout in whole) < 0.4 * lying.sum() and len(patches) > 40):
        return Forms(PAINTED, FIGURES if is_open else objection)
    if is_repeat(whole):
        repeated = [motif for motif in motifs if len(motif.places) > 1] or motifs
        return Forms(REPEAT, objection, art=replace(art, motifs=tuple(repeated)))
    if sum(len(motif.places) for motif in motifs) < 3 and any(len(motif.colors) > 1 for motif in motifs):
        objection = FIGURES  # an emblem
    ninths = {tuple(3 * cutout.center // inks.shape[::-1]) for cutout in cutouts}
    even = len(ninths) >= 9 and sum(cutout.area > 0.02 * cutouts[0].area for cutout in cutouts) >= STREWN
    art = replace(art, motifs=tuple(motifs), tumbled=_are_tumbled(motifs), even=even)
    return Forms(SHAPES, objection, art=art)


def _boxed(patches: list[Cutout]) -> int:
    """The area of those that are upright rectangles."""
    inner = (each for each in patches if each.inks.size < each.picture.map.size and each.size.min() > 8)
    return sum(each.area for each in inner if each.area > 0.93 * each.inks.size)


def _are_tumbled(motifs: list[Motif]) -> bool:
    axes = np.array([axis_of(motif.outline.polygons()[0] * np.float32(1000)) for motif in motifs])
    axes = axes[np.abs(axes) > 0.15]
    return len(axes) >= 3 and bool((np.abs(axes.imag) > 0.35 * np.abs(axes)).mean() > 0.45)
