"""Files that a release once wrote. If a change to the model fails these, add a migration; do not make them again."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import painter
from painter.api.paintings.artwork import open_painting
from painter.api.paintings.painting import paint
from painter.store.document import PAINTING
from painter.store.profile import PROFILE, read_profile

STORED = Path(__file__).parent / "stored"
MIGRATED = ("/swatch", "/swatches", "/scene_colors", "/table", "/outline/corners")  # dropped or recast in version 3
FOUND_AGAIN = ("/forms/kind", "/forms/jpeg", "/forms/skyline", "/forms/cells", "/forms/doubt", "/forms/plain")
UNREAD = ("/hand/curl", "/hand/outline")
values_of = runpy.run_path(str(STORED / "make.py"))["values_of"]


def assert_holds_its_record(value, path):
    record, found = json.loads(path.with_suffix(".json").read_text()), values_of(value)
    record = {
        place.replace("/look", "/features").replace("/passages", "/color_areas"): leaf
        for place, leaf in record.items()
        if not place.endswith(UNREAD)
    }
    if int(path.stem[-1]) < 3:
        record = {place: leaf for place, leaf in record.items() if not place.endswith(MIGRATED + FOUND_AGAIN)}
    assert {place: found.get(place) for place in record} == record


@pytest.mark.parametrize("version", range(1, PROFILE.version + 1))
def test_every_version_of_a_profile_opens_and_paints(version):
    path = STORED / f"profile-{version}.artist"
    artist = read_profile(path)
    assert_holds_its_record(artist, path)
    features = artist.samples[0].features
    assert features.picture.shape == (480, 640, 3) and features.usable.mean() > 0.5
    assert np.abs(features.picture[100, 100] - np.array([230, 200, 60])).max() < 9
    assert paint(artist, seed=1, strokes=50, style=0).artist == "Zoë"


@pytest.mark.parametrize("version", range(1, PAINTING.version + 1))
def test_every_version_of_a_painting_opens_and_shows_the_same_strokes(version):
    path = STORED / f"painting-{version}.png"
    artwork = open_painting(path)
    assert_holds_its_record(artwork, path)
    with Image.open(path) as image:
        assert np.abs(np.asarray(image, int) - artwork.image(image.size)).mean() < 2


def test_a_cut_out_of_version_2_stays_cut_out_when_it_is_brushed_over():
    path = STORED / "cutout-2.png"
    cutout, old = open_painting(path), np.asarray(Image.open(path))
    assert np.array_equal(cutout.image((80, 60), transparent=True), old)
    alpha = painter.edit(cutout, painter.Edit.repaint(0, 0, 1, 1)).image((80, 60), transparent=True)[..., 3]
    assert np.abs(alpha.astype(int) - old[..., 3]).mean() < 5 and 0.1 < (alpha > 0).mean() < 0.5


def test_saving_a_cropped_profile_of_version_2_again_drops_what_the_crop_hides(tmp_path):
    """Its picture is blue and green, but for a red quarter that is cropped off."""

    def as_stored(path):
        with path.open("rb") as file:
            return PROFILE.unpack(file, path).samples[0]

    old = STORED / "cropped-2.artist"
    new = painter.save_artist(read_profile(old), tmp_path / "a.artist")
    assert len(as_stored(old).crop.uncropped) > 0 == len(as_stored(new).crop.uncropped)
    assert as_stored(new).features.picture[..., 0].max() < 130
    assert painter.crop_samples(read_profile(new), {0: "whole"}).samples[0].features.picture[..., 0].max() > 200


def test_edited_flat_art_of_version_2_keeps_its_edit_and_its_recolored_ground():
    path = STORED / "edited-2.png"
    painting, old = open_painting(path), np.asarray(Image.open(path))
    assert np.array_equal(painting.image((80, 60)), old) and painting.scene.flat
    assert 0.2 < painting.scraped[: painting.first_strokes].mean() < 0.8
    again = painter.edit(painting, painter.Edit.repaint(0, 0, 1, 0.5))
    assert np.abs(again.image((80, 60)) - old.astype(int)).mean() < 10  # the ground was learned as cream


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_profile_still_lists_the_files_that_it_skipped(run, version):
    profile = Path(__file__).parent / "stored" / f"profile-{version}.artist"
    assert "Skipped torn.jpg: cut off" in run("samples", profile, notes=True)
