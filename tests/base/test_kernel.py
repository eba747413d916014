"""Compiled kernels are cached on disk, and the cache heals itself."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numba import typeof

from painter.base import precompiling
from painter.base.kernel import kernel, step
from painter.base.kernel_types import describe, restore
from painter.render.shaders import LAYER, WINDOW, Shaders
from painter.render.stencil import Scan

FILES = {
    "__init__": "",
    "constants": "FACTOR = 2\n",
    "unrelated": "OTHER = 1\n",
    "parts": """
from painter.base.kernel import step
from trial.constants import (
    FACTOR,
)

@step
def scaled(x):
    return x * FACTOR
""",
    "loops": """
from painter.base.kernel import kernel
from trial import parts

@kernel
def loop(x):
    return parts.scaled(x)

@kernel
def first(x):
    return x
""",
    "ahead": """
import pathlib
from painter.base import precompiling
from trial import loops

precompiling.LISTING, precompiling.others = pathlib.Path("listing.json"), 1
loops.first(1)
import trial.__main__
""",
    "__main__": """
from trial import loops, unrelated
print(loops.loop(10), "compiled" if loops.loop.stats.cache_misses else "loaded")
""",
}


@pytest.fixture
def package(tmp_path):
    (tmp_path / "trial").mkdir()
    for name, text in FILES.items():
        (tmp_path / "trial" / f"{name}.py").write_text(text)
    return tmp_path / "trial"


def run(package, module="trial"):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "cache")}
    command = [sys.executable, "-B", "-m", module]
    done = subprocess.run(command, cwd=package.parent, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.long
def test_an_edit_recompiles_only_the_kernels_that_import_it(package):
    assert run(package) == "20 compiled"
    (package / "unrelated.py").write_text("OTHER = 5\n")
    assert run(package) == "20 loaded"
    (package / "constants.py").write_text("FACTOR = 3\n")
    assert run(package) == "30 compiled"


@pytest.mark.long
def test_an_edit_reaches_a_kernel_that_is_built_from_another_module(package):
    (package / "built.py").write_text(
        "import importlib\n"
        "from painter.base.kernel import kernel\n"
        "FACTOR = importlib.import_module('trial.constants').FACTOR\n"
        "print(kernel(lambda: FACTOR, 'trial.constants')())\n"
    )
    assert run(package, "trial.built") == "2"
    (package / "constants.py").write_text("FACTOR = 3\n")
    assert run(package, "trial.built") == "3"


@pytest.mark.long
def test_damaged_files_are_replaced(package):
    assert run(package) == "20 compiled"
    [code] = package.rglob("*.nbc")
    data = code.read_bytes()
    code.write_bytes(data[:400] + bytes(800) + data[1200:])  # still a pickle, but no longer machine code
    assert run(package) == "20 compiled"
    code.write_bytes(b"")
    assert run(package) == "20 compiled"
    assert run(package) == "20 loaded"


@pytest.mark.long
def test_another_process_compiles_ahead_and_passes_over_what_is_out_of_date(package):
    listing = {f"trial.loops:{name}": [["int64"]] for name in ("first", "unused", "gone", "loop")}
    (package.parent / "listing.json").write_text(json.dumps(listing))
    assert run(package, "trial.ahead") == "20 loaded"


def test_argument_types_survive_json():
    arrays = np.zeros((3, 4), np.float32).T, np.zeros(6, bool)[::2], np.frombuffer(b"ab", np.uint8), np.zeros(2, LAYER)
    for value in (True, 1, 0.5, (1, 2), (1, 0.5), *arrays, np.zeros(1, WINDOW)[0], Shaders(1, 2, 3), Scan.blank(True)):
        assert restore(json.loads(json.dumps(describe(typeof(value))))) == typeof(value)


@pytest.mark.long
def test_the_list_of_a_first_paintings_kernels_is_up_to_date(request):
    command, root = [sys.executable, "-m", "scripts.list_kernels"], Path(__file__).parents[2]
    listed = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True, check=True).stdout
    if request.config.getoption("--update-references"):
        precompiling.LISTING.write_text(listed, "utf-8")
    same = json.loads(listed) == json.loads(precompiling.LISTING.read_text("utf-8"))
    assert same, "a kernel's arguments have changed; run pytest tests/base --update-references"


@step
def _absorbed(small, large):
    return (small + large) - large


@kernel
def _rounding(values):
    return _absorbed(values[0], values[1]), values[2] != values[2]


def test_arithmetic_is_exact_by_default():
    assert _rounding(np.array([1, 1e20, np.nan])) == (0, True)


@pytest.mark.parametrize("refused", ["pathlib.Path.read_bytes", "pathlib.Path.write_bytes"])
def test_a_file_that_another_process_holds_is_neither_trusted_nor_fatal(tmp_path, monkeypatch, refused):
    def refuse(*arguments, **options):
        raise PermissionError(13, "The file is being used by another process")

    def constant(value, edited):
        monkeypatch.setattr("painter.base.kernel_cache.source_checksum", lambda *_: edited)
        monkeypatch.setitem(globals(), "CONSTANT", value)
        return kernel(_constant)

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    assert constant(1, edited=1)() == 1 and list(tmp_path.rglob("*.nbc"))
    stale = constant(2, edited=2)
    monkeypatch.setattr(refused, refuse)
    assert stale() == 2


def test_code_that_holds_an_address_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setitem(globals(), "CONSTANT", np.ones(200_000))  # too large for Numba to copy into the code
    with pytest.warns(Warning, match="dynamic globals"):
        assert kernel(lambda place: CONSTANT[place])(7) == 1
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.skipif(os.name == "nt", reason="Windows does not remove a read-only file")
def test_a_damaged_file_that_cannot_be_written_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    kernel(_constant)()
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(b"")
    code.chmod(0o444)
    kernel(_constant)()
    assert code.stat().st_size and code.stat().st_mode & 0o200


CONSTANT = 0


def _constant():
    return CONSTANT


def test_the_desktop_icon_compiles_on_the_other_cores_too(monkeypatch):
    from painter.gui.shell import app

    monkeypatch.setattr("painter.base.cores.count", lambda: 2)
    monkeypatch.setattr(precompiling, "others", 0)
    monkeypatch.setattr(app, "run", lambda path: 0 if precompiling.others else 1)
    with pytest.raises(SystemExit, match="0"):
        app.main()
