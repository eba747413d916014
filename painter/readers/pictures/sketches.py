"""Traces a picture as a sketch: areas of color, hatching and pen lines, on white, dark or photographed paper."""

from pathlib import Path

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.errors import require
from painter.base.fields import blur, canvas_aspect, filled_in, fitted, length, resized
from painter.color.clusters import packed
from painter.color.oklab import squared_distances, to_hex, to_lab, to_rgb
from painter.model.sketch import MOST_BLOBS, MOST_CORNERS, PAPER, PEN, Blob, Sketch
from painter.readers.paths import naming
from painter.readers.pictures.decoding import read_picture
from painter.readers.pictures.margins import sides_of

PIXELS = 640 * 480  # all lengths below are in these
MOST_COLORS, SAME_COLOR = 24, 0.09
SHADE_FREE = 0.5, 1.4, 1.4  # weights of lightness and saturation, so that a color is one in light and in shadow
SPECK, SMALL = 40, 150  # areas: dust, and what may be dropped from a sketch that has too many blobs
LINE, HATCH = 15, 11  # the widest line, and the widest gap in hatching
BLANK, GRAY = 0.09, 0.05  # how far paper is from white, and a pen's chroma from none
DARK, SHADED = 0.35, 0.6  # the lightness of dark paper, and of paper in shadow as a share of that in the light
TABLE = 0.6  # whatever lies along this share of a photograph's border is not on the paper
WHITE = "#fbfbf8"  # of a white blob, as against bare paper


def read_sketch(path: Path) -> Sketch:
    pixels = read_picture(path, trim=False).pixels
    with naming(path):
        page = _on_white(resized(pixels, *fitted(canvas_aspect(pixels), PIXELS))).astype(np.uint8)
        require(blobs := _blobs(*_inks(page)), "the sketch is blank; draw a few lines or blobs of color")
        return Sketch(canvas_aspect(page), blobs)


def _morph(image: Array, operation: int, side: int) -> Array:
    return cv2.morphologyEx(image.astype(np.uint8), operation, np.ones((side, side)))


def _on_white(pixels: Array) -> Array:
    """As it would look on white paper in even light, without any table around it."""
    light, a, b = np.moveaxis(to_lab(pixels), 2, 0)
    if ((light < DARK) & (np.hypot(a, b) < GRAY)).mean() > 0.5:  # light for dark, with the hues kept
        pixels = 255 - pixels.max(2, keepdims=True) + (pixels - pixels.min(2, keepdims=True))
    clean = _morph(pixels, cv2.MORPH_CLOSE, LINE)
    light, a, b = np.moveaxis(to_lab(clean), 2, 0)
    paper = (np.hypot(a, (b - 0.025) / 2) < 0.03) & (light > SHADED * light.max())  # lamps make it yellow
    if paper.mean() < 0.25:
        return pixels
    codes, counts = np.unique(packed(clean[paper]), return_counts=True)
    if counts.max() > 0.3 * counts.sum():  # no photograph is so even
        paper = packed(clean) == codes[counts.argmax()]
        return (pixels * (255 / clean[paper][0].clip(1))).clip(0, 255) if light[paper][0] > 0.9 else pixels
    paper = _morph(paper, cv2.MORPH_ERODE, 5) > 0
    white = filled_in(cv2.medianBlur(pixels, 3), paper & (length(to_lab(pixels) - to_lab(clean)) < BLANK / 2))
    pixels = (255 * (pixels / blur(white.astype(np.float32), 4.0).clip(1))).clip(0, 255)
    group = cv2.connectedComponents((~paper).view(np.uint8))[1]
    border = np.bincount(np.concatenate(sides_of(group)), minlength=2)
    if border[1:].max() < TABLE * border.sum():
        return pixels
    sheet = cv2.fillConvexPoly(np.zeros(paper.shape, np.uint8), cv2.convexHull(cv2.findNonZero(paper.view("u1"))), 1)
    left, top, width, height = cv2.boundingRect(sheet)
    return filled_in(pixels.astype(np.uint8), sheet > 0)[top : top + height, left : left + width]


def _inks(pixels: Array) -> tuple[Array, list[str]]:
    """Each pixel's place among the colors, of which the first two are the paper and the pen."""
    inked = length(to_lab(pixels) - np.array([1, 0, 0], "f4")) > BLANK
    thin = inked & (_morph(inked, cv2.MORPH_OPEN, LINE) == 0)
    rim = _morph(~inked, cv2.MORPH_DILATE, 5)  # where ink blends with paper, take the strongest nearby
    lab = to_lab(np.where(rim[..., None], _morph(pixels, cv2.MORPH_ERODE, 3), cv2.medianBlur(pixels, 3)))
    chroma = length(lab[..., 1:])
    inked &= ~(thin & (chroma < GRAY) & (lab[..., 0] > 1 - 1.5 * BLANK))  # the ruling of paper
    hue = lab[inked][:, 1:] / (chroma[inked, None] + GRAY / 10)
    one_pen = thin.sum() > 0.8 * inked.sum() and np.hypot(*hue.sum(0)) > 0.85 * len(hue)
    pen = inked & (one_pen | ((chroma < GRAY) & (thin | (lab[..., 0] < DARK))))
    label, colors, left = _morph(pen, cv2.MORPH_DILATE, 3), [PAPER, PEN], inked & ~pen
    tint = lab * SHADE_FREE / np.maximum(lab[..., :1] * (0, 1, 1) + (1, 0, 0), DARK)
    while left.any() and len(colors) < MOST_COLORS:  # the commonest first
        some = tint[left][:: left.sum() // 500 + 1]
        usual = some[(squared_distances(some, some) < SAME_COLOR**2 / 9).sum(1).argmax()]
        alike = np.linalg.norm(tint - usual, axis=2) < SAME_COLOR
        label[(alike & left) | ((_morph(alike & left, cv2.MORPH_CLOSE, HATCH) > 0) & (label == 0))] = len(colors)
        colors.append(to_hex(to_rgb(np.median(lab[alike & left], 0))))
        left &= ~alike
    return label, colors


def _blobs(label: Array, colors: list[str]) -> tuple[Blob, ...]:
    """Whatever lies in a blob's hole is smaller, and so is drawn over it."""
    pieces = []
    for place, color in enumerate(colors):
        mask = _morph(label == place, cv2.MORPH_OPEN, 1 if color == PEN else 3)
        for ring in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if (area := -cv2.contourArea(ring, oriented=True)) >= SPECK:
                pieces.append((area, ring, color))
    blobs: list[Blob] = []
    by_area = _morph(_morph(label > 1, cv2.MORPH_OPEN, LINE), cv2.MORPH_DILATE, LINE)
    for area, ring, color in sorted(pieces, key=lambda piece: -piece[0]):
        x, y = ring[:, 0].T
        if color == PAPER and not (x.all() and y.all()):
            continue
        if color == PAPER and by_area[y, x].mean() > 0.6 and min(cv2.minAreaRect(ring)[1]) > 1.3 * LINE:
            compact = 0.1 * label.size > area > 0.75 * cv2.contourArea(cv2.convexHull(ring))
            color = WHITE if compact else PAPER  # a cloud in a sky, and no gap in a scribble
        if len(blobs) < MOST_BLOBS or area > SMALL:
            slack = 1.0
            while len(corners := cv2.approxPolyDP(ring, slack, True)[:, 0]) > MOST_CORNERS:
                slack *= 1.3
            shares = (corners / np.subtract(label.shape[::-1], 1).clip(1)).round(3)
            blobs.append(Blob(color, tuple(shares.ravel().tolist())))
    return tuple(blobs)
