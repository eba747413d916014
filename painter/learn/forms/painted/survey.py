"""A small copy of a picture, and the measures that the other steps share."""

from dataclasses import dataclass

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length, resized, slopes, summed
from painter.color.oklab import VIVID, to_lab

SCALE = 4  # pixels of the picture to one of the survey
CLEAN = 9.0  # the `cleanness` of a print
EDGE_WEIGHTS = np.array([1, 1.5, 1.5], np.float32)


@dataclass(frozen=True, eq=False)
class Survey:
    lab: Array
    smooth: Array  # with chroma doubled
    rough: Array  # the strength of the marks that are too fine to show at this size
    edge: Array
    across: Array  # the squared change from side to side between masses, which is high beside upright things
    down: Array

    @classmethod
    def of(cls, pixels: Array) -> "Survey":
        height, width = pixels.shape[0] // SCALE, pixels.shape[1] // SCALE
        half = to_lab(resized(pixels, 2 * width, 2 * height))
        rough = blur(resized(length(half - blur(half, 1.5)), width, height), 1.2)
        lab = cv2.medianBlur(resized(half, width, height), 3)
        edge = np.sqrt(sum(summed(slope * slope) for slope in slopes(blur(lab * EDGE_WEIGHTS, 0.6))))
        across, down = (summed(slope * slope) for slope in slopes(blur(lab * EDGE_WEIGHTS, 1.3)))
        return cls(lab, blur(lab, 0.8) * VIVID, rough, edge, across, down)

    def layered(self) -> float:
        """The share of the color that height alone explains."""
        return float(self.smooth.mean(1).var(0).sum() / (self.smooth.reshape(-1, 3).var(0).sum() + 1e-6))

    def top_to_bottom(self) -> float:
        """How far apart in color its top and bottom quarters are."""
        top, *_, bottom = (part.mean((0, 1)) for part in np.array_split(self.smooth, 4))
        return float(np.linalg.norm(top - bottom))

    def upright(self, where: Array) -> float:
        """The share of the edges that stand upright, in part of the picture. Trees count for less than people."""
        across = (self.across * (1 - 0.4 * self.foliage()))[where].sum() + 1e-6
        return float(across / (across + self.down[where].sum()))

    def skyness(self) -> Array:
        """From -1 to 1: how blue or pale each pixel is."""
        lightness, _, yellow = cv2.split(self.lab)
        return np.clip(np.maximum(-yellow / 0.03, (lightness - np.quantile(lightness, 0.9) + 0.13) / 0.1), -1, 1)

    def foliage(self) -> Array:
        """Where it is green."""
        _, red, yellow = cv2.split(blur(self.lab, 1.0))
        return (red < -0.012) & (yellow > 0.004)

    def repetition(self) -> float:
        """The correlation of the picture's detail with itself, at the shift that gives the highest sharp peak."""
        lightness = np.ascontiguousarray(self.lab[..., 0])
        detail = (blur(lightness, 0.6) - blur(lightness, 4)).astype(float)
        height, width = detail.shape
        shape = cv2.getOptimalDFTSize(2 * height), cv2.getOptimalDFTSize(2 * width)
        spectrum = np.fft.rfft2(detail, shape)
        sums = np.roll(np.fft.irfft2(spectrum * spectrum.conj(), shape), (height, width), (0, 1))
        down, across = np.abs(np.arange(shape[0]) - height)[:, None], np.abs(np.arange(shape[1]) - width)
        shared = (1 - down / height).clip(0) * (1 - across / width).clip(0)
        likeness = (sums / (sums[height, width] * shared + 1e-6) * (shared > 0.2)).astype(np.float32)
        peaks = [cv2.morphologyEx(likeness, cv2.MORPH_TOPHAT, np.ones(size, np.uint8)) for size in ((1, 9), (9, 1))]
        return float(np.min([likeness, *peaks], 0)[np.maximum(down, across) > 8].max(initial=0))

    def massed(self) -> float:
        """The share of the color that lies in large masses."""
        whole, masses = (colors.reshape(-1, 3).var(0).sum() for colors in (self.smooth, blur(self.smooth, 9)))
        return float(masses / (whole + 1e-6))

    def evenness(self) -> float:
        """How busy its calmest parts are, beside its busiest."""
        calm, busy = np.quantile(blur(self.edge, 6), (0.1, 0.9))
        return float(calm / (busy + 1e-4))

    def cleanness(self) -> float:
        """How far its main edges stand out from its calmer marks, as in a woodblock print."""
        return float(np.quantile(self.edge, 0.95) / (np.quantile(self.rough, 0.3) + 1e-3))

    def hue_variety(self) -> float:
        """The local spread of color in its lesser direction, which is small for skin, cloth and engravings."""
        hues = np.ascontiguousarray(self.lab[..., 1:])
        return float(np.sqrt(np.abs(np.linalg.eigvalsh(np.cov((hues - blur(hues, 8)).reshape(-1, 2).T))[0])))
