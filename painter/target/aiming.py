"""Reads a finished picture as the brush will: its colors, and the direction and size of the brush at each pixel."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, at, blur, drawn_out, heading_of, label_means, length, steepened, structure
from painter.brush.style import BrushStyle
from painter.color.oklab import to_lab
from painter.model.strokes import Regions
from painter.model.target import ScenePicture, Target
from painter.target.shapes import labels_of

EDGE_MIX = np.array([[1, 0.8, 0.6]], np.float32)  # one channel in which most edges show
PULL = 0.004  # the change per pixel at which the picture's marks turn the brush as much as the scene does
OUTLINED_PULL, HATCHED_PULL = 0.012, 0.05  # the same, in a shape that has a region, and in an engraving
ECHO = 4.0  # how much the edges around turn a hand that curls, against the nearest one
DRAWN_OUT = (0.5, 2.5)  # pixels over which marks are joined, from a plain hand to one that curls
SHOCKS = 2  # times that edges are steepened
BLURRED_EDGE = 0.04  # across a step in lightness this large, a hard hand paints no color between the two sides
OVERSTATED = 0.4  # strokes average the details that they cover, so the target overstates them
DETAIL_SIZE, OPEN_SIZE = 0.37, 1.1  # the brush in the finest detail of a picture, and what it gains in the open
FINE = 0.022  # the strength of a picture's detail, in OKLab, that halves the brush
CALM, COHERENT = 0.005, 0.6  # marks this faint, or this much in one direction, take strokes of full length
DOT_CONTRAST = np.array([0.2, 0.6, 0.6], np.float32)  # what a scan, and then restyling, blur away between dots


def target_of(picture: ScenePicture, regions: Regions, style: BrushStyle, focus: tuple[float, ...]) -> Target:
    color = to_lab(picture.pixels)
    unoutlined = picture.pictured | (not style.cuts_out)
    pull = np.where(unoutlined, np.float32(PULL), np.float32(OUTLINED_PULL * (1 - style.flat) + PULL / 6))
    if style.hatched:  # lines that bent around each thing would look like fingerprints
        pull[~picture.pictured] = HATCHED_PULL
    angle, label = _along_edges(picture.angle, color, pull, style), labels_of(regions, color.shape)
    sharp, narrowing, reach = _details(color, angle, picture.freedom, style)
    color = cv2.copyTo(sharp, unoutlined.view(np.uint8), color)
    size = np.where(unoutlined, narrowing, picture.size)
    # A region too thin to own a pixel takes the color at its first corner.
    unseen = np.zeros((regions.region.max(initial=0) + 1, 3), np.float32)
    unseen[regions.region] = at(color, regions.points[regions.starts[:-1]])
    washes, reach = label_means(color[::2, ::2], label[::2, ::2], unseen), np.where(unoutlined, reach, 1)
    pictured = unoutlined.mean() > 0.5
    return Target(color, angle, size, reach, picture.freedom, label, picture.thing, regions, washes, pictured, focus)


def _details(color: Array, angle: Array, freedom: Array, style: BrushStyle) -> tuple[Array, Array, Array]:
    """The picture with its marks joined up and sharpened, and the size and length of stroke that its detail allows."""
    fine = color - blur(color, 3.0)
    openness = 1 / (1 + blur(length(fine), 3.4) / FINE)
    # Fine marks with no common direction are dabs, and a stroke would smear them.
    cosine, sine, energy = cv2.split(structure(fine, 2.5))
    reach = ((cv2.magnitude(cosine, sine) + CALM**2) / (energy + CALM**2) / COHERENT).clip(0, 1) ** 2
    reach = reach.clip(style.swirl) * (1 - style.dotted)
    if not style.keeps_line:
        color = drawn_out(color, angle, reach * freedom**2 * float(np.interp(style.swirl, (0, 1), DRAWN_OUT)))
    color = color + (color - blur(color, 2.0)) * (OVERSTATED * (1 - style.flat) + style.dotted * DOT_CONTRAST)
    for _ in range(SHOCKS):
        color = steepened(color, color[..., 0].copy(), BLURRED_EDGE * (1 + 2 * style.softness))
    return color, DETAIL_SIZE + OPEN_SIZE * openness, reach


def _along_edges(angle: Array, color: Array, pull: Array, style: BrushStyle) -> Array:
    """The brush keeps its direction in the open, and follows marks and edges when it is near them."""
    edges = structure(cv2.transform(color, EDGE_MIX), 1.6)
    edges += (0.3 + ECHO * style.swirl) * blur(edges, 9.0)
    edges[..., :2] += np.square(pull)[..., None] * cv2.merge(heading_of(2 * angle))
    return angle_of(edges)
