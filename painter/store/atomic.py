"""Writes a file whole or not at all, whatever happens meanwhile, and says why a file cannot be read or written."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from painter.base.errors import PainterError, require
from painter.store import folders

HELD_PAUSES = (0.02, 0.1, 0.3, 0.6, 1.0)  # seconds between tries; a virus scanner or a sync client soon lets go
SPARE_NAMES = 100
_input_tests: list[Callable[[Path], bool]] = []


@contextmanager
def protecting(is_input: Callable[[Path], bool]) -> Iterator[None]:
    """While this is open, no thread replaces a file that passes this test, even with `force`."""
    _input_tests.append(is_input)
    try:
        yield
    finally:
        _input_tests.remove(is_input)


def check_target(path: str | Path, force: bool) -> None:
    """Refuse now what `replacing` would refuse, so that no slow work is wasted."""
    path = Path(path)
    with explained(path):
        folder = Path(os.path.realpath(path)).parent
        shown = folder if path.is_symlink() else path.parent
        require(folder.is_dir(), f"cannot write {path}: there is no folder {shown}")
        if path.exists():
            require(path.is_file(), f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
            is_read = any(is_input(path) for is_input in _input_tests)
            require(not is_read, f"{path} already exists, and this command reads it; choose another name")
            is_favorite = folder == folders.favorites().resolve()
            require(not is_favorite, f"{path} is one of your favorites, which are never replaced; choose another name")
            require(force, f"{path} already exists; choose another name, or replace it with --force")
            require(os.access(path, os.W_OK), f"cannot write {path}: the file is read-only")
        require(os.access(folder, os.W_OK), f"cannot write {path}: the folder is read-only")


@contextmanager
def replacing(path: str | Path, force: bool = False, rescue: bool = True) -> Iterator[BinaryIO]:
    """A hidden draft beside `path`, which takes its name only once it is complete and on the disk.

    If the finished file cannot have that name, `rescue` keeps it under another, which the error gives.
    """
    path = Path(path)
    check_target(path, force)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".painter-{os.urandom(8).hex()}.part")
    kept = None
    try:
        with explained(path), draft.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            _name_patiently(draft, target, force)
        except OSError as error:
            kept = _under_spare_name(draft, target) if rescue else None
            saved = f". The new file is saved as {kept}" if kept else ""
            require(not isinstance(error, FileExistsError), f"{path} already exists{saved}")
            held = "; another program may have it open" if isinstance(error, PermissionError) else ""
            raise PainterError(f"cannot write {path}: {_reason(error)}{held}{saved}") from error
    finally:
        if kept != draft:
            with suppress(OSError):
                draft.unlink()


def overwrite(path: Path, data: bytes) -> None:
    """For a file of Painter's own state or cache, which no user would look for under another name."""
    with replacing(path, force=True, rescue=False) as file:
        file.write(data)


def _name_patiently(draft: Path, target: Path, force: bool) -> None:
    """On Windows, a file that another program has open can be neither renamed nor replaced."""
    name = _replace if force else _claim
    for pause in HELD_PAUSES:
        with suppress(PermissionError):
            return name(draft, target)
        time.sleep(pause)
    return name(draft, target)


def _replace(draft: Path, target: Path) -> None:
    with suppress(OSError):  # there may be no older file
        shutil.copymode(target, draft)
    draft.replace(target)


def _claim(draft: Path, target: Path) -> None:
    """Take a name only if it is free. Of two processes that link to one name, exactly one succeeds."""
    try:
        os.link(draft, target)
    except OSError:  # the name is taken, or this is a disk without links, such as a memory card
        if target.exists():
            raise FileExistsError from None
        draft.rename(target)


def _under_spare_name(draft: Path, target: Path) -> Path:
    """`a (2).png` for `a.png`, or the next that is free. A draft that can take no name stays as it is."""
    for number in range(2, SPARE_NAMES):
        with suppress(OSError):
            _claim(draft, spare := target.with_stem(f"{target.stem} ({number})"))
            return spare
    return draft


@contextmanager
def reading(path: str | Path) -> Iterator[BinaryIO]:
    with explained(path, "read"), Path(path).open("rb") as file:
        yield file


@contextmanager
def explained(path: str | Path, doing: str = "write") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PainterError(f"cannot {doing} {path}: {_reason(error)}") from error
    except MemoryError as error:
        raise PainterError(f"cannot {doing} {path}: there is not enough memory") from error


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
