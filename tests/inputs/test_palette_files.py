import pytest
from PIL import Image, ImageDraw

from painter.base.errors import PainterError
from painter.model.recipe import Recipe
from painter.readers.palettes import read_palette

CLEAN = "GIMP Palette\nName: Été\nColumns: 2\n# warm first\n255 128   0\tOrange 2\n  0  16  32\n255 128 0 Again\n"


@pytest.mark.parametrize(
    "content", [CLEAN, CLEAN.replace("\n", " \r\n\r\n").encode("utf-8-sig"), CLEAN.replace(" 128 ", "\t128\t")]
)
def test_a_palette_gives_its_different_colors_in_order(write, content):
    assert read_palette(write("a.gpl", content)) == ("#ff8000", "#001020")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("255 0 0\n", "a.gpl: line 1: .* a palette is a .gpl file, a .hex file"),
        ("GIMP Palette\nName: None\n", "holds no colors"),
        ("GIMP Palette\n1 2 3\n256 0 0 Hot\n", "line 3: '256 0 0 Hot' is not red, green and blue"),
        ("GIMP Palette\n0.5 0.5 0.5\n", "line 2"),
        ("GIMP Palette\n" + "".join(f"{n % 256} {n // 256} 0\n" for n in range(4097)), "limit of 4,096"),
        (b"ASEF\0\1\0\0\0\0\0\5\0\1\0\0\0\x18\0\2\0c\0\0RGB =\xc0\xc0\xc1", "a palette is a .gpl file"),
    ],
)
def test_bad_palettes_are_refused_with_the_cause(write, content, message):
    with pytest.raises(PainterError, match=message):
        read_palette(write("a.gpl", content))


THREE = ("#102040", "#cc5533", "#ffffff")


@pytest.mark.parametrize(
    "content",
    [
        "GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 Clear\n16 32 64 255\n204 85 51 255 Rust\n255 255 255 255\n",
        "GIMP Palette\n#102040 is first\n16 32 64 0\n204 85 51 0 percent\n255 255 255 #FFFFFF\n",
        "102040\r\nCC5533\r\nffffff",
        "# Dusk\n#102040\n#c53\n\n#FFF\n",
        "102040-cc5533-ffffff\n",
        "#102040, #cc5533, #ffffff",
    ],
)
def test_lists_of_colors_in_every_form_agree(write, content):
    assert read_palette(write("a.hex", content)) == THREE


@pytest.mark.parametrize("typed", ["102040-cc5533-FFFFFF", "#102040-#cc5533-#ffffff", "102040 - cc5533 ffffff"])
def test_codes_may_be_typed_with_dashes(typed):
    assert Recipe(palette=typed).palette == THREE


def test_a_picture_of_swatches_gives_them_without_its_page_or_labels(write, stripes):
    strip = stripes((16, 32, 64), (204, 85, 51), (255, 255, 255), size=(3, 1))
    assert read_palette(write("a.png", strip)) == THREE
    lossy = read_palette(write("a.jpg", strip.resize((500, 300), Image.Resampling.NEAREST), quality=80))
    assert [[*bytes.fromhex(code[1:])] for code in lossy] == [
        pytest.approx([*bytes.fromhex(c[1:])], abs=3) for c in THREE
    ]
    card = Image.new("RGB", (1600, 800), "#eeeeee")
    for place, color in enumerate(THREE):
        ImageDraw.Draw(card).ellipse((100 + 500 * place, 100, 500 + 500 * place, 500), color)
        ImageDraw.Draw(card).text((150 + 500 * place, 600), color, "black", font_size=50)
    assert read_palette(write("b.png", card.reduce(2))) == THREE


def test_a_photo_is_no_palette(write, mottled):
    with pytest.raises(PainterError, match="no swatches"):
        read_palette(write("a.png", mottled()))


def test_a_large_palette_reaches_the_recipe_whole(write):
    path = write("a.gpl", "GIMP Palette\n" + "".join(f"{n % 256} {n // 256} 0\n" for n in range(431)))
    assert len(Recipe(palette=read_palette(path)).palette) == 431
