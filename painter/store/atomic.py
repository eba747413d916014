"""Writes a file whole or not at all, whatever happens meanwhile."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from painter.base.errors import PainterError


class AlreadyThere(PainterError):
    """The target exists, and nobody asked for it to be replaced."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists; choose another name, or replace it with --force")


def check_target(path: str | Path, force: bool = False) -> None:
    """Refuse now what `replacing` would refuse, so that no slow work is wasted."""
    path = Path(path)
    with _explained(path):
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise PainterError(f"cannot write {path}: there is no folder {path.parent}")
        if path.exists():
            if not path.is_file():
                raise PainterError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
            if not force:
                raise AlreadyThere(path)
            if not os.access(path, os.W_OK):
                raise PainterError(f"cannot write {path}: the file is read-only")
        if not os.access(folder, os.W_OK):
            raise PainterError(f"cannot write {path}: the folder is read-only")


@contextmanager
def replacing(path: str | Path, force: bool = False) -> Iterator[BinaryIO]:
    """A hidden draft beside `path`, which takes its name only once it is complete and on the disk."""
    path = Path(path)
    check_target(path, force)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".painter-{os.urandom(8).hex()}.part")
    try:
        with _explained(path):
            with draft.open("x+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if force:
                with suppress(OSError):  # there may be no older file
                    shutil.copymode(target, draft)
                draft.replace(target)
            elif not _claim(draft, target):
                raise AlreadyThere(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _claim(draft: Path, target: Path) -> bool:
    """Take a name only if it is free. Of two processes that link to one name, exactly one succeeds."""
    try:
        os.link(draft, target)
    except OSError:  # the name is taken, or this is a disk without links, such as a memory card
        if target.exists():
            return False
        draft.rename(target)
    return True


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PainterError(f"cannot write {path}: {(error.strerror or str(error)).lower()}") from error
