"""Draws a scene as a target picture.

Each pixel depends only on the shapes near it, and on noise that belongs to the canvas. So a change to one thing leaves
the rest of the picture as it was, apart from that thing's shadow and reflection.
"""

from functools import lru_cache, partial

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.cores import together
from painter.base.fields import angle_of, blur, fitted, heading_of, length, noise, resized, steepened, structure
from painter.brush.style import CUT, BrushStyle
from painter.color.oklab import to_lab
from painter.model.color_areas import SWATCH, WORKING_PIXELS
from painter.model.scene import Fill, Scene, stream_level
from painter.model.strokes import FREE, Regions
from painter.model.target import TargetImage
from painter.target import kernels
from painter.target.cutting import INKS, cut
from painter.target.edges import drawn_out, flattening, lost_and_found, outlined, reserve_paper, rounded, wandering
from painter.target.kernels import Drawing
from painter.target.stack import MOST_REGIONS, ShapeStack, stack_of

HATCH = -1.05  # the slant of a right-handed hatch
PATCH, PATCH_GAIN = 3, 0.42
MARK_GAIN = 1.8  # strokes average the marks that they cover, so the target overstates them
EDGE_MIX = np.array([[1, 0.8, 0.6]], np.float32)  # one channel in which most edges show
EDGE_PULL = 0.012  # the change per pixel at which an edge turns the brush as much as the layout does
PICTURE_PULL = 0.002  # the same, inside a picture, whose own marks should lead
BLURRED_EDGE = 0.1  # across a step in lightness this large, a hard hand paints no color between the two sides
ECHO = 5.0  # how much the edges far around turn a flowing hand, against the nearest one
MEANDER = 0.35  # radians by which a flowing hand winds
OVERSTATED = 0.35  # strokes average the details that they cover, so the target overstates them
DETAIL_SIZE, OPEN_SIZE = 0.4, 1.0  # the brush in the finest detail of a picture, and what it gains in the open
FINE = 0.022  # the strength of a picture's detail, in OKLab, that halves the brush


def canvas_size(aspect: float, pixels: int = WORKING_PIXELS) -> tuple[int, int]:
    height = fitted(aspect, pixels)[1]
    return int(np.ceil(height * aspect - 1e-6)), height


@lru_cache(maxsize=3)  # drafts and edits start from the target of the painting shown
def target_of(scene: Scene, style: BrushStyle) -> TargetImage:
    width, height = canvas_size(scene.aspect)
    whole = stack_of(scene, style.crisp)
    stack, rng = whole.in_pixels(height), np.random.default_rng(scene.seed)
    shapes = stack.shapes
    drawing, (stream, bands, mottle, ripple) = together(
        lambda: _unshaded(scene, stack, width, height), lambda: _unevenness(scene, style, width, height, rng)
    )
    drawing = drawing._replace(mottle=mottle, ripple=ripple, bands=bands)
    kernels.draw(stack, drawing, True)
    owner, form = drawing.owner, drawing.form

    angle = _directions(stack, drawing, stream, style, rng)
    size, gain = shapes["brush"].take(owner), shapes["marks"].take(owner)
    pictured = (shapes["fill"] == Fill.PICTURE).take(owner)
    # A picture that is given the artist's marks, in a scene with no crisp shapes, is a photo and not the artist's own.
    foreign = pictured & (gain > 0) & (style.is_print and scene.crisp < CUT)
    if foreign.any():
        form = cv2.copyTo(outlined(form, style), foreign.view(np.uint8), form)
    if not pictured.all():
        form = cv2.copyTo(form, pictured.view(np.uint8), wandering(form.copy(), style, rng))
    (form, size, gain), angle = together(
        partial(_seen_by_brush, form, size, gain, pictured, style, rng),
        partial(_brush_angles, form, angle, pictured, style),
    )
    if style.flowing:
        form = drawn_out(form, angle, style.flowing * size.clip(0, 1) ** 2)
    if scene.focus and scene.lighting:
        form[..., 0] += _lighting(scene, width, height) * np.float32(1 + 0.7 * style.blended)
    color = _marked(form, angle, shapes["swatch"].astype(np.int16).take(owner), gain, scene, style, rng)

    if style.bare:
        reserve_paper(form, color, style, rng)

    own, label, thing = stack.region != FREE, drawing.label, stack.thing.take(owner)
    regions, count = whole.regions(), max(int(stack.region.max()), 0) + 1
    washes, region_things = np.zeros((count + INKS, 3), np.float32), np.zeros(count + INKS, np.int32)
    washes[stack.region[own]] = (shapes["start"][own] + shapes["end"][own]) / 2
    region_things[stack.region[own]] = stack.thing[own]
    if style.is_print and pictured.any() and count + INKS < MOST_REGIONS:
        inks, pieces = cut(form, pictured, count)
        label = np.where(pictured, inks, label)
        region_things[label[::4, ::4]] = thing[::4, ::4]
        last = np.flatnonzero(shapes["fill"] == Fill.PICTURE)[-1]
        regions = _spliced(regions, pieces, int(shapes["polygons"][: last + 1][own[: last + 1]].sum()))
    washes = region_means(color, label, washes)
    mostly = bool(pictured.mean() > 0.5 and (style.is_print or scene.crisp < CUT))
    if foreign.any():
        change = flattening(form, washes[label]) * foreign[..., None]
        form, color = form + change, color + change
    return TargetImage(color, form, angle, size, label, thing, regions, washes, region_things, mostly, scene.focus)


def _unshaded(scene: Scene, stack: ShapeStack, width: int, height: int) -> Drawing:
    drawing = _blank(width, height)
    kernels.draw(stack, drawing, False)
    _lay_pictures(scene, stack, drawing)
    return drawing


def _unevenness(scene: Scene, style: BrushStyle, width: int, height: int, rng: Generator) -> tuple[Array, ...]:
    """The canvas's own noise: its current, the bands along that, its mottling and its ripples."""
    stream, bands = _current(scene, style, width, height, rng)
    mottle = 0.75 * noise(rng, width, height, 70, 34) + 0.6 * noise(rng, width, height, 20, 12)
    return stream, bands, mottle, noise(rng, width, height, 36, 3) * np.float32(1 - 0.8 * style.flat)


def _brush_angles(form: Array, angle: Array, pictured: Array, style: BrushStyle) -> Array:
    """`angle` is the direction in the open. It gives way to edges, and inside a picture to the picture's own marks."""
    edges = structure(cv2.transform(form, EDGE_MIX), 1.6)
    pull: Array | np.float32 = np.float32(EDGE_PULL * (1 - 0.95 * style.flat))
    if pictured.any():
        pull = np.where(pictured, np.float32(PICTURE_PULL), pull)
        edges += np.float32(0.3) * blur(edges, 9.0) * pictured[..., None]
    if style.flowing:  # bands echo an edge from afar
        edges += np.float32(ECHO * style.flowing) * blur(edges, 16.0)
    return _along_edges(angle, edges, pull)


def _seen_by_brush(
    form: Array, size: Array, gain: Array, pictured: Array, style: BrushStyle, rng: Generator
) -> tuple[Array, Array, Array]:
    """The form with drawn edges softened and pictures sharpened, the brush's size, and the strength of the marks."""
    mask = pictured.view(np.uint8)
    if not pictured.all():
        form = cv2.copyTo(form, mask, lost_and_found(rounded(form, style), style, rng))
    if not pictured.any():
        return form, size, gain
    sharp, narrowing, lacking = _read_picture(form, style)
    form = sharp if pictured.all() else cv2.copyTo(sharp, mask, form)
    return form, np.where(pictured, size * narrowing, size), np.where(pictured, gain * lacking, gain)


def _read_picture(form: Array, style: BrushStyle) -> tuple[Array, Array, Array]:
    """The picture as the brush should see it, the size of the brush, and the share of the marks that it lacks."""
    fine = form - blur(form, 3.0)
    detail = blur(length(fine), 3.4)
    openness = 1 / (1 + detail / FINE)
    sharp = steepened(form, form[..., 0].copy(), BLURRED_EDGE * (1 + 3 * style.softness))
    sharp += fine * (np.float32(OVERSTATED * (1 - style.flat)) * np.sqrt(openness))[..., None]
    lacking = openness * (1 - detail / np.float32(style.hand.texture + 1e-4)).clip(0)
    return sharp, DETAIL_SIZE + OPEN_SIZE * openness, lacking


def _directions(stack: ShapeStack, drawing: Drawing, stream: Array, style: BrushStyle, rng: Generator) -> Array:
    """The brush's direction away from edges: each shape's own, or the hatching of a hand that builds in planes."""
    height, width = stream.shape
    stray = np.float32(style.wobble * (0.3 + 2 * style.hand.curl)) * noise(rng, width, height, 16, 16)
    angle = np.empty((height, width), np.float32)
    kernels.directions(stack.shapes, drawing.owner, stream, angle)
    if style.planes:
        calm = stack.shapes["calm"].take(drawing.owner)
        hatched = noise(rng, width, height, 30, 26) < 2.6 * style.planes - 2 - 1.3 * calm
        angle = np.where(hatched, HATCH + 0.3 * np.round(1.5 * drawing.mottle), angle)
    if style.flowing:
        stray += np.float32(MEANDER * style.flowing) * noise(rng, width, height, 55, 70)
    return angle + stray


def _spliced(regions: Regions, more: Regions, place: int) -> Regions:
    """With more polygons, stacked over the first `place` of them."""
    sizes = np.insert(np.diff(regions.starts), place, np.diff(more.starts))
    points = np.insert(regions.points, regions.starts[place], more.points, axis=0)
    return Regions(points, np.append(0, sizes.cumsum()), np.insert(regions.region, place, more.region))


def plain_drawing(stack: ShapeStack, width: int, height: int) -> Drawing:
    """The shapes alone, with no pictures, mottling or marks."""
    drawing, stack = _blank(width, height), stack.in_pixels(height)
    for shading in (False, True):
        kernels.draw(stack, drawing, shading)
    return drawing


def pictures_of(scene: Scene, width: int, height: int) -> Array:
    """The OKLab of a scene that is all pictures, with no marks or shadows."""
    drawing, stack = _blank(width, height), stack_of(scene, 0).in_pixels(height)
    kernels.draw(stack, drawing, False)
    _lay_pictures(scene, stack, drawing)
    return drawing.pictures


def owners(stack: ShapeStack, width: int, height: int) -> Array:
    """The shape that shows at each pixel, or -1 where there is none."""
    drawing = _blank(width, height)
    drawing.owner[:] = -1
    kernels.draw(stack.in_pixels(height), drawing, False)
    return drawing.owner


def _blank(width: int, height: int) -> Drawing:
    owner, label = np.zeros((height, width), np.int32), np.zeros((height, width), np.int16)
    form, pictures = np.zeros((2, height, width, 3), np.float32)
    mottle, ripple, bands = np.zeros((3, height, width), np.float32)
    crossings, counts = np.empty((height, kernels.MOST_CROSSINGS), np.int32), np.zeros(height, np.int32)
    return Drawing(owner, label, form, pictures, mottle, ripple, bands, crossings, counts)


def _lay_pictures(scene: Scene, stack: ShapeStack, drawing: Drawing) -> None:
    height, width = drawing.owner.shape
    places = np.flatnonzero(stack.shapes["fill"] == Fill.PICTURE)
    pixels = np.zeros((height, width, 3), np.uint8)
    for place in places:
        shape, thing = stack.shapes[place], scene.things[stack.thing[place]]
        picture = np.array([[thing.color]], np.uint8) if thing.picture is None else thing.picture
        shown = (drawing.owner == place).view(np.uint8)
        left, top, wide, tall = cv2.boundingRect(shown)
        if wide and shape["dx"] and shape["dy"]:
            across, down = shape["dx"] / picture.shape[1], shape["dy"] / picture.shape[0]
            placing = [[across, 0, shape["x"] - left + (across - 1) / 2], [0, down, shape["y"] - top + (down - 1) / 2]]
            laid = cv2.warpAffine(picture, np.array(placing, float), (wide, tall), borderMode=cv2.BORDER_REFLECT)
            box = np.s_[top : top + tall, left : left + wide]
            pixels[box] = cv2.copyTo(laid, shown[box], pixels[box].copy())
    if len(places):
        drawing.pictures[:] = to_lab(pixels)


def _marked(
    form: Array, angle: Array, swatch: Array, gain: Array, scene: Scene, style: BrushStyle, rng: Generator
) -> Array:
    if not gain.any():
        return form
    cells = (form.shape[0] // kernels.CELL + 2, form.shape[1] // kernels.CELL + 2)
    offsets = np.dstack([*rng.uniform(0.3 * SWATCH, 0.7 * SWATCH, (2, *cells)), rng.choice([-1, 1], cells)])
    offsets, gain = offsets.astype(np.float32), gain * np.float32(MARK_GAIN * style.marks)
    # Marks gather into patches, so the same swatches are laid again, enlarged.
    small = [
        np.ascontiguousarray(field[1::PATCH, 1::PATCH])
        for field in (angle, swatch, gain * np.float32(PATCH_GAIN * (1 + 0.35 * style.planes)))
    ]
    patches = np.zeros((*small[0].shape, 3), np.float32)
    kernels.mark(patches, *small, scene.swatches, offsets[::-1].copy())
    patches = resized(patches, *form.shape[1::-1])
    if style.flowing:  # the patches join into long bands, which take the place of the finer marks
        patches = drawn_out(patches, angle, np.full(angle.shape, 3 * style.flowing)) * np.float32(
            1 + 1.8 * style.flowing
        )
        gain *= np.float32(1 - 0.55 * style.flowing)
    color = form + patches
    kernels.mark(color, angle, swatch, gain, scene.swatches, offsets)
    return color


def _along_edges(angle: Array, edges: Array, pull: Array | np.float32) -> Array:
    """The brush keeps its direction in the open, and follows an edge when it is near one. `edges` is a tensor."""
    cosine, sine = heading_of(2 * angle)
    edges[..., 0] += pull * pull * cosine
    edges[..., 1] += pull * pull * sine
    return angle_of(edges)


def _lighting(scene: Scene, width: int, height: int) -> Array:
    """A pool of light at the focus, and shade toward the foot of the picture."""
    y, x = np.mgrid[0:1:24j, 0 : scene.aspect : 32j]
    across, down = scene.focus
    pool = np.exp(-np.square((x - across) / (0.45 * scene.aspect)) - np.square((y - down) / 0.3))
    light = 0.5 * pool - 0.55 * y**4 * (0.4 + np.abs(x - across) / scene.aspect)
    return resized((scene.lighting * (light - light.mean())).astype(np.float32), width, height)


def _current(scene: Scene, style: BrushStyle, width: int, height: int, rng: Generator) -> tuple[Array, Array]:
    """The direction of the scene's current, and bands of light and dark that run with it."""
    small = width // 3 + 2, height // 3 + 2
    y, x = np.mgrid[: small[1], : small[0]].astype(np.float32) / small[1]
    level = stream_level(scene.eddies, scene.drift, x, y) + (0.006 + 0.012 * style.swirl) * noise(rng, *small, 40, 30)
    level = blur(level.astype(np.float32), 1.0)
    down, across = (resized(np.gradient(level, axis=axis), width, height) for axis in (0, 1))
    bands = 0.9 * np.sin(75 * level.astype(float)) + 0.7 * np.sin(31 * level.astype(float))
    share = np.float32(max(style.swirl, bool(len(scene.eddies)) * 0.7, 0.25))
    bands = share * resized(bands.astype(np.float32), width, height)
    return cv2.phase(down, -across), bands + (1 - 0.6 * share) * noise(rng, width, height, 80, 24)


def region_means(color: Array, label: Array, unseen: Array) -> Array:
    """A region too thin to own a pixel keeps the color that it was given."""
    label, color = label[::2, ::2].ravel(), color[::2, ::2].reshape(-1, 3)
    sums = np.column_stack([np.bincount(label, channel, len(unseen)) for channel in color.T])
    return ((sums + 1e-3 * unseen) / (np.bincount(label, minlength=len(unseen))[:, None] + 1e-3)).astype(np.float32)
