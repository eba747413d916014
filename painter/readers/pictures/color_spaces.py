"""Converts a picture's colors to sRGB, by an ICC profile, or by the primaries and curve that its file names."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageCms

from painter.base.arrays import Array, row_shares
from painter.base.errors import PainterError
from painter.color.oklab import srgb_curve, srgb_levels

Chromaticities = tuple[float, ...]  # x and y of white, red, green and blue
Curve = Callable[[Array], Array]  # from levels of 0 to 1 to light, where 1 is the white of paper

_D50, _D65 = (0.3457, 0.3585), (0.3127, 0.3290)
SRGB = (*_D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
_PAPER_NITS = 203  # the reference white of HDR pictures, by ITU-R BT.2408
_HLG_NITS, _HLG_GAMMA = 1000, 1.2
_KNEE = 0.5  # light below this is kept as it is when highlights are compressed
_LINEAR_GRAYS = range(186, 191)  # half of white's light, in sRGB


def power_curve(gamma: float) -> Curve:
    return lambda levels: levels**gamma


def _pq_curve(levels: Array) -> Array:
    """SMPTE ST 2084."""
    root = levels ** (1 / 78.84375)
    return (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610) * 10_000 / _PAPER_NITS


def _hlg_curve(levels: Array) -> Array:
    """ITU-R BT.2100, with the display's gamma applied to each channel."""
    scene = np.where(levels <= 0.5, levels**2 / 3, (np.exp((levels - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return scene**_HLG_GAMMA * _HLG_NITS / _PAPER_NITS


def _lab_curve(levels: Array) -> Array:
    """From CIELAB to XYZ, as shares of white's. Pillow would round it to 8 bits first."""
    root = (100 * levels[..., :1] + 16) / 116 + (255 * levels[..., [1, 0, 2]] - 127.75) * (1 / 500, 0, -1 / 200)
    return np.where(root > 6 / 29, root**3, (116 * root - 16) / 903.3)


# The code points of ITU-T H.273. Viewers show standard video, and whatever is unspecified, as sRGB.
_P3, _BT2020 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06), (*_D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046)
_PRIMARIES = dict.fromkeys((0, 1, 2, 5, 6, 7), SRGB) | {9: _BT2020, 11: (0.314, 0.351, *_P3), 12: _D65 + _P3}
_CURVES: dict[int, Curve] = dict.fromkeys((0, 1, 2, 6, 7, 13, 14, 15), srgb_curve)
_CURVES |= {4: power_curve(2.2), 5: power_curve(2.8), 8: power_curve(1), 16: _pq_curve, 18: _hlg_curve}


@dataclass(frozen=True)
class ColorSpace:
    primaries: Chromaticities = SRGB
    curve: Curve = srgb_curve

    def light(self, levels: Array) -> Array:
        """Levels of this space, from 0 to 1, as linear sRGB. White is kept white by Bradford's method."""
        given, wanted = (_BRADFORD @ _to_xyz(each) for each in (self.primaries, SRGB))
        matrix = np.linalg.solve(row_shares(wanted), row_shares(given))
        return (self.curve(levels)[..., None, :] * matrix.round(6)).sum(-1)


def _xyz_space(x: float, y: float) -> ColorSpace:
    return ColorSpace((x, y, 1, 0, 0, 1, 0, 0), lambda levels: levels / (x / y, 1, (1 - x - y) / y))


Space = ColorSpace | bytes | None  # bytes are an ICC profile
_LAB = ColorSpace(_xyz_space(*_D50).primaries, _lab_curve)
ADOBE_RGB = ColorSpace((*_D65, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06), power_curve(563 / 256))
CSS_SPACES = {
    "srgb": ColorSpace(),
    "srgb-linear": ColorSpace(SRGB, power_curve(1)),
    "display-p3": ColorSpace(_PRIMARIES[12]),
    "display-p3-linear": ColorSpace(_PRIMARIES[12], power_curve(1)),
    "a98-rgb": ADOBE_RGB,
    "rec2020": ColorSpace(_BT2020),
    "prophoto-rgb": ColorSpace((*_D50, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001), power_curve(1.8)),
    "xyz-d50": _xyz_space(*_D50),
    "xyz-d65": _xyz_space(*_D65),
}


def coded_space(primaries: int, curve: int) -> ColorSpace:
    """The space that a PNG's cICP chunk, or the nclx box of an AVIF or HEIC, names."""
    if primaries not in _PRIMARIES or curve not in _CURVES:
        raise PainterError(f"its color space (primaries {primaries}, curve {curve}) is not known; save it as sRGB")
    return ColorSpace(_PRIMARIES[primaries], _CURVES[curve])


def linear_space(profile: bytes) -> ColorSpace:
    """Linear light in the primaries of an ICC profile, whatever its curve."""
    with suppress(OSError, TypeError):
        read = ImageCms.ImageCmsProfile(io.BytesIO(profile)).profile
        colorants: Any = read.red_colorant, read.green_colorant, read.blue_colorant
        return ColorSpace(sum((each[1][:2] for each in colorants), _D50), power_curve(1))
    return CSS_SPACES["srgb-linear"]


def needs_depth(space: Space, mode: str) -> bool:
    """Whether 8 bits may be too few for this space, as they are for the shadows under a linear profile."""
    return isinstance(space, ColorSpace) or in_srgb(np.full((1, 1, len(mode)), 128), mode, space).min() in _LINEAR_GRAYS


def in_srgb(levels: Array, mode: str, space: Space) -> Array:
    """8-bit sRGB, from levels of 0 to 255 in one of Pillow's modes. A profile is applied to whole levels."""
    space = _LAB if mode == "LAB" else space
    if isinstance(space, ColorSpace) and space != ColorSpace():
        light = space.light(levels / 255)
        return srgb_levels(_compressed(light) if space.curve(np.ones(3))[1] > 1.5 else light)
    image = Image.frombytes(mode, levels.shape[1::-1], levels.round().astype(np.uint8).tobytes())
    if space and isinstance(space, bytes):
        with suppress(ImageCms.PyCMSError):  # viewers ignore a broken profile too
            image = ImageCms.buildTransform(io.BytesIO(space), ImageCms.createProfile("sRGB"), mode, "RGB").apply(image)
    return np.asarray(image.convert("RGB"))


def _to_xyz(primaries: Chromaticities) -> Array:
    x, y = np.reshape(primaries, (4, 2)).T
    points = np.array([x, y, 1 - x - y])
    return points[:, 1:] * np.linalg.solve(points[:, 1:], points[:, 0] / y[0])


def _compressed(light: Array) -> Array:
    """HDR highlights brought under white with their hues kept, by Reinhard's curve above a knee."""
    brightest = np.maximum(light.max(-1, keepdims=True), _KNEE)
    peak = float(np.quantile(brightest, 0.999))
    if peak <= 1:
        return light
    over, most = (brightest - _KNEE) / (1 - _KNEE), (peak - _KNEE) / (1 - _KNEE)
    return light * (_KNEE + (1 - _KNEE) * over * (1 + over / most**2) / (1 + over)) / brightest
