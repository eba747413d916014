"""Colors as sRGB from 0 to 1, and how they mix."""

from dataclasses import dataclass

from painter.render.grain import mix
from painter.render.lanes import Lanes, Number

_GREENING = (-1.5, 0.35, -1.1)
_PAPER = (0.98, 0.965, 0.93)
_SHEER = 0.15  # lets even black thin out


def pooled(cover: Lanes) -> Lanes:
    """How far there is paint to mix with. Where the ground still shows, a brush must not pick the ground up."""
    return (cover * 5 - 4).clip()


@dataclass(frozen=True)
class Color:
    red: Lanes
    green: Lanes
    blue: Lanes

    @property
    def channels(self) -> tuple[Lanes, Lanes, Lanes]:
        return self.red, self.green, self.blue

    @property
    def lightness(self) -> Lanes:
        return self.red * 0.3 + self.green * 0.55 + self.blue * 0.15

    def toward(self, other: "Color", share: Lanes) -> "Color":
        """Mixed as light is: what the eye sees where `other` covers a share of this color."""
        return Color(*(mix(own, new, share) for own, new in zip(self.channels, other.channels, strict=True)))

    def stirred(self, other: "Color", share: Lanes) -> "Color":
        """Mixed as pigment is. Yellow absorbs blue light and blue absorbs red, so between them they leave green."""
        green = (self._yellowness() * other._blueness() + self._blueness() * other._yellowness()).at_most(0.6)
        green = green * (share - share * share)
        mixed = self.toward(other, share).channels
        return Color(*(channel + green * shift for channel, shift in zip(mixed, _GREENING, strict=True)))

    def lit(self, gain: Lanes, glint: Number = 0) -> "Color":
        return Color(*(channel * gain + glint for channel in self.channels))

    def paled(self, share: Lanes) -> "Color":
        """With white paper, or chalk, showing through."""
        return Color(*(mix(level, white, share) for level, white in zip(self.channels, _PAPER, strict=True)))

    def deepened(self, extra: Lanes) -> "Color":
        """With more of the same pigment, or less if `extra` is negative (Bousseau et al. 2006)."""
        return Color(*(level - (1 - level) * (level + _SHEER) * extra for level in self.channels))

    def shifted(self, lighter: Lanes, warmer: Lanes, greener: Lanes) -> "Color":
        """A little off its color, as paint is that was not quite mixed. White and black have less room to move."""
        shifts = lighter + warmer - greener * 0.6, lighter + greener * 0.5, lighter - warmer - greener * 0.6
        return Color(
            *(
                level + shift * ((1.12 - level) * (level + 0.12) * 2.6)
                for level, shift in zip(self.channels, shifts, strict=True)
            )
        )

    def _yellowness(self) -> Lanes:
        return (self.red.at_most(self.green) - self.blue).at_least(0)

    def _blueness(self) -> Lanes:
        return (self.blue - self.red).at_least(0)
