"""What keeps a command quick to start."""

import subprocess
import sys


def test_showing_a_chain_imports_no_compiler_and_no_window():
    command = [sys.executable, "-X", "importtime", "-m", "painter", "show", "ada-strip", "--json"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "painter.markov.solving" in imported
    assert not imported & {"numba", "PySide6"}


def test_cached_kernels_run_without_the_compiler(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "painter", "paint", "ada-strip", "--layout", "weave"]
    for name in ("compiled.png", "cached.png"):
        log = subprocess.run([*command, "--size", "40", "-o", tmp_path / name], capture_output=True, check=True).stderr
    assert b"painter.render.raster" in log and b"numba.np.arraymath" not in log
