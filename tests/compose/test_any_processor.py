"""One seed gives one painting, from learning to pixels, whatever the processor."""

import os
import subprocess
import sys
import traceback
from pathlib import Path

import numpy as np
import pytest

import painter
from painter.learning import features

SAMPLES = Path(__file__).parents[2] / "assets" / "sample_paintings"
# A view and flat art in their own forms, and a built-in layout in each kind of brushwork.
JOBS = [
    ("ines-duna", {"layout": "own"}),
    ("ines-duna", {"layout": "own", "stickiness": -1}),
    ("mira-solen", {"layout": "water"}),
    ("odile-brume", {"layout": "bouquet"}),
    ("tomo-harukaze", {"layout": "peaks"}),
    ("zefa-orbita", {"layout": "shapes"}),
    ("zefa-orbita", {}),
]
pytestmark = [pytest.mark.long, pytest.mark.usefixtures("full_size")]


def pictures():
    artists = {name: painter.learn(*sorted((SAMPLES / name).glob("*.jpg"))[:2]) for name in dict(JOBS)}
    return np.array([painter.paint(artists[name], seed=3, medium="oil", **job).image((96, 72)) for name, job in JOBS])


def test_the_plainest_processor_paints_the_very_same_pixels(tmp_path):
    found = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NPY_DISABLE_CPU_FEATURES": found}
    with subprocess.Popen([sys.executable, __file__, tmp_path / "plain.npy"], env=environment) as plain:
        ours = pictures()
    assert plain.returncode == 0
    assert (ours == np.load(tmp_path / "plain.npy")).all(axis=(1, 2, 3)).tolist() == [True] * len(JOBS)


def test_nothing_is_used_that_numpy_computes_differently_on_wider_processors(monkeypatch, pictures_observed_once):
    """This holds on any machine, where the test above needs a wide one to fail."""
    pictures()  # Numba must compile before NumPy is wrapped
    monkeypatch.setattr(features, "observe", pictures_observed_once)
    found = set()

    def watch(name, differs):
        original = getattr(np, name)

        def watched(*arguments, **options):
            caller = traceback.extract_stack(limit=2)[0]
            if Path(painter.__file__).parent in Path(caller.filename).parents and differs(arguments, options):
                found.add(f"{Path(caller.filename).name}:{caller.lineno} {name}")
            return original(*arguments, **options)

        monkeypatch.setattr(np, name, watched)

    for name in ("sin", "cos", "tan", "tanh", "exp", "log", "log2", "log1p", "cbrt", "power", "arctan2"):
        watch(name, lambda arguments, options: "dtype" not in options and np.asarray(arguments[0]).dtype == np.float32)
    watch("argsort", lambda _, options: options.get("kind") != "stable")
    pictures()
    assert sorted(found) == []


if __name__ == "__main__":
    np.save(sys.argv[1], pictures())
