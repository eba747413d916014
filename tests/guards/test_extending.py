"""A new layout or medium is one file and one line."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest

import painter
from painter.render import media
from painter.render.replay import topmost
from painter.scenes import registry as layouts
from painter.scenes.built_in import layouts as built_in

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"
NEGATIVE = """
from painter.render.media.flat import FlatFilm, lay, prime
from painter.render.medium import Medium

MEDIUM = Medium(FlatFilm, prime, lay, lambda film, spot: film.color.lit(spot.zero - 1, 1))
"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Puts a file named `trial` into a package, and its line into the registry."""
    added = []

    def add(package, registry, source):
        (tmp_path / "trial.py").write_text(source)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
        monkeypatch.setitem(registry, "trial", "A trial.")
        added.append(f"{package.__name__}.trial")

    yield add
    for name in added:
        sys.modules.pop(name, None)


@pytest.mark.parametrize("artist", ["mira-solen", "ada-strip"])
def test_the_layout_in_the_manual_paints(add, artist):
    add(
        built_in, layouts.LAYOUTS, re.search(r"Adding a layout.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    )
    painting = painter.paint(painter.load_artist(artist), seed=1, layout="trial", strokes=3000, style=0)
    assert painting.layout == "trial" and {"sky", "sun", "water"} <= {thing.kind for thing in painting.scene.things}
    assert (topmost(painting, (160, 120)) >= 0).mean() > 0.99


def test_auto_chooses_a_new_layout_by_its_own_odds(add):
    example = re.search(r"Adding a layout.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    add(built_in, layouts.LAYOUTS, example.replace("hand: 0.0", "hand: 100.0"))
    assert painter.paint(painter.load_artist("mira-solen"), seed=77, strokes=10, style=0).layout == "trial"


def test_a_medium_may_borrow_from_another(add):
    add(media, media.MEDIA, NEGATIVE)
    artist = painter.load_artist("ada-strip")
    flat, negative = (
        np.asarray(painter.paint(artist, seed=1, layout="weave", aspect=4 / 3, medium=medium).image((80, 60)), int)
        for medium in ("flat", "trial")
    )
    assert np.abs(flat + negative - 255).max() <= 1


@pytest.mark.parametrize(
    ("package", "registry"), [(built_in, set(layouts.LAYOUTS) - {*layouts.PATHS, layouts.OWN}), (media, media.MEDIA)]
)
def test_no_file_lacks_its_line(package, registry):
    assert {file.stem for file in Path(package.__file__).parent.glob("[!_]*.py")} == set(registry)
