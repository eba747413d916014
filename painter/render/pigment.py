"""Colors as sRGB from 0 to 1, and how they mix."""

from typing import NamedTuple

from painter.render.grain import mix
from painter.render.simd import Number, Vector

_GREENING = (-1.5, 0.35, -1.1)
_PAPER = (0.98, 0.965, 0.93)
_SHEER = 0.15  # lets even black thin out


def mixable(cover: Vector) -> Vector:
    """From 0 to 1, how much paint there is to mix with. A brush must not pick up the ground where that shows."""
    return (cover * 5 - 4).clip()


class Color(NamedTuple):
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
