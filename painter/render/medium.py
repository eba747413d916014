"""A medium is three functions of one point on the canvas, none of which can look at another point.

The film is the state of the paint at that point: a named tuple that starts with `color` and `cover` (how much of the
ground is hidden), and may hold more. `prime` gives the film of the bare ground, `lay` gives the film after one stroke
has passed over it, and `dry` turns the last film into a color.
Lengths are in canvas units. The functions run once, as they compile, on `Vector`: choose with `where`, not `if`.

The tests check that every medium keeps its strokes' colors and regions at any size. Of one with a `wobble`, they
also expect grain that grows with roughness, soft strokes that blend, and colors that mix as pigments do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from painter.model.strokes import REACH, Tip
from painter.render.grain import Grain, ease, mix, random, speckle
from painter.render.simd import Number, Vector, where

BROAD = 0.012
"""The radius past which a stroke's edge and bristles grow no coarser."""

_GREENING = (-1.5, 0.35, -1.1)
_PAPER = (0.98, 0.965, 0.93)
_SHEER = 0.15  # lets even black thin out


def mixable(cover: Vector) -> Vector:
    """From 0 to 1, how much paint there is to mix with. A brush must not pick up the ground where that shows."""
    return (cover * 5 - 4).clip()


class Color(NamedTuple):
    """sRGB, from 0 to 1."""

    red: Vector
    green: Vector
    blue: Vector

    @property
    def lightness(self) -> Vector:
        return self.red * 0.3 + self.green * 0.55 + self.blue * 0.15

    def covered(self, other: tuple[Number, ...], share: Vector) -> "Color":
        """What the eye sees where `other` covers a share of this color."""
        return Color(*(mix(own, new, share) for own, new in zip(self, other, strict=True)))

    def mixed(self, other: "Color", share: Vector) -> "Color":
        """Mixed as pigment is. Yellow absorbs blue light and blue absorbs red, so between them they leave green."""
        green = (self._yellowness() * other._blueness() + self._blueness() * other._yellowness()).at_most(0.6)
        green = green * (share - share * share)
        mixed = self.covered(other, share)
        return Color(*(channel + green * shift for channel, shift in zip(mixed, _GREENING, strict=True)))

    def lit(self, gain: Vector, glint: Number = 0) -> "Color":
        return Color(*(channel * gain + glint for channel in self))

    def paled(self, share: Vector) -> "Color":
        """With white paper, or chalk, showing through."""
        return self.covered(_PAPER, share)

    def deepened(self, extra: Vector) -> "Color":
        """With more of the same pigment, or less if `extra` is negative (Bousseau et al. 2006)."""
        return Color(*(level - (1 - level) * (level + _SHEER) * extra for level in self))

    def shifted(self, lighter: Vector, warmer: Vector, greener: Vector) -> "Color":
        """A little off its color, as paint is that was not quite mixed. White and black have less room to move."""
        shifts = lighter + warmer - greener * 0.6, lighter + greener * 0.5, lighter - warmer - greener * 0.6
        return Color(
            *(
                level + shift * ((1.12 - level) * (level + 0.12) * 2.6)
                for level, shift in zip(self, shifts, strict=True)
            )
        )

    def _yellowness(self) -> Vector:
        return (self.red.at_most(self.green) - self.blue).at_least(0)

    def _blueness(self) -> Vector:
        return (self.blue - self.red).at_least(0)


def half_width(along: Vector, length: Vector, radius: Vector, tip: Vector) -> Vector:
    """Half a stroke's width, this far along it."""
    share = (along / length.at_least(1e-9)).clip()
    return where(tip.equals(Tip.POINTED), (share - share * share) * (4 * radius), radius)


class CanvasPoint(NamedTuple):
    """A point on the canvas."""

    x: Vector
    y: Vector
    pixel: Vector  # a pixel's size, for fading what is too fine to see
    roughness: Vector
    ground: Color
    region: Vector

    @property
    def zero(self) -> Vector:
        return self.x * 0

    def speckle(self, size: float, slant: float) -> Grain:
        return speckle(self.x, self.y, self.pixel, size, slant)


@dataclass
class StrokePoint:
    """A point of the canvas in one stroke's own coordinates, with that stroke's settings."""

    along: Vector  # from the first point; negative before it
    across: Vector  # from the spine, signed
    distance: Vector  # from the spine, around its ends too
    heading_x: Vector
    heading_y: Vector
    pixel: Vector
    roughness: Vector
    color: Color
    number: Vector  # the stroke's place in paint order, which seeds its grain
    radius: Vector
    length: Vector
    tip: Vector
    softness: Vector
    dryness: Vector

    def __post_init__(self) -> None:
        """What a medium does not use of these costs nothing."""
        along, radius, length = self.along, self.radius, self.length
        self.round, self.square = self.tip.equals(Tip.ROUND), self.tip.equals(Tip.SQUARE)
        self.half_width = half_width(along, length, radius, self.tip)  # at this point along it
        self.from_end = along.at_most(length - along)  # how far inside the nearer end point
        self.size = radius.clip(1e-5, BROAD)  # the scale of its edge and bristles
        self.cap = where(self.round, radius, 0)  # how far it reaches past each end point
        self.progress = ((along + self.cap) / (length + 2 * self.cap + 1e-9)).clip()  # from landing to lifting
        self.seed = self.random(1) * 300  # where in the noise its grain starts
        # 0 for a loaded, crisp, square stroke, which may be a wash and must leave no gap; otherwise 1.
        self.freehand = where(self.square & (self.dryness + self.softness).equals(0), 0, 1)
        # The direction of the nearest edge, along the stroke and across it.
        cut, away = self.square & (self.from_end < radius - self.distance), self.distance + 1e-6
        self.out_along = where(cut, where(self.progress < 0.5, -1, 1), (along - along.clip(0, length)) / away)
        self.out_across = where(cut, 0, self.across / away)
        # How far the edge moves out, as a share of `size`: ends are slanted, and the stroke narrows as it goes.
        aslant = self.out_along * self.out_across * (self.random(5) * 0.45)
        self.gesture = aslant + 0.16 - self.progress * self.progress * (0.36 + self.random(6) * 0.26)

    def depth(self, swell: Vector) -> Vector:
        """How far inside the nearest edge."""
        return (self.half_width - self.distance).at_most(where(self.square, self.from_end, REACH)) + swell

    def random(self, salt: int) -> Vector:
        """A random number from -1 to 1, which is the same all over the stroke and differs for each salt."""
        return random(self.number, salt)

    def coverage(self, swell: Number = 0, fade: Number = 0) -> Vector:
        """The share of a pixel that the shape covers, if its edge moves out by `swell` and fades inward over `fade`."""
        half_width = (self.half_width + swell).at_least(0)
        sharpness = 1 / (self.pixel + fade)
        inside = (half_width - self.distance + self.pixel * 0.5) * sharpness
        sides = inside.clip() - (inside - 2 * half_width * sharpness).clip()
        ends = ((self.from_end + swell + self.pixel * 0.5) / (self.pixel + fade * 0.5)).clip()
        return where(self.round, sides, sides * ends)

    def soft_coverage(self, swell: Vector, bleed: Number = 0, wet: Number = 1) -> Vector:
        """`coverage` with a smooth fade, whose width is the stroke's softness plus `bleed`, scaled by `wet`."""
        fade = (self.softness * self.radius + bleed) * wet
        share = self.coverage(swell, fade)
        return share + (ease(share) - share) * (fade / (fade + self.pixel))


def coated(film: Any, paint: Color, share: Vector) -> Any:
    """The film after paint has covered a share of it."""
    return film._replace(color=film.color.covered(paint, share), cover=mix(film.cover, 1, share))


class Medium(NamedTuple):
    film: Any  # the named tuple's class
    prime: Callable[[CanvasPoint], Any]
    lay: Callable[[Any, StrokePoint], Any]
    dry: Callable[[Any, CanvasPoint], Color]
    fringe: float = 0  # how far past its shape a mark can reach, as a share of its radius up to BROAD
    wobble: tuple[float, ...] = ()  # how far a region's outline strays at full roughness: in long, short and tiny waves
    smooth: bool = True  # whether a pixel on a region's edge is a mean of the regions in it
