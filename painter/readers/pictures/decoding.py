"""Reads a picture as a color-managed viewer shows it: upright, in sRGB, and scaled down."""

import io
import math
import threading
import warnings
from contextlib import nullcontext, suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.kinds import Kind, export_advice, kind_of
from painter.readers.paths import name_of, naming
from painter.readers.pictures.margins import without_margins
from painter.readers.source import Picture

Image.MAX_IMAGE_PIXELS = None  # Pillow's guard refuses museum scans; limits.PICTURE_PIXELS stands in for it
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # about damaged metadata, which is not used

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "JPEG2000", "PPM")
_BAND_PIXELS = 4_000_000
_HUGE_PIXELS = 30_000_000
_one_huge_at_a_time = threading.Lock()


def read_picture(path: str | Path, pixels: int = 1_000_000, trim: bool = True) -> Picture:
    """The picture at no more than about `pixels` pixels, without its margins if `trim`."""
    path = Path(path)
    with naming(path):
        kind = kind_of(path)
        if advice := export_advice(path):
            raise PainterError(advice)
        if kind is Kind.DRAWING:
            from painter.readers.svg.drawings import read_drawing

            return read_drawing(path, pixels)
        picture = picture_of(name_of(path), _decoded(path, pixels, kind))
    return without_margins(picture) if trim else picture


def picture_of(name: str, image: Image.Image) -> Picture:
    """An sRGB image as a Picture. What is mostly transparent is not paint."""
    if not image.has_transparency_data:
        return Picture(name, np.asarray(image.convert("RGB")))
    rgba = np.array(image.convert("RGBA"))
    alpha, rgb = rgba[..., 3], np.ascontiguousarray(rgba[..., :3])
    if not alpha.any():
        raise PainterError("it is wholly transparent")
    opaque = alpha > alpha.max() // 2
    return Picture(name, rgb, None if opaque.all() else opaque)


def _decoded(path: Path, pixels: int, kind: Kind) -> Image.Image:
    formats = _heic_formats() if kind is Kind.HEIC else _FORMATS
    with path.open("rb") as file:
        try:
            with Image.open(file, formats=formats) as image:
                return _small_upright_srgb(image, pixels)
        except PainterError:
            raise
        except UnidentifiedImageError:
            cause = "damaged, or of a kind that Painter cannot read" if kind is Kind.PICTURE else "not a picture"
            raise PainterError(f"it is {cause}") from None
        except MemoryError:
            raise PainterError("there is not enough memory to open it") from None
        except Exception as error:  # each decoder fails in its own way
            raise PainterError(f"the picture is cut off or damaged ({error})") from None


def _heic_formats() -> tuple[str, ...]:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise PainterError("it is a HEIC picture; to read these, run: pip install pillow-heif") from None
    register_heif_opener()
    return ("AVIF", "HEIF")


def _small_upright_srgb(image: ImageFile.ImageFile, pixels: int) -> Image.Image:
    _check_size(image)
    with _one_huge_at_a_time if image.width * image.height > _HUGE_PIXELS else nullcontext():
        image.draft(None, _fitted(image.size, pixels))
        _scale_clear_gray(image)
        image.load()
        orientation, profile = _orientation(image), image.info.get("icc_profile")
        small = _scaled(image, _fitted(image.size, pixels))
        image.close()
    small = _in_srgb(small, profile)
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _check_size(image: ImageFile.ImageFile) -> None:
    width, height = image.size
    most = min(limits.PICTURE_PIXELS, int(limits.DECODING_BYTES / _decoding_bytes(image)))
    if width * height > most:
        advice = " for its format; save it as a baseline JPEG, PNG or TIFF" if most < limits.PICTURE_PIXELS else ""
        raise PainterError(f"it is {width:,}×{height:,}, past the limit of {most // 10**6} megapixels{advice}")


def _decoding_bytes(image: ImageFile.ImageFile) -> float:
    """The memory that one pixel takes to decode."""
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        # However small it is decoded, every sample of every channel is held first, in two bytes.
        samples = [across * down for _, across, down, _ in image.layer]
        return 2 * sum(samples) / max(samples)
    return {"WEBP": 16, "AVIF": 9}.get(image.format or "", 4)


def _scale_clear_gray(image: ImageFile.ImageFile) -> None:
    """Pillow widens the pixels of a 2- or 4-bit gray PNG to 8 bits, but not the gray that is transparent."""
    if image.format == "PNG" and image.mode == "L" and "transparency" in image.info:
        image.info["transparency"] *= {"L;2": 85, "L;4": 17}.get(str(image.tile[0].args), 1)


def _fitted(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    scale = min(1.0, math.sqrt(pixels / (size[0] * size[1])))
    return min(max(1, round(size[0] * scale)), pixels), min(max(1, round(size[1] * scale)), pixels)


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # a damaged EXIF block does not spoil the picture
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Shrinks band by band first, so that a huge picture is never held twice."""
    width, height = image.size
    factor = max(1, min(width // size[0], height // size[1]) // 2)
    rows = max(1, _BAND_PIXELS // (width * factor)) * factor
    reduced = None
    for top in range(0, height, rows):
        band = _eight_bit(image.crop((0, top, width, min(top + rows, height)))).reduce(factor)
        reduced = reduced or Image.new(band.mode, (band.width, math.ceil(height / factor)))
        reduced.paste(band, (0, top // factor))
    assert reduced is not None
    return reduced.resize(size, Image.Resampling.HAMMING)  # it has no overshoot to invent colors with


def _eight_bit(image: Image.Image) -> Image.Image:
    """As gray, RGB, RGBA or CMYK."""
    if image.mode == "F" or image.mode.startswith("I"):
        levels = np.nan_to_num(np.asarray(image, np.float32))
        white = 1 if image.mode == "F" else 65535
        gray = Image.fromarray(np.clip(levels * (255 / white) + 0.5, 0, 255).astype(np.uint8))
        if "transparency" in image.info:
            gray.putalpha(Image.fromarray(levels != image.info["transparency"]))
        return gray
    if image.has_transparency_data:
        return image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    return image.convert({"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB"))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile:
        return image
    paint = image.convert(image.mode.removesuffix("A"))
    try:
        converted = ImageCms.profileToProfile(
            paint, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:  # viewers ignore a broken profile too
        return image
    assert converted is not None
    if image.mode.endswith("A"):
        converted.putalpha(image.getchannel("A"))
    return converted
