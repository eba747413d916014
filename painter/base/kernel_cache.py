"""Keeps compiled code on disk, and never loads any that is out of date or damaged.

Numba's own cache checks a kernel only against the file that defines it, and runs whatever bytes it finds. Here a file
begins with a checksum of the rest of it and of every source that the kernel could depend on. So one that is stale, or
half written, is simply compiled again, and processes need no locks.
"""

import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any
from zlib import crc32

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from painter.base import precompiling

_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)

used: dict[str, list[tuple]] = {}
"""The argument types that each kernel has been called with, in the order of first use."""


@cache
def _source(module: str) -> tuple[bytes, list[str]]:
    """A loaded module's text, and the loaded modules that it imports from Painter or from its own package."""
    text = b""
    with suppress(OSError, AttributeError):  # typed at a prompt, or inside an archive
        text = Path(sys.modules[module].__file__ or "").read_bytes()
    named = []
    for parent, members in _IMPORT.findall(text.decode(errors="replace")):
        if parent.startswith(("painter", module.partition(".")[0])):
            named += [parent, *(f"{parent}.{member}" for member in re.findall(r"\w+", members))]
    return text, [name for name in dict.fromkeys(named) if name in sys.modules]


def source_checksum(*modules: str) -> int:
    """Changes with the text of these modules, and of all that they import at their top, however indirectly."""
    found, checksum = list(modules), 0
    for module in found:
        text, imported = _source(module)
        found += [name for name in imported if name not in found]
        checksum = crc32(text, checksum)
    return checksum


class KernelCache(FunctionCache):
    """One function's machine code, in a file for each list of argument types, processor and version."""

    def __init__(self, function: Callable[..., Any], *also_from: str) -> None:
        super().__init__(function)
        self._kernel = f"{function.__module__}:{function.__qualname__}"
        self._sources = source_checksum(function.__module__, *also_from)

    def load_overload(self, signature: tuple, context: Any) -> Any:
        used.setdefault(self._kernel, []).append(signature)
        read = partial(self._read, self._path(signature, context.codegen()))
        if not (data := read()):
            precompiling.wait_for(self._kernel, read)
            data = read()
        rtsys.initialize(context)  # machine code needs only the runtime; Numba would import its whole compiler
        return data and self._impl.rebuild(context, pickle.loads(data))

    def save_overload(self, signature: tuple, result: Any) -> None:
        if self._impl.check_cachable(result):  # not if it holds an address in this process
            with suppress(OSError):
                path = self._path(signature, result.codegen)
                path.unlink(missing_ok=True)  # another user's file may be removable but not writable
                path.write_bytes(self._signed(dumps(self._impl.reduce(result))))

    def _path(self, signature: tuple, codegen: Any) -> Path:
        key = f"{signature} {codegen.magic_tuple()} {sys.version} {numba.__version__}"
        return Path(self.cache_path, f"{self._kernel.replace(':', '.')}-{crc32(key.encode()):x}.nbc")

    def _signed(self, data: bytes) -> bytes:
        return crc32(data, self._sources).to_bytes(4) + data

    def _read(self, path: Path) -> bytes | None:
        with suppress(OSError):  # also if another process holds it, on Windows
            if (stored := path.read_bytes()) == self._signed(stored[4:]):
                return stored[4:]
        return None
