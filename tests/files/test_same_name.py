"""An artist is known by its content, not by its name."""

from dataclasses import replace
from pathlib import Path

import painter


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
