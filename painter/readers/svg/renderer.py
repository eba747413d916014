"""Draws SVG with resvg in a process of its own, since a drawing that has begun cannot be stopped in any other way."""

import io
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
from PIL import Image

from painter.base import cores, limits
from painter.base.arrays import Array
from painter.base.errors import Canceled, PainterError, require

Size = tuple[int, int]
Render = Callable[..., Array]  # from a drawing and a size to RGBA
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


@contextmanager
def renderer() -> Iterator[Render]:
    """For one drawing. Rendering ends when the job is canceled, or at the limit on time."""
    spec: Any = find_spec("resvg_py")
    command, pipe = [sys.executable, "-IS", "-c", _SERVER, str(Path(spec.origin).parents[1])], subprocess.PIPE
    process: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    deadline, thread = time.monotonic() + limits.SVG_SECONDS, ThreadPoolExecutor(1, "painter-svg")

    def ask(**options: object) -> Any:
        pickle.dump(options, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def render(root: Element, size: Size, crisp: bool = False) -> Array:
        """With `crisp`, each pixel is the color at one point, with no blending along edges."""
        root.attrib |= {"width": str(size[0]), "height": str(size[1])}
        job = thread.submit(
            ask,
            svg_string=tostring(root, "unicode"),
            skip_system_fonts=root.find(".//text") is None,
            dpi=96,
            shape_rendering="crisp_edges" if crisp else "geometric_precision",
            text_rendering="optimize_speed" if crisp else "optimize_legibility",
        )
        while not job.done():
            if cores.unwanted().is_set():
                raise Canceled
            require(
                time.monotonic() < deadline,
                f"drawing it takes more than the limit of {limits.SVG_SECONDS} s; export it as PNG",
            )
            wait([job], _WATCH_SECONDS)
        answer = "the renderer stopped" if job.exception() else job.result()
        if isinstance(answer, str):
            raise PainterError(f"the drawing cannot be rendered ({answer})")
        return np.asarray(Image.open(io.BytesIO(answer)).convert("RGBA"))

    try:
        yield render
    finally:
        process.kill()
        thread.shutdown()
        process.communicate()
