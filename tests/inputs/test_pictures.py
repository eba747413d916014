import io
import struct
import sys
import warnings
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps
from PySide6.QtGui import QColorSpace, QImage, QImageReader

from painter.api.artists.learning import add_samples, learn
from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.pictures.decoding import read_picture

RED, BLUE, GOLD = (220, 40, 30), (30, 60, 150), (240, 200, 40)
GAMMA_ONE = b"gAMA" + struct.pack(">I", 100_000)


def near(pixels, color, within=4):
    return np.abs(np.asarray(pixels, int) - color).max() <= within


def png(width, height, depth, kind, rows, *extra):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)), *extra]
    chunks += [(b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    packed = (struct.pack(">I", len(b)) + a + b + struct.pack(">I", zlib.crc32(a + b)) for a, b in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_upright(write, mottled, orientation, suffix):
    upright = np.asarray(mottled())
    across = upright.transpose(1, 0, 2)
    stored = [
        upright,
        upright[:, ::-1],
        upright[::-1, ::-1],
        upright[::-1],
        across,
        across[::-1],
        across[::-1, ::-1],
        across[:, ::-1],
    ]
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = write(f"a.{suffix}", Image.fromarray(stored[orientation - 1]), exif=exif)
    assert np.abs(read_picture(path).pixels.astype(int) - upright).mean() < 5


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_damaged_metadata_is_passed_over(write, stripes):
    path = write("a.jpg", stripes(RED), exif=b"Exif\0\0II*\0\x08\0\0\0\xff\x7f" + b"\xfe" * 30, icc_profile=b"junk")
    assert near(read_picture(path).pixels, RED)


@pytest.mark.parametrize(
    ("space", "shown"),
    [(QColorSpace.NamedColorSpace.AdobeRgb, (227, 100, 42)), (QColorSpace.NamedColorSpace.DisplayP3, (215, 93, 31))],
)
def test_a_profile_is_converted_to_srgb(write, stripes, space, shown):
    path = write("a.png", stripes((200, 100, 50, 255), mode="RGBA"), icc_profile=QColorSpace(space).iccProfile().data())
    assert near(read_picture(path).pixels, shown, 2)


def test_cmyk_and_lab_are_converted(write, stripes):
    assert near(read_picture(write("a.jpg", stripes((0, 255, 255, 0), mode="CMYK"))).pixels, (255, 0, 0))
    lab = ImageCms.profileToProfile(stripes(BLUE), *map(ImageCms.createProfile, ("sRGB", "LAB")), outputMode="LAB")
    assert near(read_picture(write("a.tif", lab)).pixels, BLUE, 8)


@pytest.mark.parametrize("suffix", ["png", "tif"])
def test_sixteen_bit_gray_at_half_scale_is_mid_gray(write, suffix):
    path = write(f"a.{suffix}", Image.fromarray(np.full((40, 40), 32768, np.uint16)))
    assert near(read_picture(path).pixels, 128, 1)


def test_transparent_areas_are_not_paint(write, stripes):
    by_alpha = stripes((*RED, 255), (0, 255, 0, 0), (*BLUE, 255), mode="RGBA", size=(1500, 900))
    by_palette = stripes(0, 1, 2, mode="P")
    by_palette.putpalette([*RED, 0, 255, 0, *BLUE])
    for path in (write("a.png", by_alpha), write("b.gif", by_palette, transparency=1)):
        assert sorted(learn(path).palette.hex.values()) == ["#1e3c96", "#dc281e"]
    by_gray = png(2, 1, 4, 0, b"\0\xf3", (b"tRNS", b"\0\x0f"))
    assert read_picture(write("c.png", by_gray)).opaque.tolist() == [[False, True]]


@pytest.mark.parametrize("name", ["a.PNG", "a.jpeg", "a.txt", "a.svg", "a"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF"])
def test_a_picture_is_read_by_its_content(write, stripes, kind, name):
    assert near(read_picture(write(name, stripes(BLUE), format=kind)).pixels, BLUE)


def test_heic_without_the_extra_says_how_to_install_it(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PainterError, match=r"a\.png: it is a HEIC picture.*pip install pillow-heif"):
        learn(write("a.png", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(64)))


def test_heic_with_the_extra_is_read(write, stripes):
    saved = io.BytesIO()
    pytest.importorskip("pillow_heif").from_pillow(stripes(BLUE)).save(saved, quality=95)
    assert near(read_picture(write("a.png", saved.getvalue())).pixels, BLUE)


def test_a_scan_past_pillows_own_limit_is_read_with_no_warning(write):
    rows = (b"\0" + b"\xff" * 1000 + bytes(1000)) * 12_000
    with warnings.catch_warnings(action="error"):
        pixels = read_picture(write("a.png", png(16_000, 12_000, 1, 0, rows)), 120_000).pixels
    assert pixels.shape == (300, 400, 3) and near(pixels[:, :190], 255, 0) and near(pixels[:, 210:], 0, 0)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (png(30_000, 30_000, 8, 2, b""), "30,000×30,000, past the limit of 420 megapixels"),
        (png(50, 50, 8, 2, np.random.default_rng(0).bytes(7550))[:200], "cut off or damaged"),
        (png(1, 1, 8, 6, bytes(5)), "wholly transparent"),
        (b"red blue", "not a picture"),
        (b"", "empty"),
    ],
    ids=range(5),
)
def test_bad_pictures_are_refused_with_the_cause(write, content, message):
    with pytest.raises(PainterError, match=f"a.png: .*{message}"):
        learn(write("a.png", content))


@pytest.mark.parametrize("size", [(1, 1), (200, 150), (8000, 40)])
def test_one_flat_color_gives_a_small_valid_chain(write, stripes, size):
    artist = learn(write("a.png", stripes(RED, size=size)))
    assert list(artist.palette.hex.values()) == ["#dc281e"]
    assert np.allclose(artist.chain.matrix.sum(1), 1)


def test_fine_hatching_keeps_its_colors(write):
    image = Image.new("RGB", (800, 600), "white")
    for place, color in enumerate((RED, BLUE, GOLD)):
        for x in range(100 + 200 * place, 250 + 200 * place, 8):
            ImageDraw.Draw(image).line((x, 200, x - 60, 400), color, 3)
    assert {RED, BLUE, GOLD} <= {*map(tuple, learn(write("a.png", image)).palette.rgb.tolist())}


def test_a_picture_of_a_few_colors_keeps_exactly_those(write, stripes):
    image = stripes(BLUE, GOLD, size=(1300, 900))
    ImageDraw.Draw(image).ellipse((400, 200, 900, 700), RED)
    assert sorted(map(tuple, learn(write("a.png", image)).palette.rgb.tolist())) == sorted([RED, BLUE, GOLD])


@pytest.mark.parametrize(
    ("color", "border"), [("white", 30), ("#efe8d5", (20, 10, 20, 45)), ("magenta", 25), ("black", (0, 30, 0, 30))]
)
def test_a_margin_is_trimmed(write, mottled, color, border):
    framed = write("a.jpg", ImageOps.expand(mottled(low=40), border, color), quality=92)
    height, width = read_picture(framed).pixels.shape[:2]
    assert 150 <= width <= 160 and 110 <= height <= 120
    assert read_picture(framed, trim=False).pixels.shape[0] > 160


def test_a_flat_field_of_the_work_is_kept(write, mottled, stripes):
    sky = ImageOps.expand(mottled(), (0, 60, 0, 0), "white")
    square = ImageOps.expand(stripes((0, 0, 0)), 30, "white")
    banner = ImageOps.expand(stripes(RED, GOLD), 30, BLUE)
    discs = stripes((255, 255, 255), size=(160, 120))
    for left, color in ((15, RED), (85, BLUE)):
        ImageDraw.Draw(discs).ellipse((left, left // 3, left + 60, left // 3 + 70), color)
    for work in (sky, square, banner, discs):
        assert np.array_equal(read_picture(write("a.png", work)).pixels, np.asarray(work))


def test_outside_pictures_look_as_they_do_in_qt(shared):
    compared = 0
    for path in sorted((shared / "images").glob("*/*")):
        reader = QImageReader(str(path))
        reader.setAutoTransform(True)
        image = reader.read()
        if image.isNull():
            continue
        if b"ICC_PROFILE" in (data := path.read_bytes()) or b"iCCP" in data or GAMMA_ONE in data:
            deep = image.convertToFormat(QImage.Format.Format_RGBA64) if path.suffix == ".png" else image
            image = deep.convertedToColorSpace(
                QColorSpace(QColorSpace.NamedColorSpace.SRgb), QImage.Format.Format_RGBA8888
            )
        image = image.convertToFormat(QImage.Format.Format_RGBA8888)
        theirs = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(int)
        ours, alpha = read_picture(path, 10**8, trim=False), theirs[..., 3:]
        painted = np.ones(ours.pixels.shape[:2], bool) if ours.opaque is None else ours.opaque
        assert painted[alpha[..., 0] > 127].all() and not painted[alpha[..., 0] == 0].any(), path.name
        away_from_edges = cv2.erode((alpha > 12).astype(np.uint8), np.ones((5, 5))) > 0
        on_white = 255 - (255 - theirs[..., :3]) * alpha / 255
        assert np.abs(ours.pixels - on_white)[away_from_edges].mean() < 2, path.name
        compared += 1
    assert compared > 50


def test_a_picture_is_held_to_the_memory_that_it_takes(write, mottled, monkeypatch):
    monkeypatch.setattr(limits, "DECODING_BYTES", 160 * 120 * 4)
    for options in ({"subsampling": 0}, {"subsampling": 2, "progressive": True}):
        assert read_picture(write("a.jpg", mottled(), **options), trim=False).pixels.shape == (120, 160, 3)
    for name in ("a.jpg", "a.webp"):
        with pytest.raises(PainterError, match=r"160×120, past the limit .* baseline JPEG"):
            read_picture(write(name, mottled(), subsampling=0, progressive=True))


def test_a_translucent_wash_is_paint_as_it_shows_on_white(write, stripes):
    wash = stripes((0, 0, 200, 255), (0, 0, 200, 80), (200, 0, 0, 40), (0, 255, 0, 0), mode="RGBA")
    assert sorted(learn(write("a.png", wash)).palette.hex.values()) == ["#0000c8", "#afafee", "#f6d7d7"]


def test_the_soft_edge_of_a_cutout_is_no_pale_paint(write):
    disc = Image.new("RGBA", (800, 800))
    ImageDraw.Draw(disc).ellipse((100, 100, 700, 700), RED)
    picture = read_picture(write("a.png", disc.reduce(8)))
    assert near(picture.pixels[picture.opaque], RED, 2) and picture.opaque.mean() == pytest.approx(0.44, abs=0.02)


P3_POINTS = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)


@pytest.mark.parametrize(
    ("chunks", "stored", "shown"),
    [
        ([(b"gAMA", struct.pack(">I", 100_000))], (55, 13, 128), (128, 64, 188)),
        ([(b"gAMA", struct.pack(">I", 100_000)), (b"sRGB", b"\0")], BLUE, BLUE),
        ([(b"gAMA", struct.pack(">I", 45455))], BLUE, BLUE),
        ([(b"gAMA", struct.pack(">I", 45455)), (b"cHRM", P3_POINTS)], (200, 100, 50), (215, 93, 31)),
        ([(b"cICP", bytes([12, 13, 0, 1]))], (200, 100, 50), (215, 93, 31)),
        ([(b"cICP", bytes([1, 13, 0, 0]))], (16, 235, 126), (0, 255, 128)),
        ([(b"cICP", bytes([9, 16, 0, 1]))], (109, 109, 109), (128, 128, 128)),  # 44 nits by PQ
        ([(b"cICP", bytes([9, 18, 0, 1]))], (191, 191, 191), (255, 255, 255)),  # HLG's reference white
    ],
    ids=["linear", "outranked", "usual", "primaries", "p3", "narrow", "pq", "hlg"],
)
def test_a_pngs_color_chunks_count(write, chunks, stored, shown):
    assert near(read_picture(write("a.png", png(1, 1, 8, 2, bytes([0, *stored]), *chunks))).pixels, shown, 2)


def test_hdr_highlights_are_compressed_not_clipped(write):
    levels = bytes([0, *np.repeat([100, 148, 170, 192], 3)])
    grays = read_picture(write("a.png", png(4, 1, 8, 2, levels, (b"cICP", bytes([9, 16, 0, 1]))))).pixels[0, :, 0]
    assert near(grays[0], 107) and (np.diff(grays.astype(int)) > 5).all() and grays[3] == 255


def test_an_avifs_color_space_counts_or_is_refused(write, stripes):
    def tagged(color, *codes):
        saved = write("a.avif", stripes(color), quality=100, subsampling="4:4:4").read_bytes()
        start = saved.index(b"nclx") + 4
        return write("a.avif", saved[:start] + struct.pack(">HH", *codes) + saved[start + 4 :])

    assert near(read_picture(tagged((200, 100, 50), 12, 13)).pixels, (215, 93, 31))
    assert near(read_picture(tagged((109, 109, 109), 9, 16)).pixels, 128)
    with pytest.raises(PainterError, match=r"color space .* save it as sRGB"):
        read_picture(tagged(RED, 10, 17))


def test_a_cameras_adobe_rgb_needs_no_profile(write, stripes):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: 65535, 0xA005: {1: "R03"}}
    assert near(read_picture(write("a.jpg", stripes((200, 100, 50)), exif=exif)).pixels, (227, 100, 42))


@pytest.mark.parametrize("at_end", [False, True])
def test_long_or_damaged_notes_do_not_spoil_a_png(write, at_end):
    xmp = (b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 3_000_000))
    plain = png(1, 1, 8, 2, bytes([0, *RED]))
    notes = png(1, 1, 8, 2, b"", xmp, (b"tEXt", b"Comment\0fine"))[33:-32].replace(b"fine", b"torn")
    place = -12 if at_end else 33
    assert near(read_picture(write("a.png", plain[:place] + notes + plain[place:])).pixels, RED, 0)


@pytest.mark.parametrize("name", ["a.tif", "a.jpg", "a.avif", "a.webp", "a.gif"])
def test_painters_limit_stands_in_for_pillows_only_while_it_reads(write, stripes, monkeypatch, name):
    scan = write(name, stripes(RED, size=(300, 300)), compression="tiff_lzw")
    monkeypatch.setattr("painter.readers.pictures.raster._HUGE_PIXELS", 10_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 40_000)
    with warnings.catch_warnings(action="error"):
        assert near(read_picture(scan, 10_000).pixels, RED)
    with pytest.raises(Image.DecompressionBombError):
        Image.open(scan)


def test_an_avif_of_more_than_half_pillows_limit_is_read(write, stripes, monkeypatch):
    photo = write("a.avif", stripes(RED, size=(300, 300)))
    monkeypatch.setattr("painter.readers.pictures.raster._HUGE_PIXELS", 10_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100_000)
    assert near(read_picture(photo).pixels, RED)


@pytest.mark.parametrize("name", ["a.tif", "a.jpg", "a.avif", "a.webp", "a.png"])
def test_an_ordinary_picture_is_read_with_pillows_guard_on(write, stripes, monkeypatch, name):
    path, usual, seen = write(name, stripes(RED)), Image.MAX_IMAGE_PIXELS, set()
    monkeypatch.setattr(Image, "_decompression_bomb_check", lambda *_, **__: seen.add(Image.MAX_IMAGE_PIXELS))
    read_picture(path)
    assert seen == {usual}


def test_a_huge_jpeg_2000_is_refused_before_it_is_decoded(write, stripes):
    small = write("a.jp2", stripes(RED)).read_bytes()
    huge = small.replace(struct.pack(">II", 96, 64), struct.pack(">II", 12_000, 10_000))
    with pytest.raises(PainterError, match="12,000×10,000, past the limit of 89 megapixels"):
        read_picture(write("a.jp2", huge.replace(struct.pack(">II", 64, 96), struct.pack(">II", 10_000, 12_000))))


def test_a_huge_heic_is_refused_before_it_is_decoded(write, stripes, monkeypatch):
    saved = io.BytesIO()
    pytest.importorskip("pillow_heif").from_pillow(stripes(BLUE)).save(saved)
    monkeypatch.setattr(limits, "DECODING_BYTES", 96 * 64 * 5)
    with pytest.raises(PainterError, match="past the limit"):
        read_picture(write("a.heic", saved.getvalue()))


def test_copies_of_a_picture_count_once(write, mottled, tmp_path):
    picture, retouched = mottled(size=(320, 240)), mottled(size=(320, 240))
    ImageDraw.Draw(retouched).ellipse((100, 100, 112, 112), "white")
    for name, image in [
        ("a.png", picture),
        ("a (1).png", picture),
        ("web/a.jpg", picture.reduce(2)),
        ("b.png", retouched),
    ]:
        write(name, image)
    artist = learn(tmp_path)
    assert [sample.name for sample in artist.samples] == ["a", "b"]
    assert {(each.file, each.reason) for each in artist.skipped} == {
        (name, "it is a copy of a.png") for name in ("a (1).png", "web/a.jpg")
    }
    with pytest.raises(PainterError, match="it is a copy of the sample a"):
        add_samples(artist, tmp_path / "web")
