import itertools
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from painter.api.artists.blending import blend
from painter.api.artists.learning import add_samples, learn, remove_samples
from painter.api.artists.library import list_artists, load_artist, save_artist
from painter.base import limits
from painter.base.errors import Canceled, PainterError
from painter.color.oklab import nearest, to_lab
from painter.model.palette import Palette
from painter.readers.source import Picture


@pytest.fixture(scope="module")
def painter(mottled):
    return learn(*(Picture(f"patches {seed}", np.asarray(mottled(seed))) for seed in range(3)), name="Patchy")


def test_the_palette_is_distinct_and_each_stroke_has_its_nearest_color(painter):
    assert len(painter.palette) == len(painter.chain.names) == 32
    assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(painter.palette.lab, 2)) > 0.02
    for sample in painter.samples:
        assert np.array_equal(sample.states, nearest(to_lab(sample.features.colors), painter.palette.lab))


def test_a_small_vivid_accent_survives(mottled):
    image = mottled(size=(640, 480), low=70, high=150)
    ImageDraw.Draw(image).ellipse((300, 200, 322, 222), (255, 80, 0))
    palette = learn(Picture("sunrise", np.asarray(image)), colors=12).palette
    assert np.abs(palette.rgb.astype(int) - (255, 80, 0)).max(1).min() < 30


def test_a_folder_is_read_without_its_clutter(write, stripes, tmp_path):
    for name in ("b/é <b> & 画 🎨.JPG", "a.png"):
        write(f"works/{name}", stripes((200, 30, 30)))
    clutter = {"._a.jpg": "x", ".DS_Store": "x", "Thumbs.db": "x", "README.txt": "red blue", "todo.txt": "buy a frame"}
    for name, content in (clutter | {"__MACOSX/c.png": "x", "list.csv": "title,year\nDawn,1901\n"}).items():
        write(f"works/{name}", content)
    write("works/b/cut.png", (tmp_path / "works/a.png").read_bytes()[:70])
    artist = learn(tmp_path / "works")
    assert (artist.name, [sample.name for sample in artist.samples]) == ("works", ["a", "é <b> & 画 🎨"])
    assert [skip.file for skip in artist.skipped] == ["README.txt", "b/cut.png", "list.csv", "todo.txt"]
    assert "cut off" in artist.skipped[1].reason


def test_an_artist_holds_no_path_or_photo_metadata(write, stripes, tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "Secret Photographer"
    write("works/a.jpg", stripes((200, 30, 30)), exif=exif)
    write("works/b.jpg", b"\xff\xd8\xff junk")
    (tmp_path / "works/c.jpg").symlink_to(tmp_path / "gone.jpg")
    artist = learn(tmp_path / "works", tmp_path / "works/b.jpg")
    held = pickle.dumps(artist)
    assert len(artist.skipped) == 2 and b"Secret" not in held and tmp_path.name.encode() not in held


def test_sources_that_give_nothing_are_refused(write, tmp_path, monkeypatch):
    write("empty/README.md", "red blue")
    for sources, message in [
        ([], "no samples"),
        ([tmp_path / "empty"], "README.md: it is a note"),
        ([write("bare/.DS_Store", "x").parent], "holds no pictures"),
        ([tmp_path / "x"], "x: no such"),
    ]:
        with pytest.raises(PainterError, match=message):
            learn(*sources)
    monkeypatch.setattr(limits, "SAMPLES", 1)
    with pytest.raises(PainterError, match="limit of 1"):
        learn(write("many/a.txt", "red"), write("many/b.txt", "red"))


def test_learning_can_be_canceled(write):
    def cancel(fraction, doing):
        if fraction > 0:
            raise Canceled

    with pytest.raises(Canceled):
        learn(write("a.txt", "red blue"), progress=cancel)


def test_files_share_states_by_name_and_keep_swatches_apart(write, spoken):
    artist = learn(write("a.txt", "Work Rest Work"), write("b.txt", "play REST play"))
    assert spoken(artist) == [["Work", "Rest", "Work"], ["play", "Rest", "play"]]
    assert artist.palette.names == ("play", "Rest", "Work") and len(set(artist.palette.hex.values())) == 3


def test_a_color_of_ones_own_is_kept_beside_its_twin(write):
    artist = learn(write("a.txt", "blue red"), write("b.txt", "sky=#00f red"))
    assert artist.palette.hex["sky"] == artist.palette.hex["blue"] == "#0000ff"


def test_pictures_and_sequences_mix(write, stripes, spoken):
    artist = learn(write("a.txt", "red gold"), write("b.png", stripes((255, 0, 0), (30, 60, 150))))
    assert spoken(artist)[0] == ["red", "gold"] and set(spoken(artist)[1]) == {"red", "ultramarine"}


def test_auto_finds_the_order(write):
    assert learn(write("a.txt", "red red blue blue " * 100), order="auto").order == 2


def test_adding_and_removing_samples_traces_only_the_new(painter, mottled):
    grown = add_samples(painter, Picture("new", np.asarray(mottled(9))))
    assert [sample.features for sample in grown.samples[:3]] == [sample.features for sample in painter.samples]
    assert len(grown.samples) == 4 and grown.palette.hex != painter.palette.hex
    assert remove_samples(grown, [3]).palette.hex == painter.palette.hex
    with pytest.raises(PainterError, match="at least one sample"):
        remove_samples(painter, range(3))


def test_removing_a_sample_drops_its_colors_and_keeps_a_recoloring(write):
    artist = learn(write("a.txt", "red blue\ngold red"))
    edited = replace(artist, edited_palette=Palette(artist.palette.names, [(0, 0, 255), (1, 1, 1), (9, 9, 9)]))
    assert remove_samples(edited, [1]).palette.hex == {"blue": "#0000ff", "red": "#090909"}


def test_a_blend_weighs_artists_not_their_lengths(write):
    short, long = learn(write("a.txt", "red blue")), learn(write("b.txt", "gold red " * 50))
    chain = blend([short, long], [3, 1]).chain
    assert dict(zip(chain.names, chain.shares, strict=True)) == pytest.approx(
        {"blue": 3 / 8, "gold": 1 / 8, "red": 1 / 2}
    )
    assert blend([short, long], [1, 0]).chain.names == ("blue", "red")
    with pytest.raises(PainterError, match="0 or more"):
        blend([short, long], [1, -1])


def test_blended_painters_share_colors(painter, mottled):
    other = learn(Picture("other", np.asarray(mottled(7))))
    mixed = blend([painter, other])
    used = [{state for s in mixed.samples if s.source == source for state in s.states.tolist()} for source in (0, 1)]
    assert len(mixed.palette) <= 32 and len(used[0] & used[1]) > 10
    assert blend([painter, other], [9, 1]).palette.hex == mixed.palette.hex


def test_a_saved_artist_is_listed_and_loads_by_name(write):
    artist = learn(write("a.txt", "red blue red"), name="../Jo Lee")
    path = save_artist(artist)
    assert [listing.path for listing in list_artists() if not listing.bundled] == [path]
    assert load_artist("jo-lee").name == "../Jo Lee"
    assert load_artist(path, order=2, tokens=False).chain.order == 2
    with pytest.raises(PainterError, match="force"):
        save_artist(artist)


def test_a_saved_artist_never_hides_a_bundled_one(write):
    save_artist(learn(write("a.txt", "red blue red"), name="weather"))
    assert load_artist("weather (mine)").chain.names == ("blue", "red")
    assert load_artist("weather").chain.states == ("Cloudy", "Rainy", "Sunny", "Windy")


def test_an_unknown_name_suggests_a_listed_one():
    with pytest.raises(PainterError, match="did you mean 'ada-strip'"):
        load_artist("ada-strp")


def test_a_bundled_artist_is_learned_once_and_again_if_its_cache_is_damaged(home):
    def learns():
        reports = []
        assert len(load_artist("ada-strip", lambda *report: reports.append(report)).samples) == 12
        return bool(reports)

    (home / "cache").unlink()
    assert learns() and not learns()
    next(home.glob("cache/*.artist")).write_bytes(b"damaged")
    assert learns() and not learns()


def test_a_bundled_artist_loads_with_no_writable_home(write, monkeypatch):
    monkeypatch.setenv("PAINTER_HOME", str(write("a file", "x")))
    assert len(load_artist("ada-strip").samples) == 12


def test_a_bundled_artist_learns_the_steps_that_saved_paintings_know_it_by():
    assert load_artist("mira-solen").fingerprint.startswith("7311f046")
