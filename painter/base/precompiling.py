"""Shortens a first launch by compiling kernels on the other cores.

Numba compiles one function at a time in a process, and only once it is called. `first_kernels.json` lists the kernels
of a first painting, in order, with their argument types. When one is missing from the cache, other processes start
compiling the list from its end, while this one carries on from its start. They pass the results on through the cache.
So a list that is out of date, or a process that fails, costs only time.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from painter.base import cores

LISTING = Path(__file__).with_name("first_kernels.json")
_MOST_PROCESSES = 4  # each takes about 200 MB, and more would only wait for the longest kernel
_COMMAND = [sys.executable, "-P", "-m", "painter.base.kernel_types"]


class Precompiler:
    def __init__(self, listing: Path, processes: int) -> None:
        self._listing, self._processes = listing, processes
        self._jobs: dict[str, Future[None]] = {}

    def wait_for(self, name: str) -> None:
        """Call before compiling a kernel. Afterward it is in the cache, or no other process will take it up."""
        if not self._jobs:
            self._start(name)
        if (job := self._jobs.get(name)) and not job.cancel():
            job.result()

    def _start(self, name: str) -> None:
        signatures = json.loads(self._listing.read_text("utf-8"))
        if name not in signatures:
            return
        self._jobs = {each: Future() for each in signatures}
        self._jobs[name].cancel()
        waiting = list(signatures.items())
        for _ in range(self._processes):
            threading.Thread(target=self._feed, args=(waiting,), name="painter-compile", daemon=True).start()

    def _feed(self, waiting: list[tuple[str, list]]) -> None:
        """Starts a process, and gives it one kernel at a time until none is left or the process fails."""
        environment, pipe = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, subprocess.PIPE
        with (
            suppress(OSError, IndexError),
            subprocess.Popen(_COMMAND, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment) as other,
        ):
            assert other.stdin and other.stdout
            atexit.register(other.kill)
            alive = other.stdout.readline()
            while alive:
                name, signatures = waiting.pop()
                if self._jobs[name].set_running_or_notify_cancel():
                    try:
                        other.stdin.write(json.dumps([name, signatures]).encode() + b"\n")
                        alive = other.stdout.readline()
                    finally:
                        self._jobs[name].set_result(None)


active: Precompiler | None = None


def enable() -> None:
    """For Painter's own processes. A program that only imports Painter should not find it starting others."""
    global active
    active = Precompiler(LISTING, min(cores.count() - 1, _MOST_PROCESSES))
