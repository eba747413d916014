"""An artist is known by its content, not by its name."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import painter
from painter.api.paintings.attribution import as_painted


def test_a_fingerprint_survives_saving_and_renaming(artist, tmp_path):
    edited = painter.with_probability(artist, "red", "blue", 0.3)
    for each in (artist, edited):
        path = painter.save_artist(replace(each, name="Another"), tmp_path / "a.artist", force=True)
        assert painter.load_artist(path).fingerprint == each.fingerprint


def test_whatever_changes_the_chain_or_its_colors_changes_the_fingerprint(artist):
    others = [
        replace(artist, samples=artist.samples[1:]),
        replace(artist, samples=artist.samples[::-1]),
        replace(artist, order=2),
        replace(artist, tokens=False),
        painter.with_color(artist, "red", "pink"),
        painter.with_probability(artist, "red", "blue", 0.3),
        painter.with_probability(artist, "red", "blue", 0.4),
    ]
    assert len({each.fingerprint for each in (artist, *others)}) == len(others) + 1


def test_the_fingerprint_of_a_stored_profile_never_changes():
    stored = Path(__file__).parent / "stored"
    found = [painter.load_artist(stored / f"profile-{version}.artist").fingerprint for version in (1, 2)]
    assert found == ["8ce1891750f76754", "7e8ab13a010ee7b0"]


@pytest.fixture
def namesake(run):
    """A painting by an artist that has a bundled one's name, and fewer samples."""
    run("remove", "mira-solen", 1, 2, 3, "-o", "fewer.artist")
    run("paint", "fewer.artist", "-o", "a.png", "--size", 40, "--layout", "water", "--seed", 3, "--strokes", 100)
    return painter.open_painting("a.png")


@pytest.mark.parametrize(
    "call", ["render a.png -o b.png --size 30x60 --fit compose", "edit a.png -o b.png --reroll sky-1"]
)
def test_a_command_never_takes_a_namesake_for_the_artist(run, namesake, call):
    assert "--artist" in run(*call.split(), fails=True)
    assert "did not make" in run(*call.split(), "--artist", "mira-solen", fails=True)
    run(*call.split(), "--artist", "fewer.artist")
    given = painter.open_painting("b.png").strokes.points
    painter.save_artist(replace(painter.load_artist("fewer.artist"), name="Renamed"))
    run(*call.split(), "--force")
    assert np.array_equal(painter.open_painting("b.png").strokes.points, given)


def test_python_and_recipes_take_no_namesake_either(namesake):
    with pytest.raises(painter.PainterError, match="did not make"):
        painter.edit(namesake, painter.Edit.reroll("sky-1"), artist=painter.load_artist("mira-solen"))
    with pytest.raises(painter.PainterError, match="is not here"):
        painter.paint_recipe(painter.recipe_text(namesake))


@pytest.mark.parametrize("settings", [{}, {"mood": "all"}, {"adventure": 0.5, "stickiness": 0.3}, {"more": ["teal"]}])
def test_an_older_painting_knows_its_artist_by_its_chain(settings):
    whole = painter.load_artist("mira-solen")
    fewer = painter.remove_samples(whole, [0, 1, 2])
    older = replace(painter.paint(fewer, seed=3, layout="weave", **settings), artist_fingerprint="")
    assert as_painted(older, fewer) is fewer
    assert as_painted(older, whole) is None


def test_an_older_painting_tells_two_records_of_the_same_states_apart():
    own, other = (painter.learn([list(days)], name="Days") for days in ("SRSRRS", "SSSRSRS"))
    older = replace(painter.paint(own, seed=1, layout="strip"), artist_fingerprint="")
    assert own.palette.hex == other.palette.hex
    assert (as_painted(older, own), as_painted(older, other)) == (own, None)


def test_a_painting_of_version_1_shows_the_edits_that_it_did_not_store(artist):
    edited = painter.with_color(painter.with_probability(artist, "red", "blue", 0.9), "red", "pink")
    unstored = {"artist_fingerprint": "", "hand": None, "edited_palette": None, "edited_chain": None}
    oldest = replace(painter.paint(edited, seed=1, layout="strip"), **unstored)
    assert as_painted(oldest, artist).fingerprint == edited.fingerprint


def test_an_artist_is_found_with_the_order_and_edits_that_it_had(artist):
    for changed in (replace(artist, order=2), replace(artist, tokens=False), painter.with_color(artist, "red", "pink")):
        assert as_painted(painter.paint(changed, seed=1, layout="strip"), artist).fingerprint == changed.fingerprint
    assert (
        as_painted(painter.paint(artist, seed=1, layout="strip"), replace(artist, samples=artist.samples[1:])) is None
    )


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("settings", [{}, {"samples": [0, 2]}, {"mood": "all", "adventure": 0.5}, {"stickiness": 0.3}])
@pytest.mark.parametrize("name", ["mira-solen", "ada-strip"])
def test_an_older_painting_takes_no_namesake_that_has_the_same_colors(name, settings, edited):
    own = painter.load_artist(name)
    backwards = replace(own, samples=tuple(replace(each, states=each.states[::-1]) for each in own.samples))
    if edited:
        own = painter.with_probability(own, *own.chain.names[:2], 0.5)
    older = replace(painter.paint(own, seed=3, layout="weave", **settings), artist_fingerprint="")
    assert as_painted(older, own) is own
    assert as_painted(older, backwards) is None
