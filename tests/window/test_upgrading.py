"""The library, favorites and restored state that release 0.1.0 wrote. Never make those files again.

Its fictional artist is two pictures of four flat colors each. The session holds an unsaved recoloring and matrix edit
of that artist, and a repainted photo.
"""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks import driving
from painter.api.artists.library import load_artist
from painter.api.paintings import favorites
from painter.api.paintings.artwork import Artwork
from painter.gui.artists.actions import DISCARD
from painter.gui.artists.panel import known_artists
from painter.gui.widgets import theme

OLD_HOME = Path(__file__).parents[1] / "files" / "stored" / "home-0.1.0"


@pytest.fixture
def upgraded(user, home):
    driving.close_window(user.window)
    shutil.rmtree(home / "state")
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    user.launch()
    return user


def assert_shows(painting, path):
    with Image.open(path) as image:
        assert np.abs(np.asarray(image, int) - Artwork.of(painting).image(image.size)).mean() < 2


def assert_has_the_edits(artist):
    first, second = artist.palette.names[:2]
    assert [sample.name for sample in artist.samples] == ["day", "dusk"]
    assert artist.palette.hex[first] == "#123456"
    assert artist.chain.matrix[artist.chain.place(first), artist.chain.place(second)] == 0.75


def test_the_restored_state_opens_whole_and_again_after_a_restart(upgraded):
    for _ in range(2):
        spec, recipe = upgraded.workspace.spec, upgraded.painting.recipe
        assert_has_the_edits(spec.artist)
        assert_shows(upgraded.painting, OLD_HOME / "state" / "last.png")
        assert (recipe.seed, recipe.brush_seed, recipe.brush, recipe.strokes) == (9, 3, 1.5, 60)
        assert (spec.photo.name, spec.photo.pixels[0, 0].tolist()) == ("porch", [250, 240, 220])
        assert upgraded.workspace.locks == ("brush",)
        assert upgraded.window.artist_actions.unsaved and theme.is_dark()
        upgraded.relaunch()
    upgraded.click("Paint")
    assert (upgraded.painting.layout, upgraded.painting.recipe.brush_seed) == ("photo", 3)


def test_its_unsaved_edits_survive_going_back_to_the_library_copy(upgraded):
    upgraded.workspace.set_artist(load_artist("Zoë"))
    upgraded.settle()
    upgraded.relaunch()
    assert upgraded.workspace.artist.edited_chain is None
    assert_has_the_edits(load_artist(next(each.value for each in known_artists() if each.words == "Zoë (unsaved)")))


def test_the_favorites_hang_and_open_whole(upgraded):
    upgraded.press("Ctrl+3")
    paths = sorted(favorites.favorites())
    assert len(upgraded.window.gallery.wall.images) == len(paths) == 2
    upgraded.will(DISCARD)  # the restored artist has unsaved edits
    for path, made in zip(paths, [(7, "shapes"), (8, "weave")], strict=True):
        upgraded.window.opener.open([path])
        upgraded.settle()
        assert (upgraded.painting.recipe.seed, upgraded.painting.layout) == made
        assert not upgraded.workspace.spec.view_only
        assert_shows(upgraded.painting, path)
        assert path.read_bytes() == (OLD_HOME / "favorites" / path.name).read_bytes()
