"""Finds a work inside its frame, on a wall, or on a scanner's bed beside a color bar.

The work is the innermost four-sided shape that has straight edges which end at its corners, and the same surround on
every side. A horizon or a band of sky fails the last test, and the bars of a grid run on past the corners.
Edges are found by the Hough transform.

The surround is cut into cells: bands at growing distances from the outline, and stretches along each side. In a true
surround the cells of a band are alike, but for a label, a color bar or a floor, and whatever lies far out is smooth.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import strongest
from painter.readers.pictures.margins import is_busy, is_plain

_TILT = np.radians(16)  # the most that a side leans
_ANGLE_STEP = np.radians(1 / 3)
_FAINTEST = 12  # the least Sobel response of an edge, which is four times its step in 8-bit levels
_STRAIGHT = 2.5  # how many times stronger an edge's change is across it than along it
_ALONG = 3  # pixels; texture beside an edge is evened out over this length
_RUN = 9  # only edges of about this many pixels vote for lines
_SHORTEST = 0.2  # the least share of the picture's width that an edge spans
_SOLID = 0.85  # the share of that stretch in which it shows
_PEAKS, _MOST_LINES = 600, 24
_APART = 2.5  # pixels; closer lines are one
_OUTSIDE = (2, 3)  # the distances at which the color beside a line is taken, in pixels

_SIDE = 400  # pixels; the picture is searched at about this size, and all lengths below are in its pixels
_SMALLEST_PICTURE = 48
_SMALLEST_WORK = 0.1  # as a share of the picture
_OFF_CENTER = 0.36  # how far its middle may be from the picture's, as a share of its size
_THINNEST = 3.5  # of a surround
_SUPPORT = (0.55, 0.78)  # the share of the outline that lies on an edge: on its worst side, and overall
_PAST_CORNER = (10, 16, 24, 40, 64)  # the stretches over which an edge is followed past its corner
_CHANCE, _RUNS_ON = 0.62, 5  # two edges run on if they lie on this many more pixels of edge than this share
_QUARTERS = 4  # of each side, whose surrounds are compared
_TRIES = 8
_INSET = 1.5  # for the blur of the edge
_LIP = 9  # the widest inner lip of a frame whose own edge is too faint to find
_MORE_ALIKE = 0.3  # a lip has this much more of the frame's color than the work beside it has

WEIGHTS = (0.25, 1, 1)  # of luma and chroma; luma counts little, since light falls unevenly
ALIKE = 14  # how far two colors of a surround may differ, in weighted 8-bit levels
_BANDS = (1.5, 5, 9, 14, 21, 30, 42, 58, 80, 110)  # where each begins, in pixels
_STRETCHES = 5
_STEP = 2  # pixels between those that are looked at
_STRANGE = 0.27  # the share of a surround that may differ from the rest
_BAR = 0.22  # more may differ on one side alone, up to this share of the work's area
_STRAY = 0.06  # what may differ beside such a bar, or close to a work of a few flat colors
_WIDEST_FRAME = 0.3  # as a share of the work's mean side
_SMOOTH, _ROUGH = 14, 0.3  # a wall changes by fewer levels than this from pixel to pixel, but for this share
_GRAIN, _BARE = 20, 0.7  # a surround is bare ground if this share of it is within these levels of one color
_SMALL_WORK = 0.4  # as a share of the picture
_SHOWING = 0.15  # the share of an outline in which the ground shows between shapes
_MARKED = 0.05  # a ground with this share of rough pixels has been drawn on
_DULL = 50  # the most that the channels of paper or a mat differ


@dataclass(frozen=True)
class SideLines:
    """Lines for one side of a work, as y = offset + slope × x. For the left and right, x and y change places."""

    offset: Array
    slope: Array
    edge_sums: Array  # for each line, the running count of its pixels that lie on an edge
    color_sums: Array  # and the running sum of the colors just outside it

    def __len__(self) -> int:
        return len(self.offset)

    def support(self, line: Array, start: Array, stop: Array) -> Array:
        """The share of a stretch that lies on an edge. What is off the picture does not."""
        return self._between(self.edge_sums, line, start, stop) / np.maximum(stop - start, 1)

    def outer_color(self, line: Array, start: Array, stop: Array) -> Array:
        return self._between(self.color_sums, line, start, stop) / np.maximum(stop - start, 1)[..., None]

    def crossings(self, others: "SideLines") -> Array:
        """The x at which each of these meets each line of an adjoining side."""
        return (others.offset + others.slope * self.offset[:, None]) / (1 - self.slope[:, None] * others.slope)

    @staticmethod
    def _between(sums: Array, line: Array, start: Array, stop: Array) -> Array:
        last = sums.shape[1] - 1
        return sums[line, np.clip(stop, 0, last)] - sums[line, np.clip(start, 0, last)]


def opposite_sides(pixels: Array, colors: Array) -> tuple[SideLines, SideLines]:
    """The lines that could be a work's top, and those that could be its bottom."""
    height, width = pixels.shape[:2]
    edges = _level_edges(pixels)
    in_runs = edges & (cv2.boxFilter(edges, -1, (_RUN, 3), normalize=False) >= _RUN - 1)
    found = cv2.HoughLines(
        in_runs.astype(np.uint8),
        1,
        _ANGLE_STEP,
        round(_SHORTEST * width * 0.4),
        min_theta=np.pi / 2 - _TILT,
        max_theta=np.pi / 2 + _TILT,
    )
    distance, angle = np.zeros((2, 0)) if found is None else found[:_PEAKS, 0].astype(float).T
    offset, slope = distance / np.sin(angle), -np.cos(angle) / np.sin(angle)
    near, upper = cv2.dilate(edges, np.ones((3, 1), np.uint8)), offset + slope * width / 2 < height / 2
    return _best(offset[upper], slope[upper], near, colors, -1), _best(offset[~upper], slope[~upper], near, colors, 1)


def _level_edges(pixels: Array) -> Array:
    """1 where the color changes most from top to bottom, and little from side to side."""
    pixels = cv2.blur(pixels, (_ALONG, 1))
    across, down = (strongest(np.abs(cv2.Sobel(pixels, cv2.CV_16S, *order))) for order in ((1, 0), (0, 1)))
    peak = down >= cv2.dilate(down, np.ones((3, 1), np.uint8))
    return (peak & (down >= _FAINTEST) & (down > np.float32(_STRAIGHT) * across)).astype(np.uint8)


def _best(offset: Array, slope: Array, edges: Array, colors: Array, outward: int) -> SideLines:
    height, width = edges.shape
    columns = np.arange(width)
    ends = offset[:, None] + slope[:, None] * (width * np.array([0.25, 0.75]))
    kept: list[int] = []
    left = np.ones(len(offset), bool)
    while left.any() and len(kept) < _MOST_LINES:
        kept.append(best := int(left.argmax()))
        gaps = ends - ends[best]
        left &= (np.abs(gaps).min(1) > _APART) & (gaps[:, 0] * gaps[:, 1] > 0)
    offset, slope = offset[kept], slope[kept]
    rows = np.rint(offset[:, None] + slope[:, None] * columns).astype(int)
    on_edge = edges[rows.clip(0, height - 1), columns] * (rows >= 0) * (rows < height)
    sums, stretch = _running(on_edge), round(_SHORTEST * width)
    solid = (sums[:, stretch:] - sums[:, :-stretch]).max(1) >= _SOLID * stretch
    rows = rows[solid]
    outside = sum(colors[(rows + outward * step).clip(0, height - 1), columns] / len(_OUTSIDE) for step in _OUTSIDE)
    return SideLines(offset[solid], slope[solid], sums[solid], _running(np.asarray(outside)))


def _running(values: Array) -> Array:
    return np.insert(np.cumsum(values, 1, dtype=float), 0, 0, axis=1)


def within_frame(pixels: Array) -> Array | None:
    """The work's corners, clockwise from the top left, as shares of the width and height."""
    scale = min(_SIDE / max(pixels.shape), 1)
    width, height = round(pixels.shape[1] * scale), round(pixels.shape[0] * scale)
    if min(width, height) < _SMALLEST_PICTURE:
        return None
    small = pixels if scale > 0.5 else cv2.blur(pixels, (round(1 / scale) | 1,) * 2)
    small = cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR_EXACT)
    colors = cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb)
    top, bottom = opposite_sides(small, colors)
    if not (top and bottom):
        return None
    left, right = opposite_sides(cv2.transpose(small), colors.swapaxes(0, 1))
    if not (left and right):
        return None
    for corners in _outlines((top, right, bottom, left), width, height)[:_TRIES]:
        if is_surrounded(corners, small, colors):
            return ((_past_lip(corners, colors) + 0.5) / (width, height)).clip(0, 1)
    return None


def _past_lip(corners: Array, colors: Array) -> Array:
    """The outline with each side moved in, past whatever still has the color of the surround."""
    moved = corners.copy()
    for side, inward in enumerate(np.array([(0, 1), (-1, 0), (0, -1), (1, 0)])):
        ends = [side, (side + 1) % 4]
        points = (
            np.linspace(corners[side], corners[ends[1]], 60)[5:-5] + np.arange(-2, _LIP + 1)[:, None, None] * inward
        )
        x, y = np.moveaxis(np.rint(points).astype(int).clip(0, np.subtract(colors.shape[1::-1], 1)), -1, 0)
        lines = colors[y, x] * WEIGHTS
        alike = (np.linalg.norm(lines[2:] - np.median(lines[0], 0), axis=-1) <= ALIKE).mean(1)
        lip = np.flatnonzero(alike > alike[-1] + _MORE_ALIKE).max(initial=0)
        moved[ends] += (lip + _INSET) * inward
    return moved


def _outlines(sides: tuple[SideLines, ...], width: int, height: int) -> Array:
    """The corners of each closed outline with an even surround, smallest first."""
    chosen = _closed(sides)
    spans = [_span(sides, chosen, side) for side in range(4)]
    colors = []
    for lines, line, (start, stop) in zip(sides, chosen, spans, strict=True):
        cuts = np.linspace(start, stop, _QUARTERS + 1).astype(int)
        colors.append(lines.outer_color(line, cuts[:-1], cuts[1:]) * WEIGHTS)
    around = np.concatenate(colors)
    apart = np.sort(np.linalg.norm(around - np.median(around, 0), axis=-1), 0)[-2]
    (x0, x1), (y1, y2), (x3, x2), (y0, y3) = spans
    corners = np.array([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]).transpose(2, 0, 1)
    areas = (x1 - x0 + x2 - x3) * (y3 - y0 + y2 - y1) / 4
    fits = (apart <= ALIKE) & (areas >= _SMALLEST_WORK * width * height)
    room = np.minimum(corners, (width - 1, height - 1) - corners)
    fits &= (room.min((1, 2)) > -_THINNEST) & (np.median(room.reshape(-1, 8), 1) >= _THINNEST)
    fits &= (np.abs(corners.mean(1) - (width / 2, height / 2)) < _OFF_CENTER * np.ptp(corners, axis=1)).all(1)
    return corners[fits][np.argsort(areas[fits], kind="stable")]


def _span(sides: tuple[SideLines, ...], chosen: tuple[Array, ...], side: int) -> tuple[Array, Array]:
    """Where one side's lines meet the two that adjoin them: from left to right, or from top to bottom."""
    first, last = (0, 2) if side % 2 else (3, 1)
    start, stop = (sides[side].crossings(sides[other])[chosen[side], chosen[other]] for other in (first, last))
    return start, stop


def _closed(sides: tuple[SideLines, ...]) -> tuple[Array, ...]:
    """The choices of a line for each side that lie on edges from corner to corner, and no further."""
    every = np.ix_(*(np.arange(len(lines)) for lines in sides))
    support, before, after = [], [], []
    reach = np.reshape(_PAST_CORNER, (-1, 1, 1, 1, 1))
    for side, (lines, line) in enumerate(zip(sides, every, strict=True)):
        start, stop = (np.rint(end).astype(int) for end in _span(sides, every, side))
        support.append(lines.support(line, start, stop).astype(np.float32))
        before.append((lines.support(line, start - reach, start - 2) - _CHANCE) * (reach - 2))
        after.append((lines.support(line, stop + 2, stop + reach) - _CHANCE) * (reach - 2))
    closed = np.asarray(sum(support)) >= 4 * _SUPPORT[1]
    for side in range(4):
        closed &= support[side] >= _SUPPORT[0]
    for past in (before, after):
        for side in range(2):
            closed &= (past[side] + past[side + 2]).max(0) < _RUNS_ON
    return np.nonzero(closed)


def is_surrounded(corners: Array, pixels: Array, colors: Array) -> bool:
    """Whether a frame, mat or wall lies around the outline. `colors` is the picture in YCrCb."""
    (left, top), (right, bottom) = (np.sort(corners, 0)[1:3] + [[2], [-1]]).astype(int).clip(0)
    work, colors = pixels[top:bottom, left:right], colors[::_STEP, ::_STEP]
    depth, stretch = _places(corners, pixels.shape[:2])
    outside = depth >= _BANDS[0]
    if not work.size or not outside.any() or is_plain(work):
        return False
    rough = cv2.morphologyEx(colors, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(-1) > _SMOOTH
    if _is_part_of_design(work, pixels[::_STEP, ::_STEP][outside], depth[outside], rough[outside], 1 - outside.mean()):
        return False
    far = depth > _WIDEST_FRAME * np.sqrt(work[..., 0].size)
    if (rough & far).sum() > _ROUGH * max(far.sum(), 0.1 * far.size):
        return False
    strange = _strange(colors[outside] * WEIGHTS, np.digitize(depth[outside], _BANDS) - 1, stretch[outside])
    if is_busy(work):
        on_one_side = np.bincount(stretch[outside] // _STRETCHES, strange).max()
        is_bar = on_one_side <= _BAR * (~outside).sum() and strange.sum() - on_one_side <= _STRAY * len(strange)
        return bool(strange.mean() <= _STRANGE or is_bar)
    near = depth[outside] < _BANDS[5]  # the outline may be that of some cells in a grid
    return bool(strange.mean() <= _STRANGE and strange[near].sum() <= _STRAY * near.sum())


def _is_part_of_design(work: Array, around: Array, depth: Array, rough: Array, share: float) -> bool:
    """Whether a plain surround is the ground on which shapes float, or a flat design's own colored border."""
    ground, near = np.median(around[::4], 0), depth < _BANDS[2]
    bare, showing = (np.abs(part - ground).max(-1) <= _GRAIN for part in (around, work[::4, ::4]))
    if bare.mean() < _BARE or bare[near].sum() < _BARE * near.sum():
        return False
    if is_busy(work):
        return share < _SMALL_WORK and ((rough & ~near).mean() > _MARKED or showing.mean() > _SHOWING)
    return share < _SMALL_WORK or np.ptp(ground) > _DULL


def _places(corners: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """How far each pixel is outside the outline, and which stretch of which side it lies beside."""
    rows, columns = np.ogrid[: shape[0] : _STEP, : shape[1] : _STEP]
    depths, shares = [], []
    for (x, y), (dx, dy) in zip(corners, np.roll(corners, -1, 0) - corners, strict=True):
        squared = dx * dx + dy * dy
        depths.append(((columns - x) * dy - (rows - y) * dx) / np.sqrt(squared))
        shares.append(((columns - x) * dx + (rows - y) * dy) / squared)
    side = np.argmax(depths, 0)
    along = (np.choose(side, shares) * _STRETCHES).astype(int).clip(0, _STRETCHES - 1)
    return np.max(depths, 0), side * _STRETCHES + along


def _strange(colors: Array, band: Array, stretch: Array) -> Array:
    """Whether each pixel's cell is unlike its band. One side's frame may be wider, so the next bands count too."""
    cell, shape = band * 4 * _STRETCHES + stretch, (len(_BANDS), 4 * _STRETCHES)
    counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
    sums = np.stack([np.bincount(cell, channel, counts.size).reshape(shape) for channel in colors.T], -1)
    means = sums / np.maximum(counts, 1)[..., None]
    usual = [np.median(means[band, stretch][band == band.min()], 0)]
    for cells, filled in zip(means[1:], counts[1:] > 0, strict=True):
        all_round = filled.sum() > 2.5 * _STRETCHES  # if not, one side goes on where the picture ends on the others
        usual.append(np.median(cells[filled], 0) if all_round else usual[-1])
    near = np.array([usual[:1] + usual[:-1], usual, usual[1:] + usual[-1:]])[:, :, None]
    apart = np.linalg.norm(means - means.clip(near.min(0), near.max(0)), axis=-1)
    return (apart > ALIKE)[band, stretch]
