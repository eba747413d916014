"""The envelope of both stored formats: a signature, a version, sizes, and one compressed, checksummed body."""

import io
import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import index
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeVar

import numpy as np
from isal import igzip, isal_zlib

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.store.atomic import reading
from painter.store.columns import from_column, to_column

Value = TypeVar("Value")
Migration = Callable[[dict[str, Any], list[Array]], None]  # changes the columns and their arrays in place
NUMBER_TYPES = {np.dtype(code).name: np.dtype(code).newbyteorder("<") for code in "?bBhHiIqQefd"}
MOST_ARRAYS = 1000  # there is one for each array field of the model
HEADER = struct.Struct(">8sIQQQ")  # signature, version, and the bytes of: the packed body, its JSON, its arrays
CUT_OFF = "is cut off: its end is missing, as after an interrupted copy or download"
NONSENSE: Any = (ValueError, TypeError, LookupError, OverflowError, RecursionError, OSError, EOFError, isal_zlib.error)


@dataclass(frozen=True)
class StoredFormat(Generic[Value]):
    noun: str
    signature: bytes
    kind: type[Value]
    most_bytes: int  # unpacked
    migrations: tuple[Migration, ...] = ()  # the first turns version 1's columns into version 2's, and so on

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def pack(self, value: Value) -> bytes:
        arrays: list[Sequence[Array]] = []
        columns = to_column(self.kind, [value], arrays)
        table = [(parts[0].dtype.name, sum(part.size for part in parts)) for parts in arrays]
        text = json.dumps({"arrays": table, "columns": columns}, separators=(",", ":")).encode()
        raw_size = _bytes_in(table)
        self._check_size(f"this {self.noun}", len(text), raw_size)
        packed = io.BytesIO()
        with igzip.IGzipFile(fileobj=packed, mode="wb", compresslevel=2, mtime=0) as body:
            body.write(text)
            for parts, (number_type, _) in zip(arrays, table, strict=True):
                for plane in _planes(np.concatenate(parts, axis=None, dtype=NUMBER_TYPES[number_type])):
                    body.write(plane.tobytes())
        return HEADER.pack(self.signature, self.version, packed.tell(), len(text), raw_size) + packed.getbuffer()

    def read(self, path: str | Path) -> Value:
        with reading(path) as file:
            return self.unpack(file, path)

    def unpack(self, file: BinaryIO, name: str | Path) -> Value:
        header = file.read(HEADER.size)
        require(self.signature.startswith(header[: len(self.signature)]), f"{name} is not a Painter {self.noun}")
        require(len(header) == HEADER.size, f"{name} {CUT_OFF}")
        _, version, packed, text_size, raw_size = HEADER.unpack(header)
        require(
            version <= self.version,
            f"{name} was saved by a newer release of Painter (format {version}; this one reads up to "
            f"{self.version}). Update Painter to open it",
        )
        self._check_size(name, text_size, raw_size)
        require(version and packed <= 2 * (text_size + raw_size), f"{name} is damaged: its header makes no sense")
        require(len(body := file.read(packed)) == packed, f"{name} {CUT_OFF}")
        try:
            return self._build(body, version, text_size, raw_size)
        except NONSENSE as error:
            cause = error if isinstance(error, PainterError) else f"it does not hold a valid {self.noun}"
            raise PainterError(f"{name} is damaged: {cause}") from error

    def _build(self, packed: bytes, version: int, text_size: int, raw_size: int) -> Value:
        with igzip.IGzipFile(fileobj=io.BytesIO(packed), mode="rb") as body:
            contents = json.loads(body.read(text_size))
            table, columns = contents["arrays"], contents["columns"]
            sound = len(table) <= MOST_ARRAYS and all(count >= 0 for _, count in table)
            require(sound and _bytes_in(table) == raw_size, "it is not the size that its header says")
            arrays = [np.empty(count, NUMBER_TYPES[number_type]) for number_type, count in table]
            for array in arrays:
                for plane in _planes(array):
                    plane[:] = np.frombuffer(body.read(len(plane)), np.uint8, len(plane))
            require(not body.read(1), "it is longer than its header says")  # the end also checks the checksum
        for migrate in self.migrations[version - 1 :]:
            migrate(columns, arrays)
        return from_column(self.kind, columns, 1, arrays)[0]

    def _check_size(self, name: str | Path, text_size: int, raw_size: int) -> None:
        for size, most in ((text_size + raw_size, self.most_bytes), (text_size, limits.STORED_TEXT_BYTES)):
            sizes = f"it unpacks to {size / 1e6:,.0f} MB, and the limit is {most / 1e6:,.0f} MB"
            require(size <= most, f"{name} is too large: {sizes}")


def _planes(numbers: Array) -> Array:
    """A view of every number's first byte, then every second byte: like bytes side by side compress far better."""
    return numbers.view(np.uint8).reshape(-1, numbers.itemsize).T


def _bytes_in(table: list[tuple[str, int]]) -> int:
    return sum(NUMBER_TYPES[number_type].itemsize * index(count) for number_type, count in table)
