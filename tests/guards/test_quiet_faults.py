"""Promises across the layers whose breach would give no error, only a wrong result."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QObject

import painter
from painter.gui.session.jobs import Job
from painter.model.strokes import Regions
from painter.readers.source import Picture


@pytest.fixture(scope="module")
def ada():
    return painter.load_artist("ada-strip")


def test_a_save_swaps_the_file_and_never_writes_into_it(ada, tmp_path):
    path, second_name = tmp_path / "ada.artist", tmp_path / "second name"
    path.write_bytes(b"old")
    second_name.hardlink_to(path)
    painter.save_artist(ada, path, force=True)
    assert second_name.read_bytes() == b"old"
    assert painter.load_artist(path).name == ada.name


def test_a_color_just_past_the_palette_is_refused(ada):
    with pytest.raises(painter.PainterError, match="not in the palette"):
        replace(ada, samples=(replace(ada.samples[0], states=np.array([0, len(ada.palette)])),))


def test_a_state_or_region_just_past_the_last_is_refused(ada):
    painting = painter.paint(ada, seed=1, layout="strip")
    count, triangle = len(painting.strokes), Regions(np.eye(3, 2), [0, 3], [0])
    replace(painting, regions=triangle, strokes=replace(painting.strokes, region=np.full(count, 0)))
    with pytest.raises(painter.PainterError, match="region that does not exist"):
        replace(painting, regions=triangle, strokes=replace(painting.strokes, region=np.full(count, 1)))
    with pytest.raises(painter.PainterError, match="state"):
        replace(painting, state=np.full(count, len(painting.palette)))


def test_a_lock_holds_through_many_rerolls(ada):
    first = painter.paint(ada, seed=1, layout="weave")
    later = painter.paint(ada, first.recipe.reroll(2, ("color",)).reroll(3, ("color",)))
    assert np.array_equal(later.state, first.state)


def test_an_artist_with_more_samples_has_no_more_say_in_a_blends_palette():
    ramp = np.linspace(40, 255, 96).astype(np.uint8)[None, :, None].repeat(72, 0)
    reds, blues = (painter.learn(Picture("ramp", ramp * np.uint8(hue)), colors=16) for hue in ([1, 0, 0], [0, 0, 1]))
    once, often = (painter.blend([replace(reds, samples=reds.samples * copies), blues]) for copies in (1, 32))
    assert often.palette.hex == once.palette.hex


def test_a_result_already_on_its_way_is_dropped_for_a_newer_request(qtbot):
    owner, heard = QObject(), []
    job = Job(owner)
    job.start(lambda _: "stale", heard.append)
    assert job.wait(5)
    job.start(lambda _: "fresh", heard.append)
    qtbot.waitUntil(lambda: not job.busy)
    job.close()
    assert heard == ["fresh"]
