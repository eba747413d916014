import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from painter.api.artists.editing import with_forms
from painter.api.artists.learning import learn
from painter.api.artists.library import load_artist
from painter.api.history import session
from painter.api.paintings import favorites
from painter.api.paintings.artwork import open_painting
from painter.base.errors import PainterError
from painter.store import folders

SHOWN = np.full((20, 30, 3), 77, np.uint8)


def test_favorites_of_one_seed_never_overwrite_each_other(artwork, same):
    other = replace(artwork, roughness=0.1)
    first, second = favorites.keep(artwork, SHOWN), favorites.keep(other, SHOWN)
    kept = first.read_bytes()
    assert favorites.keep(artwork, SHOWN * 2) == first and first.read_bytes() == kept
    assert set(favorites.favorites()) == {first, second} and first.parent == folders.favorites()
    assert same(open_painting(first), artwork) and same(open_painting(second), other)


def test_a_thumbnail_is_a_small_copy(artwork):
    path = favorites.keep(artwork)
    small = favorites.thumbnail(path)
    assert favorites.thumbnail(path) == small
    with Image.open(io.BytesIO(small)) as image:
        assert image.size == (512, 341)
        assert np.abs(np.asarray(image, int) - artwork.image(image.size)).mean() < 5
    path.write_bytes(b"no longer a picture")
    with pytest.raises(PainterError, match="cannot read"):
        favorites.thumbnail(path)


def test_only_a_favorite_is_discarded(artwork, tmp_path):
    outside = artwork.save(tmp_path / "a.png", size=(3, 2))
    with pytest.raises(PainterError, match="not one of the favorites"):
        favorites.discard(outside)
    favorites.discard(favorites.keep(artwork, SHOWN))
    assert outside.exists() and not favorites.favorites()


def test_the_first_launch_recalls_nothing():
    assert (session.recall(), session.last_picture(), session.recent_artists()) == (None, None, [])


def test_an_unsaved_artist_comes_back_with_its_painting_and_photo(artist, artwork, picture, same):
    assert session.remember(artist, artwork, SHOWN, picture)
    assert same(session.recall(), session.Session(replace(artist, accounts=()), artwork, picture))
    with Image.open(session.last_picture()) as image:
        assert np.array_equal(image, SHOWN)


def test_an_artist_is_written_again_only_when_it_changes(artist, artwork):
    session.remember(artist, artwork, SHOWN)
    (recent,) = session.recent_artists()
    written = recent.path.stat().st_ino
    session.remember(session.recall().artist, artwork, SHOWN)
    assert recent.path.stat().st_ino == written
    for order in (2, 1):
        session.remember(replace(artist, order=order), artwork, SHOWN)
        assert session.recall().artist.order == order
    assert session.recent_artists()[0] == recent


def test_versions_that_differ_only_in_their_lenders_are_kept_apart(picture, artwork):
    first = learn(picture)
    second = with_forms(first, [0], False)
    for version in (first, second, first):
        session.remember(version, artwork, SHOWN)
        assert session.recall().artist.samples[0].forms.chosen is version.samples[0].forms.chosen


def test_recent_artists_are_the_latest_few(artist):
    for number in range(23):
        session.remember(replace(artist, name=f"../<{number}>"))
    recent = session.recent_artists()
    assert [each.name for each in recent] == [f"../<{number}>" for number in range(22, 2, -1)]
    assert load_artist(recent[3].path).name == "../<19>"
    assert len(list(folders.state().iterdir())) == 40


def test_two_artists_of_one_name_are_both_remembered(artist, tmp_path):
    (tmp_path / "flags.txt").write_text("green black green black\n")
    session.remember(artist)
    session.remember(learn(tmp_path / "flags.txt"))
    assert [each.name for each in session.recent_artists()] == ["flags", "flags"]


def test_a_damaged_picture_still_brings_back_the_artist(artist, artwork):
    session.remember(artist, artwork, SHOWN)
    session.last_picture().write_bytes(b"\x89PNG")
    assert (session.recall().artist.name, session.recall().artwork) == ("flags", None)


def test_without_a_writable_home_only_keeping_fails(artist, artwork, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PAINTER_HOME", str(tmp_path / "file"))
    assert not session.remember(artist, artwork, SHOWN)
    assert (session.recall(), favorites.favorites()) == (None, [])
    with pytest.raises(PainterError, match="cannot write"):
        favorites.keep(artwork, SHOWN)


def test_help_needs_no_numpy():
    script = "import sys, painter.cli; assert not {'numpy', 'rich', 'PySide6'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
