"""What is learned from pictures decides the layout, the medium and the brushwork. Names play no part."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import painter
from painter.base.arrays import box
from painter.brush.style import hand_of, style_of
from painter.color.oklab import to_lab
from painter.compose.brushing import Area, painted
from painter.compose.sources import source_for
from painter.markov.walks import Walks
from painter.model.palette import Palette
from painter.model.scene import Outline, Scene, Thing, new_shapes
from painter.model.strokes import Regions
from painter.readers.source import Picture
from painter.render.replay import render, topmost
from painter.target.plain import plain


def chosen(artist):
    """When no sample lends its forms."""
    artist = painter.with_forms(artist, range(len(artist.samples)), False)
    sources = [source_for(artist, painter.Recipe(seed=seed)) for seed in range(6)]
    return {each.name for each in sources}, {each.style(each.recipe).medium_for(each.recipe) for each in sources}


@pytest.mark.parametrize(
    ("name", "layouts", "medium"),
    [
        ("iver-kvadrat", {"blocks"}, "oil"),
        ("zefa-orbita", {"shapes"}, "ink"),
        ("tomo-harukaze", {"peaks", "water", "hills"}, "ink"),
        ("mira-solen", {"hills", "water", "garden", "peaks", "woods"}, "oil"),
        ("wren-aldermere", {"hills", "water", "garden", "peaks", "woods"}, "watercolor"),
        ("odile-brume", {"bouquet", "garden", "hills", "water", "woods"}, "pastel"),
    ],
)
def test_auto_suits_the_samples(name, layouts, medium):
    found, media = chosen(replace(painter.load_artist(name), name="anyone"))
    assert found <= layouts and len(found) >= min(len(layouts), 2)
    assert media == {medium}


@pytest.mark.parametrize(("name", "layout"), [("mondrian", "blocks"), ("kandinsky", "shapes"), ("hiroshige", "peaks")])
def test_auto_suits_real_painters(shared, name, layout):
    assert layout in chosen(painter.learn(*sorted((shared / "paintings" / name).glob("*.jpg"))[1:8:2]))[0]


def marked(across, down):
    """A field of colored marks of this size."""
    marks = np.random.default_rng(0).normal((110, 130, 150), 32, (480 // down, 640 // across, 3))
    return Picture("marks", marks.repeat(down, 0).repeat(across, 1).clip(0, 255).astype(np.uint8))


def test_dabs_give_dabs_and_streaks_give_streaks(full_size):
    def slenderness(picture):
        strokes = painter.paint(painter.learn(picture), seed=1, layout="hills", style=0).strokes
        return np.median(np.linalg.norm(strokes.points[:, -1] - strokes.points[:, 0], axis=1) / strokes.width)

    assert slenderness(marked(40, 4)) > 3 * slenderness(marked(4, 4))


def test_a_traced_picture_opens_on_its_largest_mass_and_closes_on_an_accent():
    pixels = np.full((480, 640, 3), (40, 70, 160), np.uint8)
    pixels[330:] = (60, 130, 60)
    pixels[200:207, 300:340] = (255, 220, 0)
    artist = painter.learn(Picture("field", pixels))
    states = artist.samples[0].states
    assert artist.palette.rgb[states[[0, -1]]].tolist() == [[40, 70, 160], [255, 220, 0]]
    assert (np.diff(artist.samples[0].features.trace.width) <= 0).all()


def test_the_canvas_has_the_artists_usual_shape():
    tall = Picture("tall", np.ascontiguousarray(marked(4, 4).pixels.swapaxes(0, 1)))
    assert painter.paint(painter.learn(tall), strokes=1, style=0).aspect == 3 / 4


def test_colors_with_no_plane_of_their_own_leave_no_pinpricks(shared, full_size):
    artist = painter.learn(*sorted((shared / "paintings" / "mondrian").glob("*.jpg"))[::2])
    specks = 0
    for seed in range(398, 402):
        gray = painter.paint(artist, seed=seed, medium="flat").image((600, 600)).mean(2)
        around = np.array(
            [np.roll(gray, shift, (0, 1)) for shift in ((3, 3), (3, -3), (-3, 3), (-3, -3), (0, 3), (3, 0))]
        )
        specks += ((np.abs(gray - around) > 25).all(0) & (np.ptp(around, axis=0) < 8))[4:-4, 4:-4].sum()
    assert specks < 2


def measured(artist):
    return hand_of(artist, np.ones(len(artist.samples)))


def spans(strokes):
    return np.linalg.norm(strokes.points[:, -1] - strokes.points[:, 0], axis=1)


@pytest.fixture(scope="module")
def engraver():
    """Patches of parallel lines on cream paper."""
    rng, pixels = np.random.default_rng(0), np.full((600, 800, 3), (232, 224, 208), np.uint8)
    for left, top in np.ndindex(8, 6):
        slant = int(rng.integers(-30, 30))
        for row in range(100 * top, 100 * top + 90, int(rng.integers(6, 12))):
            cv2.line(pixels, (100 * left, row), (100 * left + 90, row + slant), (40, 38, 35), 1, cv2.LINE_AA)
    return painter.learn(Picture("lines", pixels))


@pytest.fixture(scope="module")
def pointillist():
    rng, pixels = np.random.default_rng(0), np.full((600, 800, 3), 200, np.uint8)
    for place, color in zip(rng.integers((800, 600), size=(60000, 2)), rng.integers(60, 255, (60000, 3)), strict=True):
        cv2.circle(pixels, place.tolist(), 2, color.tolist(), -1)
    return painter.learn(Picture("dots", pixels))


def test_an_engravers_tone_comes_from_lines_on_bare_paper(engraver, full_size):
    ramp = np.linspace(20, 250, 400).astype(np.uint8)[None, :, None].repeat(300, 0).repeat(3, 2)
    painting = painter.paint(engraver, seed=1, photo=Picture("ramp", ramp), medium="flat")
    paper = painting.image((1200, 900)).mean(2) > 205
    dark, middle, light = (part.mean() for part in np.split(paper, 3, axis=1))
    assert 0.03 < dark < middle - 0.1 < light - 0.2
    assert np.quantile(painting.strokes.width, 0.99) < 0.01


def test_a_pointillist_paints_a_photo_in_dots_that_each_show(pointillist, photo, full_size):
    painting = painter.paint(pointillist, seed=1, photo=photo)
    assert (spans(painting.strokes) < painting.strokes.width).mean() > 0.8  # the rest are the underpainting
    assert len(np.unique(topmost(painting, (800, 600)))) > 0.8 * len(painting.strokes)


@pytest.mark.parametrize("artist", ["engraver", "pointillist"])
@pytest.mark.parametrize("strokes", [2, 3, 60, 900])
def test_any_number_of_lines_or_dots_can_be_laid(artist, strokes, request):
    plain = Picture("plain", np.full((30, 200, 3), 128, np.uint8))
    assert (
        len(painter.paint(request.getfixturevalue(artist), seed=1, photo=plain, strokes=strokes, style=0).strokes)
        == strokes
    )


@pytest.mark.parametrize(
    ("name", "hatched", "medium"), [("dore", True, "ink"), ("signac", False, "oil"), ("sargent", False, "watercolor")]
)
def test_a_soft_or_small_scan_keeps_its_hand(shared, name, hatched, medium):
    scans = [
        cv2.imread(str(path))[..., ::-1].copy() for path in sorted((shared / "paintings" / name).glob("*.jpg"))[::8]
    ]
    changes = (
        lambda pixels: pixels,
        lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 1.2),
        lambda pixels: cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    )
    artists = [painter.learn(*(Picture(str(n), change(scan)) for n, scan in enumerate(scans))) for change in changes]
    styles = [style_of(measured(artist), painter.Recipe()) for artist in artists]
    assert {(style.hatched, style.medium) for style in styles} == {(hatched, medium)}
    assert [style.radius for style in styles] == pytest.approx([styles[0].radius] * 3, rel=0.15)


def test_a_hand_from_the_first_release_gets_marks_of_about_the_measured_size(landscapes):
    hand = measured(landscapes)
    old = replace(hand, mark_width=0.0, mark_length=0.0, purity=0.0, linework=0.0, paper=0.0)
    new, estimated = (style_of(each, painter.Recipe()) for each in (hand, old))
    assert (estimated.hatched, estimated.medium) == (new.hatched, new.medium)
    assert (estimated.radius, estimated.length) == pytest.approx((new.radius, new.length), rel=0.5)


def test_the_lay_in_leaves_no_flecks_and_the_closing_color_is_at_the_focus(landscapes, full_size):
    painting, *others = (painter.paint(landscapes, seed=seed, layout="hills", style=0) for seed in (2, 1, 0))
    top = topmost(painting, (400, 300))
    assert painting.strokes.width[0] >= 1 and (top == 0).mean() < 0.001
    assert (top == len(painting.strokes) - 1).any()
    gaps = [np.linalg.norm(each.strokes.points[-1, 2] - each.scene.focus) for each in (painting, *others)]
    assert np.median(gaps) < 0.25  # one closing color may suit nothing near the focus


@pytest.mark.parametrize("photo_colors", [0, 0.25])
def test_a_calm_face_has_no_flecks_of_other_colors(landscapes, photo, photo_colors, full_size):
    painting = painter.paint(landscapes, seed=1, photo=photo, photo_colors=photo_colors, style=0)
    cheek = to_lab(painting.in_medium("flat").image((1200, 900)))[420:570, 630:870]
    assert (np.linalg.norm(cheek - np.median(cheek, axis=(0, 1)), axis=2) > 0.12).mean() < 0.001


def test_consecutive_strokes_lie_near_each_other(landscapes, full_size):
    middles = painter.paint(landscapes, seed=1, layout="hills").strokes.points[:, 2]
    assert np.median(np.linalg.norm(np.diff(middles, axis=0), axis=1)) < 0.08


def test_a_flat_hands_strokes_are_all_of_a_real_size_and_in_places_of_their_own(full_size):
    strokes = painter.paint(painter.load_artist("iver-kvadrat"), seed=1, layout="blocks").strokes
    assert (spans(strokes) + strokes.width).min() > 0.006
    assert np.unique(strokes.points[:, 2].round(3), axis=0, return_counts=True)[1].max() < 0.01 * len(strokes)


def test_hundreds_of_small_flat_shapes_each_keep_their_exact_color(landscapes, full_size):
    rng = np.random.default_rng(0)
    rgb = np.array([(250, 245, 230), (200, 30, 40), (20, 60, 160), (250, 200, 20), (20, 140, 60)], np.uint8)
    lab, colors = to_lab(rgb), rng.integers(4, size=400)  # the last color is drawn, but has no place
    squares = [box(x / 20, y / 20, (x + 1) / 20, (y + 1) / 20) for y, x in np.ndindex(20, 20)]
    shapes = new_shapes(400, start=lab[colors], end=lab[colors])
    scene = Scene(1.0, 0, (Thing("tiles-1", "tiles", 1.0, (0, 0, 0), 0, Outline.of(squares), shapes),), crisp=1.0)
    states = np.append(rng.choice(5, 900, p=(0.7, 0.08, 0.07, 0.05, 0.1)), range(4))
    chain = painter.Chain.from_matrix(np.full((5, 5), 0.2), "abcde")
    canvas = painter.paint(
        painter.new_chain(chain.matrix, list("abcde")), layout="blocks", aspect=1, strokes=1, medium="flat"
    )
    nothing = {
        "strokes": canvas.strokes[:0],
        "state": states[:0],
        "walk": states[:0],
        "regions": Regions.none(),
        "scene": None,
        "thing": None,
    }
    canvas = replace(canvas, palette=Palette(canvas.chain.names, rgb), usual_flows=None, **nothing)
    style, picture = style_of(measured(landscapes), painter.Recipe()).for_scene(scene), plain(scene)
    image = render(painted(canvas, scene, picture, Area.whole(picture), style, Walks(states, 0 * states)), (400, 400))
    inner = image.reshape(20, 20, 20, 20, 3)[:, 2:-2, :, 2:-2].astype(int)
    assert np.abs(inner - rgb[colors].reshape(20, 1, 20, 1, 3)).max() <= 2


def test_fine_dots_are_no_print_and_strong_long_lines_are(pointillist):
    rng, pixels = np.random.default_rng(0), np.full((600, 800, 3), (235, 205, 160), np.uint8)
    for middle, color in zip(rng.integers((800, 600), size=(90, 2)), rng.integers(120, 240, (90, 3)), strict=True):
        cv2.circle(pixels, middle.tolist(), 70, color.tolist(), -1)
        for radius in range(70, 10, -12):
            cv2.circle(pixels, middle.tolist(), radius, (50, 30, 20), 4, cv2.LINE_AA)
    dots, lines = (
        style_of(measured(each), painter.Recipe()) for each in (pointillist, painter.learn(Picture("", pixels)))
    )
    assert dots.dotted == 1 and not dots.is_print and lines.is_print


@pytest.mark.parametrize("name", ["munch", "renoir", "vermeer"])
def test_restyling_may_use_a_figures_clothes_but_a_collage_may_not(shared, name):
    artist = painter.learn(*sorted((shared / "paintings" / name).glob("*.jpg"))[:3:2])
    for features in (sample.features for sample in artist.samples):
        assert (features.faceless | ~features.usable).all() and not features.faceless.all()
    assert sum(each.features.faceless.mean() - each.features.usable.mean() for each in artist.samples) > 0.1
