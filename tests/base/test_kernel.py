"""Compiled kernels are cached on disk, and the cache heals itself."""

import os
import subprocess
import sys

import numpy as np
import pytest

from painter.base.kernel import kernel, step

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
    assert run(tmp_path / "trial") == "20 compiled"
    return tmp_path / "trial"


def run(package):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "cache")}
    command = [sys.executable, "-B", "-m", "trial"]
    done = subprocess.run(command, cwd=package.parent, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_an_edit_recompiles_only_the_kernels_that_import_it(package):
    (package / "unrelated.py").write_text("OTHER = 5\n")
    assert run(package) == "20 loaded"
    (package / "constants.py").write_text("FACTOR = 3\n")
    assert run(package) == "30 compiled"


def test_damaged_files_are_replaced(package):
    [code], [index] = package.rglob("*.nbc"), package.rglob("*.nbi")
    data = code.read_bytes()
    code.write_bytes(data[:400] + bytes(800) + data[1200:])  # still a pickle, but no longer machine code
    assert run(package) == "20 compiled"
    index.write_bytes(b"")
    assert run(package) == "20 compiled"
    assert run(package) == "20 loaded"


@step
def _absorbed(small, large):
    return (small + large) - large


@kernel
def _rounding(values):
    return _absorbed(values[0], values[1]), values[2] != values[2]


def test_arithmetic_is_exact_by_default():
    assert _rounding(np.array([1, 1e20, np.nan])) == (0, True)
