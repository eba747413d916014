"""Finds the skyline of an open view: one with a real sky, scenery that lies level, and nothing built close by."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length, resized, slopes, square, structure, summed
from painter.base.seams import cheapest_line
from painter.color.oklab import VIVID, squared_distances, to_lab
from painter.model.hand import Hand

NO_SKYLINE = np.zeros(0)
LEAST_ASPECT = 1.1  # a picture narrower than this is too often of people to be taken for a view
SCALE = 4  # pixels of the picture to one of those that are measured
EDGES = np.array([1, 1.5, 1.5], np.float32)
MOST_UPRIGHT = 0.235  # the share of the edges that stand upright, less half the share of the color that is layered
MOST_BUILT = 0.05  # of the picture
LEAST_SKY, SKY_SPAN, SKY_COLOR = 0.07, 0.8, 0.55  # a sky's height, over this much of the width; and how blue or pale
LEAST_EDGE, MOST_JAGGED = 1.1, 0.29  # a skyline's strength beside other edges, and its mean slope for each unit of that
STEEP, STRAYING, LEAST_KEPT = 2.5, 0.14, 0.5  # a slope, and shares of the height and of the width
SCALLOP = 8  # so that a bridge over a gap is as rough as the rest
FIRST_SKY, FIRST_LAND, LOWEST = 0.16, 0.55, 0.8  # shares of the height
PROBES, KINSHIP = 32, 0.035  # how many colors stand for the sky or the land, and how near one a pixel must be
ROUNDS = 3
EDGE_REWARD, CLIMB = 300, 35  # in hundredths of a pixel that lies on the wrong side
GREEN, DARK = -0.012, 0.33


def find_skyline(pixels: Array, usable: Array, hand: Hand) -> Array:
    """From left to right, as shares of the height. It is empty unless the picture is an open view."""
    if hand.aspect <= LEAST_ASPECT:
        return NO_SKYLINE
    height, width = pixels.shape[0] // SCALE, pixels.shape[1] // SCALE
    half = to_lab(resized(pixels, 2 * width, 2 * height))
    lab = cv2.medianBlur(resized(half, width, height), 3)
    lightness, red, yellow = cv2.split(lab)
    trees = (red < GREEN) & (yellow > 0) | (cv2.erode(lightness, square(7)) < DARK)
    across, down = (summed(slope * slope)[4:-4, 4:-4].sum() for slope in slopes(blur(lab * EDGES, 1.3)))
    cosine, sine, energy = cv2.split(structure(smooth := blur(lab * EDGES, 0.6), 2.5))
    aligned = np.sqrt(cosine * cosine + sine * sine)  # roofs, walls, hulls and masts are long, strong and not level
    built = (aligned > 0.6 * energy) & (cosine < 0.4 * aligned) & (energy > np.quantile(energy, 0.6)) & ~trees
    if across / (across + down + 1e-9) - hand.layered / 2 > MOST_UPRIGHT or built.mean() > MOST_BUILT:
        return NO_SKYLINE
    rough = blur(resized(length(half - blur(half, 1.5)), width, height), 1.2)
    edge = np.sqrt(structure(smooth, 0.3)[..., 2])
    airy = np.clip(np.maximum(-yellow / 0.03, (lightness - np.quantile(lightness, 0.9) + 0.13) / 0.1), -1, 1)
    edge /= np.quantile(edge, 0.8) + 0.004
    line = _parting(np.dstack([lab * VIVID, np.sqrt(rough)]), edge, airy)
    if (line > LEAST_SKY * height).mean() < SKY_SPAN or airy[np.arange(height)[:, None] < line].mean() < SKY_COLOR:
        return NO_SKYLINE
    # The line is bridged where a figure may stand on it, and where it is steep or strays into the sky or water.
    columns, slope, usual = np.arange(width), np.abs(np.gradient(line)), np.median(line)
    inside = airy[np.minimum(line + 4, height - 1), columns]
    unsure = (np.abs(line - usual) > STRAYING * height) & (inside > SKY_COLOR) | (slope > STEEP)
    unsure |= resized(usable.view(np.uint8), width, height)[line, columns] == 0
    kept = np.convolve(unsure, np.ones(7), "same") == 0
    strength = np.median(edge[line, columns])
    if kept.mean() < LEAST_KEPT or strength < LEAST_EDGE or slope[kept].mean() > MOST_JAGGED * strength:
        return NO_SKYLINE
    scallops = ~kept * (1 - np.abs(np.sin(columns / 3))) * slope[kept].mean() * SCALLOP
    return (np.interp(columns, columns[kept], line[kept]) + scallops + 0.5) / height


def _parting(features: Array, edge: Array, airy: Array) -> Array:
    """The first row of land in each column.

    It guesses that the top is sky and the bottom land, learns the colors of each, finds the line that best parts
    those colors along an edge, and repeats.
    """
    height, width = edge.shape
    leaning, rows = 0.3 * airy - 0.1 - 0.25 * np.clip(edge - 1, 0, 2), np.arange(height)[:, None]
    line, low = np.full(width, int(FIRST_SKY * height)), np.full(width, int(FIRST_LAND * height))
    for _ in range(ROUNDS):
        sky, land = features[rows < line - 1], features[rows > low + 1]
        if min(len(sky), len(land)) < PROBES:
            break
        odds = (_density(features[:, ::2], sky) + 0.002) / (_density(features[:, ::2], land) + 0.004)
        votes = np.clip(np.log(odds.repeat(2, 1)[:, :width], dtype=float) / 2, -1, 1) + leaning
        costs = -100 * np.cumsum(votes, 0) - EDGE_REWARD * edge.clip(0, 1.5)
        line = low = cheapest_line(costs[: int(LOWEST * height)].T.round().astype(int), CLIMB)
    return line


def _density(features: Array, examples: Array) -> Array:
    probes = examples[(np.arange(PROBES) * 0.6180339887 % 1 * len(examples)).astype(int)]
    near = 1 / (1 + squared_distances(probes, features.reshape(-1, features.shape[2])) / np.float32(8 * KINSHIP**2))
    return np.square(np.square(np.square(near))).mean(0).reshape(features.shape[:2])
