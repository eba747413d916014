"""Finds discs and ovals that are painted on a plain ground, and cuts each out with its own picture."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, fitted, length, resized, slopes, structure
from painter.color.oklab import VIVID, squared_distances, to_lab
from painter.learn.forms.flat.outlines import Ellipse, ellipse_polygon, ellipse_through
from painter.model.flat_art import Band, FlatArt, Motif
from painter.model.scene import Outline
from painter.scenes.geometry import TAU, points, turned

SEARCH_PIXELS = 120_000
GROUND, LEAST_GROUND = 0.07, 0.09  # colors this near one another, in OKLab, must cover this share of the picture
LEAST_CALM = 0.42  # the share of the picture in which no marks show at the size of the search
ARCS = (36, 80, 170, 360)  # lengths of edge through which ellipses are tried, in pixels
AROUND = 48  # places at which an ellipse is compared with the edges
LEAST_RADIUS, MOST_RADIUS, MOST_SLENDER = 7, 0.36, 2.3  # pixels, a share of the picture's side, and a ratio
MOST_REFINED, SUPPORT, SURE_SUPPORT = 110, 0.66, 0.82  # the share of an outline that runs along an edge
PROMISING = 0.6  # with less support than this, refining makes no ellipse sure
LEAST_SURE, LEAST_COVER = 2, 0.13
LEAST_SHARE = 0.3  # of all that is not ground, the ovals must make this much
ORDERS, SYMMETRY, RINGED = (3, 4, 5, 6, 7, 8, 9, 10, 12), 0.26, 0.8
RAYS = 360
UNLIKE = 16  # levels
GROUND_SIDE = 40  # pixels, too few for any form to show
JPEG_QUALITY = 92


def find_ovals(pixels: Array) -> FlatArt | None:
    """The ovals and their ground, or None if the picture is not of that kind.

    `pixels` is 8-bit sRGB, at about the working size.
    """
    aspect = pixels.shape[1] / len(pixels)
    small = resized(pixels, *fitted(aspect, SEARCH_PIXELS, 16))
    lab = to_lab(small)
    calm = length(lab - blur(lab, 1.5)) < 0.012
    if calm.mean() < LEAST_CALM:
        return None
    some = lab[3::7, 3::7][calm[3::7, 3::7]] * VIVID
    probes = some[:: len(some) // 150 + 1]
    near = squared_distances(probes, some) < GROUND**2
    if near.sum(1).max() < LEAST_GROUND * calm[3::7, 3::7].size:
        return None
    found = _ellipses(small)
    sure = [ellipse for ellipse, support in found if support > SURE_SUPPORT]
    if len(sure) < LEAST_SURE or sum(np.pi * each[2] * each[3] for each, _ in found) < LEAST_COVER * calm.size:
        return None
    taken = np.zeros(calm.shape, np.uint8)
    for ellipse, _ in found:
        cv2.fillConvexPoly(taken, ellipse_polygon(ellipse).astype(np.int32), 1)
    outside = taken[3::7, 3::7][calm[3::7, 3::7]] == 0
    color = probes[near[:, outside].sum(1).argmax()]
    ground = (length(lab * VIVID - color) < 1.25 * GROUND) & (taken == 0) & calm
    if taken.sum() < LEAST_SHARE * (~ground).sum() or ground.mean() < LEAST_GROUND / 3:
        return None
    scale = len(pixels) / len(small)
    motifs = tuple(_cut_out(pixels, ellipse, scale) for ellipse, _ in found)
    colors = np.median(small[ground], 0)[None].astype(np.uint8)
    band = Band(np.array([(0, 0), (aspect, 0)]), colors)
    return FlatArt(
        aspect, (band,), motifs, tumbled=True, cover=float(taken.mean()), wash=_wash(small, ground, colors[0])
    )


def _ellipses(small: Array) -> list[tuple[Ellipse, float]]:
    """Those that edges support, with that support. The largest come first, and none lies inside another."""
    soft = cv2.GaussianBlur(small, (3, 3), 0.8)
    edges = cv2.Canny(soft, 35, 90, L2gradient=True)
    tensor = structure(soft.astype(np.float32), 0.8)
    along = tensor[..., :2] / (length(np.ascontiguousarray(tensor[..., :2]))[..., None] + 1e-6)
    rows, columns = np.nonzero(edges)
    if not len(rows):
        return []
    nearest = cv2.distanceTransformWithLabels(255 - edges, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1] - 1
    spots, headings = np.column_stack([columns, rows]).astype(float), along[rows, columns]
    around = TAU * np.arange(AROUND) / AROUND

    def matched(ellipses: Array, slack: float) -> tuple[Array, Array]:
        """The edge pixel nearest each place on each ellipse, and whether it runs the ellipse's way."""
        x, y, across, down, angle = ellipses.T[..., None]
        places = turned(points(across * np.cos(around), down * np.sin(around)), angle) + points(x, y)
        heading = 2 * (np.arctan2(down * np.cos(around), -across * np.sin(around)) + angle)
        column, row = places.round().astype(int).transpose(2, 0, 1)
        which = nearest[row.clip(0, len(edges) - 1), column.clip(0, edges.shape[1] - 1)]
        close = np.square(spots[which] - places).sum(2) < np.square(slack * (1 + down / 45))
        return spots[which], close & (headings[which, 0] * np.cos(heading) + headings[which, 1] * np.sin(heading) > 0.8)

    def possible(ellipses: list[Ellipse]) -> Array:
        table = np.reshape(ellipses, (-1, 5))
        least, most = table[:, 2:4].min(1), table[:, 2:4].max(1)
        return table[(least > LEAST_RADIUS) & (most < MOST_RADIUS * edges.size**0.5) & (most < MOST_SLENDER * least)]

    chains = [chain[:, 0] for chain in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]]
    arcs = [
        chain[start : start + span : span // 12]
        for chain in chains
        for span in ARCS
        for start in range(0, len(chain) - span + 1, span * 2 // 3)
    ]
    tried = possible([ellipse_through(arc) for arc in arcs[:: len(arcs) // 1000 + 1]])
    for slack, most in ((2.5, 2 * MOST_REFINED), (2.5, MOST_REFINED), (2.0, MOST_REFINED), (1.5, MOST_REFINED)):
        places, good = matched(tried, slack)
        if (good.mean(1) > PROMISING).sum() < LEAST_SURE:
            return []
        best = np.argsort(-good.mean(1) - tried[:, 3] / 300, kind="stable")
        best = best[np.sort(np.unique((tried[best, :4] / 4).round(), axis=0, return_index=True)[1])][:most]
        tried = possible([ellipse_through(places[each][good[each]]) for each in best if good[each].sum() > AROUND / 3])
    supports, found = matched(tried, 1.2)[1].mean(1), list[tuple[Ellipse, float]]()
    radii = np.sqrt(tried[:, 2] * tried[:, 3])
    for each in np.argsort(-radii * supports**0.7, kind="stable"):
        x, y, across, down, angle = tried[each].tolist()
        apart = all(np.hypot(x - other[0], y - other[1]) > min(other[2:4]) - 0.3 * radii[each] for other, _ in found)
        if apart and supports[each] > SUPPORT + 1.5 / radii[each] - 0.12 * (radii[each] > 55):
            found.append(((x, y, across, down, angle), float(supports[each])))
    return found


def _cut_out(pixels: Array, ellipse: Ellipse, scale: float) -> Motif:
    """Its picture is stretched to a disc, and cleared of all that could be lettering or a face."""
    x, y, across, down, angle = ellipse
    center, radii = (np.array([x, y]) + 0.5) * scale - 0.5, np.array([across, down]) * scale
    side = 2 * int(radii.max()) + 1
    axes = turned(np.diag(2 * radii / side), angle).T
    placing = np.column_stack([axes, center - axes @ np.full(2, side // 2)])
    disc = cv2.warpAffine(
        pixels, placing, (side, side), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REFLECT
    )
    disc = _cleared(disc)
    outline = Outline.of([ellipse_polygon((0, 0, radii[0], radii[1], 0)) / len(pixels)])
    color = np.median(disc[side // 6 : -side // 6, side // 6 : -side // 6].reshape(-1, 3), 0)[None].astype(np.uint8)
    jpeg = cv2.imencode(".jpg", disc[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return Motif(outline, color, center[None] / len(pixels), jpeg=jpeg)


def _cleared(disc: Array) -> Array:
    """Rings and spirals stay. A rosette keeps what its sectors share, and anything else is made plain."""
    radius = len(disc) // 2
    polar = cv2.warpPolar(disc, (radius + 1, RAYS), (radius, radius), radius + 1, cv2.INTER_LINEAR)
    inner = polar[:, radius // 6 : radius * 9 // 10].astype(np.float32)
    inner = blur(inner - np.median(inner, 0), 1.0)
    spectrum = np.square(np.abs(np.fft.rfft(inner.astype(float), axis=0))).sum((1, 2))[: RAYS // 4]
    shared = [
        (spectrum[order::order].sum() / (spectrum[1:].sum() + 1e-6) - 1 / order) / (1 - 1 / order) for order in ORDERS
    ]
    if max(shared) > SYMMETRY and inner.std() > 6:
        order = ORDERS[int(np.argmax(shared))]
        polar = np.median([np.roll(polar, round(turn * RAYS / order), 0) for turn in range(order)], 0).astype(np.uint8)
    elif (
        not _has_pupil(disc)
        and _is_ringed(disc)
        and _is_ringed(disc[radius // 3 : -(radius // 3), radius // 3 : -(radius // 3)])
    ):
        return _without_small_marks(disc)
    else:
        return _plain(disc, polar)
    padded = np.concatenate([polar, polar[:1]])
    offsets = (np.indices(disc.shape[:2]) - radius).astype(np.float32)
    reach, turn = cv2.cartToPolar(offsets[1], offsets[0])
    return cv2.remap(
        padded,
        np.minimum(reach, radius - 1),
        turn * np.float32(RAYS / TAU),
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )


def _without_small_marks(disc: Array) -> Array:
    """Long lines stay. A short mark may be a letter, and a blot on the rim is part of a neighbor."""
    radius = len(disc) // 2
    smooth = cv2.medianBlur(disc, radius // 8 * 2 + 3)
    cleared = disc.copy()
    for marks in (cv2.subtract(disc, smooth).max(2), cv2.subtract(smooth, disc).max(2)):
        _, label, stats, _ = cv2.connectedComponentsWithStats((marks > UNLIKE).view(np.uint8))
        short = (stats[:, 2:4].max(1) < 0.4 * radius) & (np.bincount(label.ravel(), marks.ravel() > 2.5 * UNLIKE) > 1)
        cv2.copyTo(smooth, cv2.dilate(short[label].view(np.uint8), np.ones((3, 3), np.uint8)), cleared)
    reach = np.hypot(*np.indices(disc.shape[:2]) - radius)
    main = np.median(disc[reach < 0.8 * radius], 0)
    blots = (np.abs(smooth - main).max(2) > 4 * UNLIKE) & (reach > 0.65 * radius) & (reach < radius)
    if blots.mean() < 0.1 and radius > 35:
        cleared[cv2.dilate(blots.view(np.uint8), np.ones((7, 7), np.uint8)) > 0] = main
    return cleared


def _plain(disc: Array, polar: Array) -> Array:
    """Its main color with the painter's marks in it, inside the rim that it has all around."""
    radius = len(disc) // 2
    reach = np.hypot(*np.indices(disc.shape[:2]) - radius)
    main = np.median(disc[reach < 0.85 * radius], 0)
    rings = np.median(polar, 0)
    steady = (np.abs(polar - rings).max(2) < UNLIKE).mean(0) > 0.7
    steady[: radius // 2] = False
    usual = np.where(steady[:, None], rings, main)[reach.round().astype(int).clip(0, radius - 1)]
    unlike = cv2.dilate((np.abs(disc - usual).max(2) > UNLIKE).view(np.uint8), np.ones((7, 7), np.uint8))
    return np.where(unlike[..., None], usual, disc).astype(np.uint8)


def _has_pupil(disc: Array) -> bool:
    """A large dark blot inside rings would look like an eye."""
    gray = cv2.medianBlur(cv2.cvtColor(disc, cv2.COLOR_RGB2GRAY), len(disc) // 16 * 2 + 3)
    inner = gray[np.hypot(*np.indices(gray.shape) - len(disc) // 2) < 0.45 * len(disc)]
    return bool((inner < np.quantile(inner, 0.7) - 6 * UNLIKE).mean() > 0.12)


def _is_ringed(disc: Array) -> bool:
    """Whether nearly all of its edges run around one point, as those of a spiral or a shell do."""
    radius = len(disc) // 2
    offsets: Array = np.indices(disc.shape[:2]) - radius
    y, x = offsets[0], offsets[1]
    inner = np.hypot(x, y) < 0.85 * radius
    across, down = (slope[inner].astype(float) for slope in slopes(blur(disc.astype(np.float32), 0.8)))
    xx, xy, yy = (across * across).sum(1), (across * down).sum(1), (down * down).sum(1)
    x, y, best = x[inner], y[inner], 0.0
    for cx, cy in radius * 0.17 * (np.indices((5, 5)).reshape(2, -1).T - 2):
        dx, dy = (x - cx)[::3], (y - cy)[::3]
        best = max(
            best, ((xx[::3] * dx * dx + 2 * xy[::3] * dx * dy + yy[::3] * dy * dy) / (dx * dx + dy * dy + 1)).sum()
        )
    return bool(best > RINGED * (xx + yy)[::3].sum())


def _wash(small: Array, ground: Array, color: Array) -> Array:
    """The ground alone, very small, with its own color wherever something lay on it."""
    size = fitted(small.shape[1] / len(small), GROUND_SIDE**2, 2)
    weight = resized(ground.astype(np.float32), *size)[..., None]
    sums = resized(small * ground[..., None].astype(np.float32), *size)
    broad = (blur(sums, 3.0) + 0.02 * color) / (blur(weight, 3.0)[..., None] + 0.02)
    return ((sums + 0.35 * broad) / (weight + 0.35)).round().clip(0, 255).astype(np.uint8)
