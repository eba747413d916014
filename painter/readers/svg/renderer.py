"""Draws SVG with resvg in a process of its own, since a drawing that has begun cannot be stopped in any other way."""

import io
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
from PIL import Image

from painter.base import cores, limits
from painter.base.arrays import Array
from painter.base.errors import Canceled, PainterError

Size = tuple[int, int]
_WATCH_SECONDS = 0.05
_SERVER = """
import pickle, sys
sys.path.append(sys.argv[1])
from resvg_py import svg_to_bytes
while True:
    options = pickle.load(sys.stdin.buffer)
    try:
        answer = bytes(svg_to_bytes(**options))
    except BaseException as error:  # a panic in the renderer is no Exception
        answer = str(error)
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""


class Renderer:
    """A context in which one drawing is rendered. It ends when the job is canceled, or at the limit on time."""

    def __enter__(self) -> "Renderer":
        spec = find_spec("resvg_py")
        assert spec and spec.origin
        command, pipe = [sys.executable, "-IS", "-c", _SERVER, str(Path(spec.origin).parents[1])], subprocess.PIPE
        self._process: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._done, self._unwanted = threading.Event(), cores.unwanted()
        self._deadline = time.monotonic() + limits.SVG_SECONDS
        self._watcher = threading.Thread(target=self._watch, name="painter-svg", daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._watcher.join()
        with suppress(OSError):  # a request may lie half written
            self._process.__exit__(None, None, None)
        self._process.wait()

    def _watch(self) -> None:
        while not (self._done.wait(_WATCH_SECONDS) or self._unwanted.is_set() or time.monotonic() > self._deadline):
            pass
        self._process.kill()

    def rgba(self, root: Element, size: Size, crisp: bool = False) -> Array:
        """With `crisp`, each pixel is the color at one point, with no blending along edges."""
        root.attrib |= {"width": str(size[0]), "height": str(size[1])}
        options = {
            "svg_string": tostring(root, "unicode"),
            "skip_system_fonts": root.find(".//text") is None,
            "dpi": 96,
            "shape_rendering": "crisp_edges" if crisp else "geometric_precision",
            "text_rendering": "optimize_speed" if crisp else "optimize_legibility",
        }
        answer = "the renderer stopped"
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump(options, self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        if isinstance(answer, bytes):
            return np.asarray(Image.open(io.BytesIO(answer)).convert("RGBA"))
        if self._unwanted.is_set():
            raise Canceled
        if time.monotonic() > self._deadline:
            raise PainterError(f"drawing it takes more than the limit of {limits.SVG_SECONDS} s; export it as PNG")
        raise PainterError(f"the drawing cannot be rendered ({answer})")
