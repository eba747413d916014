"""Small pictures that guard the look of each layout, from learning to pixels."""

from functools import cache

import pytest

import painter

ARTISTS = {"own": "ines-duna", "peaks": "tomo-harukaze", "garden": "odile-brume", "bouquet": "odile-brume"}
ARTISTS |= {"water": "wren-aldermere", "blocks": "iver-kvadrat", "shapes": "zefa-orbita"}
ARTISTS |= dict.fromkeys(("currents", "ribbons", "weave", "strip"), "ada-strip")
loaded = cache(painter.load_artist)


@pytest.mark.parametrize(
    ("layout", "artist"),
    [*((name, ARTISTS.get(name, "mira-solen")) for name in painter.LAYOUTS), ("own", "ilka-papir")],
)
def test_each_layout_keeps_its_look(layout, artist, assert_looks_like, request):
    if layout == "hills":  # one guards the finest marks
        request.getfixturevalue("full_size")
    painting = painter.paint(loaded(artist), seed=3, layout=layout, aspect=4 / 3)
    assert_looks_like(painting.image((160, 120)), f"{layout}-{artist}")
