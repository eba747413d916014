import json
import shutil
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

import painter
from painter.cli import main
from painter.model.artist import is_croppable, parsed_corners
from painter.readers.pictures.decoding import read_picture
from painter.store.profile import PROFILE

PATCHES = ["cyan", "magenta", "yellow", "red", "lime", "blue", "white", "gray", "black"]


@cache
def seascape(seed=0, size=(300, 220)):
    """Dabs of blue and green under a plain sky. Nothing in it is warm or gray."""
    rng = np.random.default_rng(seed)
    image = Image.new("RGB", size, (60, 150, 220))
    for x, y, green, blue in rng.integers((-9, size[1] // 4, 70, 90), (*size, 220, 230), (2500, 4)):
        ImageDraw.Draw(image).ellipse((x, y, x + 11, y + 6), (green // 4, green, blue))
    return image


def framed(work, color=(185, 140, 55), width=28, carving=0):
    for step in range(width):
        work = ImageOps.expand(work, 1, tuple(round(level * (0.85 + 0.25 * np.sin(step / 2.5))) for level in color))
    relief = cv2.resize(np.random.default_rng(1).normal(1, carving, (60, 70)), work.size)
    relief[width - 5 : 5 - width, width - 5 : 5 - width] = 1
    return Image.fromarray((np.asarray(work) * relief[..., None]).clip(0, 255).astype(np.uint8))


def on_wall(work, corners=((120, 70), (490, 95), (480, 345), (110, 375)), color=(220, 200, 185)):
    wall = (np.linspace(1, 0.7, 620)[:, None] * np.ones((460, 1, 1)) * color).astype(np.uint8)
    wall[220:250, 530:580] = 250  # a label
    width, height = work.size
    turn = cv2.getPerspectiveTransform(
        np.float32([(0, 0), (width, 0), (width, height), (0, height)]), np.float32(corners)
    )
    return Image.fromarray(
        cv2.warpPerspective(np.asarray(work), turn, (620, 460), wall, borderMode=cv2.BORDER_TRANSPARENT)
    )


def with_bar(work, border, gap):
    scan = ImageOps.expand(work, (border, border, border, gap + 30 + border), (228, 226, 222))
    for place, color in enumerate(PATCHES):
        left, top = border + 33 * place, border + work.height + gap
        ImageDraw.Draw(scan).rectangle((left, top, left + 33, top + 30), color)
    return scan


def foreign_share(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), -1, 0)
    return (red > 0.7 * np.maximum(green, blue)).mean()


@pytest.mark.parametrize(
    "photo",
    [
        lambda: framed(seascape()),
        lambda: framed(seascape(), carving=0.2),
        lambda: framed(ImageOps.expand(seascape(), 30, "#eee8d8"), (90, 55, 30), 14),
        lambda: on_wall(framed(seascape(), (40, 36, 36), 12)),
        lambda: on_wall(framed(seascape()), color=(130, 35, 40)),
        lambda: on_wall(seascape(), ((140, 110), (470, 70), (500, 320), (170, 360))),
        lambda: with_bar(seascape(), 25, 18),
        lambda: with_bar(seascape(), 25, 2),
        lambda: with_bar(seascape(), 0, 8).rotate(90, expand=True),
        lambda: ImageOps.expand(seascape(), (0, 0, 130, 380), "#fafafa"),
        lambda: ImageOps.expand(seascape(), (200, 90, 0, 0), "#1a1a1a"),
        lambda: ImageOps.expand(seascape(), (60, 0, 60, 300), "#d8d8d8"),
    ],
    ids="gilt carved mat wall red-wall tilted bar close-bar side-bar lid black-lid lid-on-three-sides".split(),  # noqa: SIM905
)
def test_only_the_work_is_read(write, photo):
    path = write("a.jpg", photo(), quality=88)
    work = read_picture(path).pixels
    assert foreign_share(read_picture(path, trim=False).pixels) > 0.05
    assert foreign_share(work) < 0.01
    sky = (np.abs(work.astype(int) - (60, 150, 220)).max(-1) < 10).mean()
    assert 0.22 < sky < 0.3 and work[..., 0].size > 0.9 * 300 * 220


def test_a_small_work_keeps_its_detail(write):
    path = write("a.png", on_wall(framed(seascape())).resize((1240, 920)))
    assert read_picture(path, 100_000).pixels[..., 0].size > 50_000


def test_a_composition_is_left_whole(write):
    grid = Image.new("RGB", (400, 400), "#eeeeea")
    for box, color in (((60, 50, 220, 220), "red"), ((220, 220, 340, 330), "gold"), ((340, 330, 400, 400), "navy")):
        ImageDraw.Draw(grid).rectangle(box, color)
    for x, y in ((60, 50), (220, 220), (340, 330)):
        ImageDraw.Draw(grid).line((x, 0, x, 400), "black", 8)
        ImageDraw.Draw(grid).line((0, y, 400, y), "black", 8)
    triptych = Image.new("RGB", (640, 260), "#222222")
    for place in range(3):
        triptych.paste(seascape(place, (190, 220)), (15 + 210 * place, 20))
    bands = ImageOps.expand(ImageOps.expand(seascape(), (0, 40, 0, 0), "#e8dfc8"), (0, 14, 0, 0), "navy")
    for work in (grid, triptych, bands):
        kept = read_picture(write("a.png", work)).pixels
        assert kept[..., 0].size > (0.75 if work is triptych else 0.999) * work.width * work.height


def test_real_paintings_keep_their_paint(shared):
    for artist in ("mondrian", "hiroshige", "af-klint", "vermeer"):
        for path in sorted((shared / "paintings" / artist).glob("*.jpg")):
            assert not read_picture(path, 480_000).crop.cuts, path.name


@pytest.fixture(scope="module")
def artist(tmp_path_factory):
    """Its files are gone."""
    folder = tmp_path_factory.mktemp("in")
    framed(seascape()).save(folder / "a.png")
    seascape(1).save(folder / "b.png")
    learned = painter.learn(folder)
    shutil.rmtree(folder)
    return learned


def test_a_crop_can_be_moved_without_its_file(artist, tmp_path):
    assert [sample.crop.cuts for sample in artist.samples] == [True, False]
    assert foreign_share(artist.palette.rgb) == 0
    saved = painter.load_artist(painter.save_artist(artist, tmp_path / "a.artist"))
    whole = painter.crop_samples(saved, {0: "whole", 1: (0, 0, 1, 0.2)})
    assert foreign_share(whole.palette.rgb[whole.samples[0].states]) > 0.1 and len(set(whole.samples[1].states)) == 1
    assert np.allclose(
        painter.crop_samples(whole, {0: "auto"}).samples[0].crop.corners, artist.samples[0].crop.corners, atol=0.01
    )


def test_a_profile_holds_nothing_that_was_cropped_off(write, tmp_path):
    page = ImageOps.expand(seascape(), (0, 0, 120, 0), "red")
    artist = painter.crop_samples(painter.learn(write("a.png", page)), {0: (0, 0, 0.7, 1)})
    with painter.save_artist(artist, tmp_path / "a.artist").open("rb") as file:
        (sample,) = PROFILE.unpack(file, "a").samples
    features = sample.features
    assert not len(sample.crop.uncropped) and features.picture[..., 0].size < 1.01 * 640 * 480
    assert max(pixels[..., 0].max() for pixels in (features.picture, features.thumbnail, features.colors)) < 130


def test_two_pictures_that_differ_only_outside_their_crops_each_widen_to_their_own(write, tmp_path):
    for color in ("red", "lime"):
        page = Image.new("RGB", (320, 160), color)
        page.paste("navy", (0, 0, 240, 160))
        cropped = painter.crop_samples(painter.learn(write(f"{color}.png", page)), {0: (0, 0, 0.5, 1)})
        saved = painter.load_artist(painter.save_artist(cropped, tmp_path / f"{color}.artist"))
        edge = painter.crop_samples(saved, {0: "whole"}).samples[0].features.picture[:, -9:]
        assert np.abs(edge.astype(int) - page.getpixel((319, 0))).max() < 12


def test_another_user_can_narrow_a_crop_but_not_widen_it(artist, tmp_path, monkeypatch):
    path = painter.save_artist(artist, tmp_path / "a.artist")
    monkeypatch.setenv("PAINTER_HOME", str(tmp_path / "elsewhere"))
    received = painter.load_artist(path)
    sky = painter.crop_samples(received, {0: (0.2, 0.15, 0.8, 0.25)}).samples[0].features.picture
    assert np.abs(sky.astype(int) - (60, 150, 220)).max() < 12
    with pytest.raises(painter.PainterError, match="holds only the cropped part of a"):
        painter.crop_samples(received, {0: "whole"})


@pytest.mark.parametrize("lend", [False, True])
def test_a_crop_keeps_the_choice_to_lend(artist, lend):
    chosen = painter.with_forms(artist, [0], lend)
    cropped = painter.crop_samples(chosen, {0: (0.2, 0.2, 0.8, 0.8)})
    assert cropped.reasons_not_to_lend[0] == ("" if lend else "you chose so")


def test_the_word_no_is_not_taken_for_a_choice_to_lend(artist):
    with pytest.raises(painter.PainterError, match="True, False or None"):
        painter.with_forms(artist, [0], "no")


def test_the_commands_show_and_move_a_crop(write, tmp_path, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        return ended.value.code, *capsys.readouterr()

    write("in/a.png", framed(seascape()))
    write("in/b.png", seascape(1))
    assert "Cropped to the work: a." in run("learn", tmp_path / "in", "-o", tmp_path / "a.artist")[2]
    assert run("crop", tmp_path / "a.artist", "b", "--to", "0,0.5,1,1", "-o", tmp_path / "b.artist")[0] == 0
    assert json.loads(run("samples", tmp_path / "b.artist", "--json")[1])[1]["crop"] == [
        [0, 0.5],
        [1, 0.5],
        [1, 1],
        [0, 1],
    ]
    status, _, complaint = run("crop", tmp_path / "a.artist", "b", "--to", "10,10,200,100", "-o", tmp_path / "c.artist")
    assert status == 2 and "from 0 to 1" in complaint


def test_a_sequence_has_no_crop(write):
    with pytest.raises(painter.PainterError, match="cannot be cropped"):
        painter.crop_samples(painter.learn(write("a.txt", "red blue red")), {0: "whole"})


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.floats(-0.2, 1.2) | st.just(float("nan")), max_size=9))
def test_any_numbers_give_a_sound_crop_or_a_clear_error(numbers):
    try:
        corners = parsed_corners(",".join(map(str, numbers)))
    except painter.PainterError as error:
        assert "a crop is" in str(error)
    else:
        assert is_croppable(corners) and cv2.isContourConvex(corners.astype(np.float32))
