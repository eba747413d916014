import base64
import io
import struct
import tempfile
import zipfile
import zlib

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image
from PySide6.QtGui import QColorSpace

from painter.api.artists.learning import learn
from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.pictures.decoding import read_picture

RGB = np.random.default_rng(0).integers(0, 256, (6, 8, 3))
GRAY = RGB[..., :1].repeat(3, -1)
WHITES = {"u1": 255, "u2": 65535, "u4": 2**32 - 1, "f2": 1, "f4": 1}


def looks_like(path, expected):
    return np.abs(read_picture(path, trim=False).pixels - expected).max() <= 1


@pytest.mark.parametrize("number", WHITES)
@pytest.mark.parametrize("compression", [None, "zlib"])
@pytest.mark.parametrize("byteorder", "<>")
def test_tiffs_of_every_kind_look_alike(tmp_path, number, compression, byteorder):
    levels = RGB / 255
    for values, expected, options in [
        (levels, RGB, {"photometric": "rgb"}),
        (levels.transpose(2, 0, 1), RGB, {"photometric": "rgb", "planarconfig": "separate"}),
        (levels[..., 0], GRAY, {"photometric": "minisblack"}),
        (1 - levels[..., 0], GRAY, {"photometric": "miniswhite"}),
        (np.dstack([1 - levels, np.zeros((6, 8))]), RGB, {"photometric": "separated"}),
        (np.dstack([levels * 0.6, np.full((6, 8), 0.6)]), RGB * 0.6 + 102, {"photometric": "rgb", "extrasamples": [1]}),
    ]:
        stored = (values * WHITES[number] + 0.5 * (number[0] == "u")).astype(number)
        tifffile.imwrite(tmp_path / "a.tif", stored, compression=compression, byteorder=byteorder, **options)
        assert np.abs(read_picture(tmp_path / "a.tif", trim=False).pixels - expected).max() <= 2, options


def test_a_tiffs_preview_is_not_its_picture(tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as tiff:
        tiff.write(np.zeros((3, 4, 3), np.uint8), photometric="rgb", subfiletype=1)
        tiff.write(RGB.astype(np.uint8), photometric="rgb")
    assert looks_like(tmp_path / "a.tif", RGB)


@pytest.mark.parametrize("name", ["a.dng", "a.NEF", "a.tif"])
def test_a_raw_file_must_be_developed(tmp_path, name):
    with tifffile.TiffWriter(tmp_path / name) as tiff:
        tiff.write(RGB.astype(np.uint8), photometric="rgb", subfiletype=1, subifds=1)
        tiff.write(np.zeros((60, 80), np.uint16), photometric="cfa")
    with pytest.raises(PainterError, match="develop it first"):
        learn(tmp_path / name)


def archive(mimetype, **members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("mimetype", mimetype)
        for name, pixels in members.items():
            with packed.open(f"{name}.png", "w") as member:
                Image.fromarray(pixels.astype(np.uint8)).save(member, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "mimetype"), [("a.kra", "application/x-krita"), ("a.ORA", "image/openraster"), ("a", "image/openraster")]
)
def test_a_layered_archive_is_read_by_its_merged_picture(write, name, mimetype):
    assert looks_like(write(name, archive(mimetype, preview=GRAY, mergedimage=RGB)), RGB)
    with pytest.raises(PainterError, match="no merged picture; export it"):
        learn(write(name, archive(mimetype, preview=GRAY)))


def resource(number, body):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(body)) + body + bytes(len(body) % 2)


def photoshop(channels, mode=3, bits=8, version=1, packed=False, layers=0, resources=b""):
    planes = np.moveaxis(channels * (257 if bits == 16 else 1), -1, 0)
    rows = [row.astype({8: "u1", 16: ">u2", 32: ">f4"}[bits]).tobytes() for plane in planes for row in plane]
    rows = [bytes([len(row) - 1]) + row if packed else row for row in rows]
    counts = b"".join(len(row).to_bytes(2 * version) for row in rows) * packed
    header = b"8BPS" + struct.pack(">H6xHIIHHII", version, *planes.shape, bits, mode, 0, len(resources)) + resources
    section = (2).to_bytes(4 * version) + struct.pack(">h", layers)
    return header + len(section).to_bytes(4 * version) + section + packed.to_bytes(2) + counts + b"".join(rows)


@pytest.mark.parametrize("options", [{}, {"packed": True}, {"bits": 16}, {"version": 2, "bits": 16, "packed": True}])
def test_a_photoshop_file_is_read_by_its_merged_picture(write, options):
    fourth = np.full((6, 8), 255)
    assert looks_like(write("a.psd", photoshop(RGB, **options)), RGB)
    assert looks_like(write("a.psd", photoshop(RGB[..., :1], mode=1, **options)), GRAY)
    assert looks_like(write("a.psd", photoshop(np.dstack([RGB, fourth]), mode=4, **options)), RGB)
    fourth[:, 4:] = 0
    selection, clear = (write(f"{n}.psd", photoshop(np.dstack([RGB, fourth]), layers=n, **options)) for n in (1, -1))
    assert looks_like(selection, RGB) and np.array_equal(read_picture(clear).opaque, fourth > 0)


def test_a_photoshop_file_with_no_merged_picture_is_not_learned_as_white(write):
    with pytest.raises(PainterError, match="no merged picture"):
        learn(write("a.psd", photoshop(RGB, resources=resource(1057, b"\0\0\0\1\0"))))


@pytest.mark.parametrize(("name", "what"), [("scan.PDF", ".pdf"), ("art.xcf", ".xcf")])
def test_art_that_cannot_be_read_is_listed_with_advice(write, stripes, name, what):
    write("a.png", stripes((200, 0, 0)))
    path, advice = write(name, b"%PDF-1.4\n\xe2\xe3"), f"Painter does not read {what} files; export it as PNG or JPEG"
    assert [(each.file, each.reason) for each in learn(path.parent).skipped] == [(name, advice)]
    with pytest.raises(PainterError, match=advice):
        learn(path)


def test_each_page_of_a_tiff_is_a_sample(write, mottled):
    halved = mottled(1).reduce(2)  # as in a pyramid
    path = write("book.tif", mottled(0), save_all=True, append_images=[mottled(1), halved, mottled(2)])
    assert [sample.name for sample in learn(path).samples] == ["book", "book, page 2", "book, page 3"]
    assert np.array_equal(read_picture(path, page=2).pixels, mottled(2))


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_a_replay_is_read_by_its_finished_picture(write, stripes, suffix):
    blank, begun, finished = (stripes((255, 255, 255), (level, 255, 255)) for level in (255, 128, 0))
    for frames, expected in (([blank, begun, finished], finished), ([begun, finished], begun)):
        path = write(f"a.{suffix}", frames[0], save_all=True, append_images=frames[1:], lossless=True)
        assert looks_like(path, np.asarray(expected, int))


@pytest.mark.parametrize(
    "options", [{}, {"bigtiff": True, "byteorder": ">"}, {"tile": (16, 16), "compression": "zlib"}]
)
@pytest.mark.parametrize("number", ["u1", "u2"])
def test_a_tiffs_extra_channels_and_lab_are_read(tmp_path, number, options):
    white, path = WHITES[number], tmp_path / "a.tif"
    half, junk = np.full((6, 8), 0.5), np.eye(6, 8)
    inks, lab = np.dstack([1 - RGB / 255, 0 * half]), np.ones((6, 8, 1)) * (0.5429, 208.81 / 256, 197.89 / 256)
    for values, photometric, extras, expected in [
        ([inks, half], "separated", [2], (RGB + 255) / 2),
        ([GRAY[..., 0] / 510, half], "minisblack", [1], (GRAY + 255) / 2),
        ([RGB / 255, junk, junk], "rgb", [0, 0], RGB),
        ([RGB / 255, junk, half], "rgb", [0, 2], (RGB + 255) / 2),
        ([lab - (0, 0.5, 0.5)], "cielab", [], np.array([255, 0, 0])),
    ]:
        stored = np.rint(np.dstack(values) * white).astype(number)
        tifffile.imwrite(path, stored, photometric=photometric, extrasamples=extras, planarconfig="contig", **options)
        assert np.abs(read_picture(path, trim=False).pixels - expected).max() <= (6 if photometric == "cielab" else 2)


@pytest.mark.parametrize("compression", ["tiff_lzw", "packbits"])
def test_a_compressed_tiff_of_an_unusual_kind_is_read(write, compression):
    gray = Image.fromarray(GRAY.astype(np.uint8)).convert("LA")
    assert looks_like(write("a.tif", gray, compression=compression), GRAY)


@pytest.mark.parametrize("compression", ["tiff_lzw", "packbits", "jpeg", "group4"])
def test_every_usual_compression_of_a_tiff_is_read(write, stripes, compression):
    image = stripes((0, 0, 0), (255, 255, 255), size=(320, 300))
    path = write("a.tif", image.convert("1" if compression == "group4" else "RGB"), compression=compression)
    assert looks_like(path, np.asarray(image, int))


def test_a_deep_tiff_with_lzw_is_read(write):
    assert looks_like(write("a.tif", cv2.imencode(".tif", RGB[..., ::-1].astype("u2") * 257)[1].tobytes()), RGB)


def test_a_sound_tiff_in_a_rare_form_is_not_called_damaged(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", RGB.astype("f4"), photometric="rgb", compression="zlib")
    with tifffile.TiffFile(tmp_path / "a.tif", mode="r+") as tiff:
        tiff.pages.first.tags["Compression"].overwrite(tifffile.COMPRESSION.JPEGXL)
    with pytest.raises(PainterError, match=r"stored in a rare way .* export it"):
        learn(tmp_path / "a.tif")


@pytest.mark.parametrize("suffix", ["tif", "png", "jpg", "bmp"])
def test_pixels_that_are_not_square_are_made_so(write, mottled, suffix):
    assert read_picture(write(f"a.{suffix}", mottled(), dpi=(200, 100))).pixels.shape == (120, 80, 3)
    assert read_picture(write(f"a.{suffix}", mottled(), dpi=(100, 300))).pixels.shape == (40, 160, 3)
    assert read_picture(write(f"a.{suffix}", mottled(), dpi=(72, 1))).pixels.shape == (120, 160, 3)


def linear_profile(primaries):
    return QColorSpace(primaries, QColorSpace.TransferFunction.Linear).iccProfile().data()


def deep_png(pixels, profile):
    plain, chunk = cv2.imencode(".png", pixels[..., ::-1])[1].tobytes(), b"iCCPa\0\0" + zlib.compress(profile)
    return plain[:33] + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + plain[33:]


def test_deep_shadows_survive_a_linear_profile(write, tmp_path):
    profile, shadow = linear_profile(QColorSpace.Primaries.SRgb), np.array([20, 12, 5])
    deep = np.full((6, 8, 3), (458, 241, 99), np.uint16)
    assert looks_like(write("a.png", deep_png(deep, profile)), shadow)
    tifffile.imwrite(tmp_path / "a.tif", deep, photometric="rgb", iccprofile=profile)
    assert looks_like(tmp_path / "a.tif", shadow)
    assert looks_like(
        write("a.psd", photoshop(deep / 257 + RGB / 4e3, bits=16, resources=resource(1039, profile))), shadow
    )


def test_a_deep_picture_with_a_usual_profile_takes_no_more_memory_than_any(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DECODING_BYTES", 6 * 8 * 4)
    deep, profile = np.full((6, 8, 3), (200, 100, 50), np.uint16) * 257, QColorSpace(QColorSpace.DisplayP3).iccProfile()
    tifffile.imwrite(tmp_path / "a.tif", deep, photometric="rgb", iccprofile=profile.data())
    for path in (tmp_path / "a.tif", write("a.png", deep_png(deep, profile.data()))):
        assert looks_like(path, np.array([215, 93, 31]))


def test_a_32_bit_photoshop_file_keeps_its_primaries(write):
    light = np.where(RGB[..., :1] > 99, (0.5776, 0.1274, 0.0319), 0)  # (200, 100, 50) in Display P3
    for profile in (linear_profile(QColorSpace.Primaries.DciP3D65), QColorSpace(QColorSpace.DisplayP3).iccProfile()):
        path = write("a.psd", photoshop(light, bits=32, resources=resource(1039, bytes(profile))))
        assert looks_like(path, (light > 0) * (215, 93, 31))


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_merged_picture_is_not_learned(write, level):
    blank = RGB * 0 + level
    for name, content in (
        ("a.psd", photoshop(blank, layers=1)),
        ("a.ora", archive("image/openraster", mergedimage=blank)),
    ):
        with pytest.raises(PainterError, match="merged picture is blank; export it"):
            learn(write(name, content))


def test_reading_needs_no_temporary_folder(write, monkeypatch, stripes):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert looks_like(write("a.kra", archive("application/x-krita", mergedimage=RGB)), RGB)
    link = "data:image/png;base64," + base64.b64encode(write("a.png", stripes((200, 0, 0))).read_bytes()).decode()
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><image width="3" height="2" href="{link}"/></svg>'
    )
    assert looks_like(write("a.svg", drawing), np.array([200, 0, 0]))
