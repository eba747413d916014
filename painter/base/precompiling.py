"""Shortens a first launch by compiling kernels on the other cores.

Numba compiles one function at a time in a process, and only once it is called. `first_kernels.json` lists the kernels
of a first painting, in order, with their argument types. When one is missing from the cache, this process carries on
with the first part of what is left, and others compile the rest into the cache. So a list that is out of date,
or a process that fails, costs only time.
"""

import atexit
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen

from painter.base import cores

LISTING = Path(__file__).with_name("first_kernels.json")
_MOST_OTHERS = 4  # each takes about 200 MB, and more would only wait for the longest kernel
_POLL_SECONDS = 0.02

others = 0  # how many processes may help
_compilers: dict[str, Popen] = {}


def enable() -> None:
    """For Painter's own processes. A program that only imports Painter should not find it starting others."""
    global others
    others = min(cores.count() - 1, _MOST_OTHERS)


def wait_for(name: str, cached: Callable[[], object]) -> None:
    """Call before compiling a kernel. Afterward it is in the cache, or no other process is going to compile it."""
    if others and not _compilers and name in (names := list(json.loads(LISTING.read_bytes()))):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        left = names[names.index(name) :]
        left = left[len(left) >> others or 1 :]  # this process has the painting to make too, so its share falls fast
        for first in range(min(others, len(left))):
            part = left[first::others]
            command = [sys.executable, "-P", "-m", "painter.base.kernel_types", str(LISTING), *part]
            with suppress(OSError):
                compiler = Popen(command, stdout=DEVNULL, stderr=DEVNULL, env=environment)
                atexit.register(compiler.kill)
                _compilers.update(dict.fromkeys(part, compiler))
    while name in _compilers and _compilers[name].poll() is None and not cached():
        time.sleep(_POLL_SECONDS)
