"""Keeps every command from writing over a file that it reads, even with --force."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from painter.base.errors import PainterError
from painter.store.atomic import protecting

OUTPUTS = ("output", "sheet")
INPUT_METAVARS = ("ARTIST", "FILE", "PAINTING", "SOURCE")  # any other parameter whose help shows one is an input
EXEMPT = ("add", "remove", "crop", "forms", "open")  # `open` asks in the window; the rest change a profile where it is


class InputSafeCommand(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        if self.name in EXEMPT:
            return super().invoke(ctx)
        inputs = cache(lambda: set(self._inputs(ctx.params)))  # listed only if an output exists already
        with protecting(lambda target: _identity(target) in inputs()):
            return super().invoke(ctx)

    def _inputs(self, given: dict[str, Any]) -> Iterator[object]:
        from painter.api.artists.library import locate_artist
        from painter.readers.finding import files_in
        from painter.readers.paths import path_of

        for parameter in self.params:
            value, metavar = given.get(parameter.name or ""), parameter.metavar or ""
            if not value or parameter.name in OUTPUTS or not any(word in metavar for word in INPUT_METAVARS):
                continue
            for word in value if isinstance(value, list | tuple) else [value]:
                with suppress(PainterError, OSError):  # the command itself says what is wrong with it
                    path = locate_artist(word) if "ARTIST" in metavar else path_of(word)
                    yield from map(_identity, filter(Path.exists, files_in(path) if path.is_dir() else [path]))


def _identity(path: Path) -> object:
    """The disk's own number for a file, which sees through links and letter case. Some network disks give none."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
