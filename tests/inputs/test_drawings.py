import base64
import gzip
import threading
from pathlib import Path

import pytest

from painter.api.artists.learning import learn
from painter.base import limits
from painter.base.errors import Canceled, PainterError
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


def test_every_filter_is_drawn(colors_of):
    to_blue = '<feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 1  0 0 0 1 0"/>'
    definition = f'<filter id="f"><feMorphology radius="1"/>{to_blue}</filter>'
    assert colors_of(definition + box(0, 'fill="red" filter="url(#f)"') * 20) == [BLUE] * 20


@pytest.mark.parametrize(
    ("style", "color"),
    [
        ("fill:#33AA77;fill:color(display-p3 1 0 0)", "#33aa77"),
        ("fill:lime;fill:nonesuch(3);opacity:1;opacity:half", LIME),
        ("fill:nonesuch", BLUE),
        ("fill:oklch(62.8% 0.2577 29.23)", RED),
        ("fill:light-dark(lime, black)", LIME),
        ("fill:lime;fill:color-mix(in srgb, red, blue)", LIME),
        ("fill:color(display-p3 0.784 0.392 0.196)", "#d75d1f"),
        ("fill:lab(54.29 80.81 69.89)", RED),
        ("fill:#ff0000 icc-color(Press, 0, 1, 1, 0)", RED),
    ],
)
def test_a_color_that_cannot_be_used_gives_way_to_an_earlier_one(colors_of, style, color):
    assert colors_of(box(0, f'fill="blue" style="{style}"')) == [color]


def test_rules_for_a_screen_hold(colors_of):
    assert colors_of("<style>@media screen{rect{fill:red}} @media print{rect{fill:blue}}</style>" + box(0)) == [RED]


@pytest.mark.parametrize(
    ("placing", "expected"),
    [
        ('<rect {} style="transform:translate(40px,50%)"/>', (50, 60, 70, 70)),
        ('<rect {} transform="scale(3)" style="transform:translateX(3em) scaleY(2)"/>', (58, 20, 78, 40)),
        ('<rect {} style="transform:rotate(.25turn);transform-origin:center"/>', (80, 10, 90, 30)),
        ('<g style="rotate:90deg;transform-origin:50% 50%;transform-box:fill-box"><rect {}/></g>', (15, 5, 25, 25)),
        ('<rect {} style="transform:skewX(45deg) translate3d(1px,0,5px)"/>', (21, 10, 51, 20)),
        ('<rect {} style="transform:matrix(2,0,0,1,5,5) rotateY(60deg)"/>', (15, 15, 35, 25)),
        ('<rect {} style="translate:10px;scale:2"/>', (30, 20, 70, 40)),
        ('<defs><rect id="a" {}/></defs><use href="#a" x="60%" y="0.5in"/>', (70, 58, 90, 68)),
    ],
)
def test_shapes_lie_where_a_browser_puts_them(write, placing, expected):
    body = placing.format('x="10" y="10" width="20" height="10"')
    rows, columns = read_picture(write("a.svg", f"{OPENING}{body}</svg>"), 10_000).opaque.nonzero()
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == pytest.approx(expected, abs=1)


def test_every_shape_counts_however_deep_or_fine(colors_of):
    colors = [f"#{number:02x}4080" for number in range(40)]
    speck = '<rect x="51" y="51" width="1" height="1" fill="red"/>'
    assert colors_of(speck + "".join(box(2, f'fill="{color}"') for color in colors)) == [RED, *colors]


def test_a_translucent_shape_has_its_color_over_what_lay_beneath(colors_of):
    veil = box(0, 'fill="red" opacity=".6"')
    colors = colors_of(
        box(0, 'fill="blue"')
        + '<circle cx="90" cy="5" r="3"/>'
        + '<circle cx="-9" r="3"/>' * 150
        + veil
        + box(0, 'fill="lime"')
    )
    assert colors[-2:] == ["#990066", LIME]


@pytest.mark.parametrize("in_pattern", [False, True])
def test_a_drawing_that_only_wraps_a_picture_is_that_picture(write, mottled, in_pattern):
    path = write("a.png", mottled(size=(200, 200)))
    body = (
        f'<image width="100" height="100" href="data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}"/>'
    )
    if in_pattern:
        body = f'<pattern id="p" width="1" height="1">{body}</pattern><rect width="100" height="100" fill="url(#p)"/>'
    wrapped, plain = learn(write("a.svg", f"{OPENING}{body}</svg>")), learn(path)
    assert wrapped.inferred and len(wrapped.samples[0].states) == pytest.approx(len(plain.samples[0].states), rel=0.1)


def test_a_compressed_drawing_is_read(write):
    packed = gzip.compress((OPENING + box(0, 'fill="red"') + "</svg>").encode())
    assert list(map(to_hex, read_picture(write("a.svgz", packed)).order)) == [RED]


ENDLESS = '<filter id="f"><feMorphology radius="40"/></filter>' + box(0, 'filter="url(#f)"') * 500


def test_a_slow_drawing_can_be_canceled(write):
    reports = []

    def cancel_while_drawing(fraction, doing):
        reports.append(doing)
        if reports.count("Reading samples") > 1:
            raise Canceled

    with pytest.raises(Canceled):
        learn(write("a.svg", f"{OPENING}{ENDLESS}</svg>"), progress=cancel_while_drawing)
    assert not any(thread.name.startswith("painter-svg") for thread in threading.enumerate())


def test_an_endless_drawing_is_refused_at_the_limit(write, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", 0.2)
    with pytest.raises(PainterError, match=r"a\.svg: drawing it takes more than the limit"):
        learn(write("a.svg", f"{OPENING}{ENDLESS}</svg>"))


def test_a_drawing_loads_no_other_file(write, stripes, colors_of):
    other, sheet = write("other.png", stripes((0, 255, 0))), write("other.css", "rect{fill:lime}")
    images = "".join(f'<image href="{link}" width="100" height="100"/>' for link in (other, other.name, other.as_uri()))
    assert colors_of(f'<style>@import "{sheet}";</style>' + box(0, 'fill="red"') + images) == [RED]
    embedded = base64.b64encode(other.read_bytes()).decode()
    assert (
        colors_of(f'<image href="data:image/png;base64,{embedded}" width="30" height="20"/>' + box(2) + box(3))[0]
        == LIME
    )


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


@pytest.mark.parametrize(
    ("style", "color"),
    [
        ("background-color:light-dark(#fff8e7, var(--dark, #121212))", "#fff8e7"),
        ("background-color:hsl(40deg 60% 90%)", "#f5ebd6"),
        ("background:#fff8e7 none no-repeat", "#fff8e7"),
        ("background:red;background-color:oklch(70% 0.15 30)", "#ed7665"),
        ("background:transparent", RED),
        ("background:linear-gradient(gold, navy)", RED),
    ],
)
def test_a_background_has_the_color_that_a_browser_gives_it(write, style, color):
    path = write("a.svg", OPENING.replace("viewBox", f'style="{style}" viewBox') + box(0, 'fill="red"') + "</svg>")
    assert to_hex(read_picture(path, 20_000).order[0]) == color


def test_a_mixed_color_is_never_taken_for_black(colors_of):
    with pytest.raises(PainterError, match="write it as a hex code"):
        colors_of(box(0, 'fill="color-mix(in srgb, red, blue)"'))


def test_a_blurred_shape_has_the_color_of_its_middle(colors_of):
    blur = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
    (color,) = colors_of(blur + '<rect x="10" y="10" width="80" height="80" fill="red" filter="url(#f)"/>')
    assert [*bytes.fromhex(color[1:])] == pytest.approx([255, 0, 0], abs=3)


def test_a_gradient_may_take_its_stops_from_another(colors_of):
    stops = '<linearGradient id="a"><stop stop-color="lime"/></linearGradient><linearGradient id="b" href="#a"/>'
    assert colors_of(stops + box(0, 'fill="url(#b)"')) == [LIME]


@pytest.mark.parametrize("clear", ['opacity="0"', 'fill-opacity="0.0"', 'style="fill-opacity:0%"'])
def test_a_clear_shape_does_not_repeat_the_color_beneath_it(colors_of, clear):
    assert colors_of(box(0, 'fill="red"') + box(0, f'fill="blue" {clear}')) == [RED]


def test_a_switch_draws_its_first_fitting_choice(colors_of):
    choices = box(0, 'fill="lime" systemLanguage="fr"') + box(1, 'fill="red"') + box(2, 'fill="blue"')
    assert colors_of(f"<switch>{choices}</switch>") == [RED]


def test_a_drawing_inside_a_drawing_is_drawn(colors_of):
    inner = base64.b64encode(f'{OPENING}<rect width="100" height="100" fill="lime"/></svg>'.encode()).decode()
    image = f'<image href="data:image/svg+xml;base64,{inner}" width="20" height="20"/>'
    assert colors_of(image + box(2, 'fill="red"')) == [LIME, RED]


def test_a_drawing_with_no_view_box_has_the_shape_of_its_sides(write):
    path = write("a.svg", '<svg width="2in" height="96"><rect width="100%" height="100%" fill="red"/></svg>')
    assert read_picture(path, 20_000).pixels.shape == (100, 200, 3)
