"""What is learned from pictures decides the layout, the medium and the brushwork. Names play no part."""

from dataclasses import replace

import numpy as np
import pytest

import painter
from painter.readers.source import Picture


def chosen(artist):
    """When no sample lends its forms."""
    artist = painter.with_forms(artist, range(len(artist.samples)), False)
    paintings = [painter.paint(artist, seed=seed, strokes=1) for seed in range(6)]
    return {painting.layout for painting in paintings}, {painting.medium for painting in paintings}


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


def test_dabs_give_dabs_and_streaks_give_streaks():
    def slenderness(picture):
        strokes = painter.paint(painter.learn(picture), seed=1, layout="hills").strokes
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
    assert painter.paint(painter.learn(tall), strokes=1).aspect == 3 / 4


def test_colors_with_no_plane_of_their_own_leave_no_pinpricks(shared):
    artist = painter.learn(*sorted((shared / "paintings" / "mondrian").glob("*.jpg"))[::2])
    specks = 0
    for seed in range(398, 406):
        gray = painter.paint(artist, seed=seed, medium="flat").image((600, 600)).mean(2)
        around = np.array(
            [np.roll(gray, shift, (0, 1)) for shift in ((3, 3), (3, -3), (-3, 3), (-3, -3), (0, 3), (3, 0))]
        )
        specks += ((np.abs(gray - around) > 25).all(0) & (np.ptp(around, axis=0) < 8))[4:-4, 4:-4].sum()
    assert specks < 4
