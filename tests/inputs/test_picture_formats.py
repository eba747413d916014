import io
import struct
import zipfile

import numpy as np
import pytest
import tifffile
from PIL import Image

from painter.api.artists.learning import learn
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


def photoshop(channels, mode=3, bits=8, version=1, packed=False, layers=0, resources=b""):
    planes = np.moveaxis(channels * (257 if bits == 16 else 1), -1, 0).astype(f">u{bits // 8}", order="C")
    rows = [row.tobytes() for plane in planes.astype(f">u{bits // 8}") for row in plane]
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
    version_info = b"8BIM" + struct.pack(">HHIIBx", 1057, 0, 5, 1, False)
    with pytest.raises(PainterError, match="no merged picture"):
        learn(write("a.psd", photoshop(RGB * 0 + 255, resources=version_info)))


@pytest.mark.parametrize(("name", "what"), [("scan.PDF", "a PDF"), ("art.xcf", "a GIMP file")])
def test_art_that_cannot_be_read_is_listed_with_advice(write, stripes, name, what):
    write("a.png", stripes((200, 0, 0)))
    path, advice = write(name, b"%PDF-1.4\n\xe2\xe3"), f"it is {what}; export it as PNG or JPEG"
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
