"""Keeps Numba from loading compiled code that is out of date or damaged.

Numba checks a cached kernel only against the file that defines it, and runs whatever bytes it finds. So each cache
file gets a trailer: a checksum of its own bytes and of every source file that the kernel could depend on. Numba reads
the file as a pickle, which ignores the trailer. A file with a wrong trailer is deleted, and the kernel compiles again.
"""

import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r"^import ([\w.]+)|^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_TRAILER = b"%08x\n"
_TRAILER_SIZE = len(_TRAILER % 0)
_PICKLE_END = b"."


@cache
def _source(module: str) -> tuple[bytes, list[str]]:
    """A loaded module's text, and the loaded modules that it imports from Painter or from its own package."""
    file = getattr(sys.modules.get(module), "__file__", None)
    try:
        text = Path(file).read_bytes() if file else b""
    except OSError:  # typed at a prompt, or inside an archive
        text = b""
    named = []
    for whole, parent, members in _IMPORT.findall(text.decode(errors="replace")):
        named += [whole or parent, *(f"{parent}.{member}" for member in re.findall(r"\w+", members))]
    packages = "painter", module.partition(".")[0]
    return text, [name for name in named if name in sys.modules and name.partition(".")[0] in packages]


@cache
def source_checksum(*modules: str) -> int:
    """Changes with the text of these modules, and of all that they import at their top, however indirectly."""
    found, checksum = list(modules), 0
    for module in found:
        text, imported = _source(module)
        found += [name for name in dict.fromkeys(imported) if name not in found]
        checksum = zlib.crc32(text, checksum)
    return checksum


@dataclass(frozen=True)
class CacheFiles:
    """The index and the machine code that Numba has stored for one function."""

    folder: Path
    name: str  # as Numba's files begin: the module's last name, then the function's
    checksum: int  # of its sources

    def valid(self) -> bool:
        """Whether there are files, and each has the right trailer."""
        checks = [data[-_TRAILER_SIZE:] == self._trailer(data[:-_TRAILER_SIZE]) for _, data in self._read()]
        return bool(checks) and all(checks)

    def discard(self) -> None:
        for path, _ in self._read():
            path.unlink(missing_ok=True)

    def sign_new(self) -> None:
        for path, data in self._read():
            if data.endswith(_PICKLE_END):
                with path.open("ab") as file:
                    file.write(self._trailer(data))

    def _trailer(self, data: bytes) -> bytes:
        return _TRAILER % zlib.crc32(data, self.checksum)

    def _read(self) -> Iterator[tuple[Path, bytes]]:
        for path in self.folder.glob("*.nb[ic]"):
            if path.name.startswith(f"{self.name}-"):
                with suppress(FileNotFoundError):  # another process has just discarded it
                    yield path, path.read_bytes()
