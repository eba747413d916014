import base64
from pathlib import Path

import pytest

from painter.api.learning import learn
from painter.base import limits
from painter.base.errors import PainterError
from painter.color.oklab import to_hex
from painter.readers.pictures.decoding import read_picture

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">'
RED, BLUE, LIME = "#ff0000", "#0000ff", "#00ff00"


def box(place, extra=""):
    return f'<rect x="{20 * place + 2}" y="10" width="14" height="80" {extra}/>'


@pytest.fixture
def colors_of(write):
    return lambda body: [to_hex(rgb) for rgb in read_picture(write("a.svg", f"{OPENING}{body}</svg>"), 20_000).order]


@pytest.mark.parametrize(
    ("body", "colors"),
    [
        (box(2, 'fill="red"') + box(0, 'fill="blue" stroke="lime"') + box(1), [RED, BLUE, LIME, "#000000"]),
        (
            "<style>rect{fill:red} g>.a{fill:blue} #b{fill:lime!important}</style>"
            + box(0, 'fill="gold"')
            + f"""<g>{box(1, 'class="a"')}</g>"""
            + box(2, 'id="b" style="fill:gold"'),
            [RED, BLUE, LIME],
        ),
        (box(0, 'fill="hsl(120 100% 50%)"') + box(1, 'style="fill:hsla(240,100%,50%,.6)"'), [LIME, "#6666ff"]),
        (
            "<style>svg{--ink:blue;color:red}</style>"
            + box(0, 'style="fill:var(--ink)"')
            + box(1, 'fill="currentColor"'),
            [BLUE, RED],
        ),
        (
            f"""<defs>{box(0, 'id="a"')}</defs><use href="#a" fill="red"/>"""
            '<use xlink:href="#a" x="10" transform="translate(20)" fill="blue"/><use id="c" href="#c"/>',
            [RED, BLUE],
        ),
        (
            f'<clipPath id="c">{box(0)}</clipPath><g clip-path="url(#c)" fill="red">{box(0)}{box(1)}</g>'
            + box(9, 'fill="lime"')
            + box(2, 'display="none"')
            + box(3, 'opacity="0"')
            + box(4, 'fill="none"'),
            [RED],
        ),
        (box(0, 'fill="red"') + box(0, 'fill="lime"') + box(0, 'fill="blue"'), [RED, LIME, BLUE]),
        (
            '<linearGradient id="g" x2="0" y2="1"><stop offset=".5" stop-color="blue"/>'
            '<stop offset=".5" stop-color="red"/></linearGradient>' + box(0, "fill=\"url('#g')\""),
            [BLUE, RED],
        ),
    ],
    ids=["order", "css", "hsl", "variables", "use", "unseen", "covered", "gradient"],
)
def test_marks_have_the_colors_that_show_in_document_order(colors_of, body, colors):
    assert colors_of(body) == colors


def test_text_is_drawn_in_some_font(colors_of):
    words = '<text y="60" font-size="40" font-family="Nonesuch" fill="red">H<tspan fill="blue">H</tspan></text>'
    if not any(path.is_file() for path in Path("/usr/share/fonts").rglob("DejaVuSans.ttf")):
        pytest.skip("no known font is installed")
    assert colors_of(box(4, 'fill="lime"') + words) == [LIME, RED, BLUE]


def test_filters_are_drawn_only_up_to_the_limit(colors_of, monkeypatch):
    monkeypatch.setattr(limits, "SVG_FILTER_STEPS", 2)
    to_blue = '<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 1  0 0 0 1 0"/>'
    filters = f'<filter id="quick">{to_blue}</filter><filter id="slow"><feMorphology radius="1"/>{to_blue}</filter>'
    boxes = (box(place, f'fill="red" filter="url(#{name})"') for place, name in enumerate(["slow"] + ["quick"] * 3))
    assert colors_of(filters + "".join(boxes)) == [RED, BLUE, BLUE, RED]


def test_a_drawing_loads_no_other_file(write, stripes, colors_of):
    other, sheet = write("other.png", stripes((0, 255, 0))), write("other.css", "rect{fill:lime}")
    images = "".join(f'<image href="{link}" width="100" height="100"/>' for link in (other, other.name, other.as_uri()))
    assert colors_of(f'<style>@import "{sheet}";</style>' + box(0, 'fill="red"') + images) == [RED]
    embedded = base64.b64encode(other.read_bytes()).decode()
    assert colors_of(f'<image href="data:image/png;base64,{embedded}" width="96" height="64"/>') == [LIME]


def test_the_order_of_a_drawing_is_recorded_not_inferred(write):
    artist = learn(
        write("a.svg", OPENING + box(1, 'fill="red"') + box(0, 'fill="blue"') + box(2, 'fill="red"') + "</svg>")
    )
    assert not artist.inferred
    assert [to_hex(artist.palette.rgb[state]) for state in artist.samples[0].states] == [RED, BLUE, RED]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<g>" * 5000 + box(0) + "</g>" * 5000, "nested past the limit"),
        ("".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(12)), "100,000 elements"),
        ("<rect", "cut off or damaged"),
        ("", "no visible shapes"),
    ],
    ids=["deep", "multiplying", "cut", "empty"],
)
def test_bad_drawings_are_refused_with_the_cause(colors_of, body, message):
    with pytest.raises(PainterError, match=f"a.svg: .*{message}"):
        colors_of(body)


def test_the_flag_of_brazil_has_its_four_colors_in_order(shared):
    order = read_picture(shared / "svg" / "use-transforms-flag-brazil.svg", 100_000).order
    assert list(dict.fromkeys(map(to_hex, order))) == ["#009b3a", "#fedf00", "#002776", "#ffffff"]
