import pytest

from painter.base.errors import PainterError
from painter.readers.text.palettes import read_palette

CLEAN = "GIMP Palette\nName: Été\nColumns: 2\n# warm first\n255 128   0\tOrange 2\n  0  16  32\n255 128 0 Again\n"


@pytest.mark.parametrize(
    "content", [CLEAN, CLEAN.replace("\n", " \r\n\r\n").encode("utf-8-sig"), CLEAN.replace(" 128 ", "\t128\t")]
)
def test_a_palette_gives_its_different_colors_in_order(write, content):
    assert read_palette(write("a.gpl", content)) == ("#ff8000", "#001020")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("255 0 0\n", "a.gpl: it is not a GIMP palette"),
        ("GIMP Palette\nName: None\n", "holds no colors"),
        ("GIMP Palette\n1 2 3\n256 0 0 Hot\n", "line 3: '256 0 0 Hot' is not red, green and blue"),
        ("GIMP Palette\n0.5 0.5 0.5\n", "line 2"),
        ("GIMP Palette\n" + "".join(f"{n % 256} {n // 256} 0\n" for n in range(257)), "limit of 256"),
    ],
)
def test_bad_palettes_are_refused_with_the_cause(write, content, message):
    with pytest.raises(PainterError, match=message):
        read_palette(write("a.gpl", content))
