"""Captures the window for the README: `python -m scripts.screenshot FILE.png`."""

import os
import sys
from pathlib import Path

SEED = 1
SIZE = (1280, 720)
SCALE = "1.5"


def screenshot(path: str | Path, seed: int = SEED) -> None:
    """The real window on the default artist. The extension picks the format."""
    os.environ.setdefault("QT_SCALE_FACTOR", SCALE)
    from benchmarks.driving import fresh_window, settle

    with fresh_window(size=SIZE) as window:
        window.workspace.paint(seed)
        settle(window)
        if not window.grab().save(str(path), quality=-1 if Path(path).suffix == ".png" else 92):
            raise OSError(f"cannot write {path}")


if __name__ == "__main__":
    screenshot(sys.argv[1])
