"""The envelope of both stored formats: a signature, a version, sizes, and one compressed, checksummed body."""

import json
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeVar

from isal import isal_zlib

from painter.base import limits
from painter.base.errors import PainterError
from painter.files.columns import from_column, to_column

Value = TypeVar("Value")
Migration = Callable[[dict[str, Any]], dict[str, Any]]
HEADER = struct.Struct(">8sIQQQ")  # signature, version, and the bytes of: the packed body, its JSON, its arrays
NONSENSE: Any = (ValueError, TypeError, LookupError, OverflowError, RecursionError, isal_zlib.error)


@dataclass(frozen=True)
class StoredFormat(Generic[Value]):
    noun: str
    signature: bytes
    kind: type[Value]
    most_bytes: int  # unpacked
    migrations: tuple[Migration, ...]  # the first turns version 1's columns into version 2's, and so on

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def pack(self, value: Value) -> bytes:
        raw = bytearray()
        text = json.dumps(to_column(self.kind, [value], raw), separators=(",", ":")).encode()
        self._check_size(f"this {self.noun}", len(text), len(raw))
        packer = isal_zlib.compressobj(2)
        body = packer.compress(text) + packer.compress(raw) + packer.flush()
        return HEADER.pack(self.signature, self.version, len(body), len(text), len(raw)) + body

    def unpack(self, file: BinaryIO, name: str | Path) -> Value:
        header = file.read(HEADER.size)
        if not self.signature.startswith(header[: len(self.signature)]):
            raise PainterError(f"{name} is not a Painter {self.noun}")
        if len(header) < HEADER.size:
            raise cut_off(name)
        _, version, packed, text_size, raw_size = HEADER.unpack(header)
        if version > self.version:
            raise PainterError(
                f"{name} was saved by a newer release of Painter (format {version}; this one reads up to "
                f"{self.version}). Update Painter to open it"
            )
        self._check_size(name, text_size, raw_size)
        if version < 1 or packed > 2 * (text_size + raw_size):
            raise PainterError(f"{name} is damaged: its header makes no sense")
        body = file.read(packed)
        if len(body) < packed:
            raise cut_off(name)
        try:
            return self._build(body, version, text_size, raw_size)
        except PainterError as error:
            raise PainterError(f"{name} is damaged: {error}") from error
        except NONSENSE as error:
            raise PainterError(f"{name} is damaged: it does not hold a valid {self.noun}") from error

    def _build(self, body: bytes, version: int, text_size: int, raw_size: int) -> Value:
        unpacker = isal_zlib.decompressobj()
        data = unpacker.decompress(body, text_size + raw_size + 1)
        if not unpacker.eof or len(data) != text_size + raw_size:
            raise PainterError("it is not the size that its header says")
        columns = json.loads(data[:text_size])
        for migrate in self.migrations[version - 1 :]:
            columns = migrate(columns)
        return from_column(self.kind, columns, 1, memoryview(data)[text_size:])[0]

    def _check_size(self, name: str | Path, text_size: int, raw_size: int) -> None:
        for size, most in ((text_size + raw_size, self.most_bytes), (text_size, limits.STORED_TEXT_BYTES)):
            if size > most:
                raise PainterError(
                    f"{name} is too large: it unpacks to {size / 1e6:,.0f} MB, and the limit is {most / 1e6:,.0f} MB"
                )


def cut_off(name: str | Path) -> PainterError:
    return PainterError(f"{name} is cut off: its end is missing, as after an interrupted copy or download")


@contextmanager
def reading(path: str | Path) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise PainterError(f"cannot read {path}: {(error.strerror or str(error)).lower()}") from error
    except MemoryError as error:
        raise PainterError(f"cannot read {path}: there is not enough memory") from error
