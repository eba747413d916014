"""The list of commands, and what they all do on the way in and out."""

import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from glob import glob
from pathlib import Path
from typing import Annotated, Any

from painter.api.artists.library import locate_artist
from painter.base.errors import PainterError
from painter.base.process import start_quickly
from painter.cli import artists, chains, paintings
from painter.cli.parsing import Command, Option, Parser, call, options_of, parse
from painter.cli.terminal import note, print_result, printable
from painter.readers.paths import path_of
from painter.store.atomic import protecting

ABOUT = """Learn a color Markov chain from an artist's paintings, and paint new ones from it.
With no command, open the window."""
BAD_INPUT, INTERRUPTED = 2, 130
INPUTS = ("ARTIST", "FILE", "PAINTING", "SOURCE")  # an option that shows one of these names a file to read,
OUTPUTS = ("output", "sheet")  # unless it is one of these
IN_PLACE = ("add", "remove", "crop", "forms")  # these commands may change the profile that they read


def open_window(file: Annotated[Path | None, Option("[FILE]")]) -> None:
    """Open the window, on an artist or a painting."""
    from painter.gui.shell.app import run

    sys.exit(run(file))


def launcher() -> None:
    """Add Painter to the desktop's menu of applications, on Linux."""
    from painter.gui.shell.desktop import add_to_menu

    print(printable(add_to_menu()))


COMMANDS: dict[str, Command] = {"open": open_window} | {
    command.__name__: command
    for command in (
        launcher,
        artists.artists,
        artists.learn,
        chains.show,
        paintings.paint,
        paintings.render,
        paintings.favorites,
        paintings.edit,
        paintings.things,
        paintings.recipe,
        artists.blend,
        artists.samples,
        artists.add,
        artists.remove,
        artists.crop,
        artists.forms,
        chains.figure,
        chains.new,
        chains.compare,
        chains.identify,
    )
}


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        start_quickly()
        arguments = sys.argv[1:]
        if os.name == "nt":  # its shells leave *.jpg to the program
            arguments = [match for word in arguments for match in glob(word) or [word]]  # noqa: PTH207
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file would get the locale's code page, which on Windows cannot spell most names.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    sys.exit(_status_of(arguments or ["open"]))


def _status_of(words: Sequence[str]) -> int:
    try:
        if words[0] in COMMANDS:
            _run(words[0], words[1:])
        else:
            _tell_about_painter(words)
        sys.stdout.flush()
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # its reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (PainterError, OSError) as error:  # an OSError is from the output, as on a full disk
        note(f"Error: {error}")
    except MemoryError:
        note("Error: there is not enough memory for this job")
    return BAD_INPUT


def _tell_about_painter(words: Sequence[str]) -> None:
    """Its help, its version, or that there is no such command."""
    from importlib import metadata

    listing = "".join(f"\n  {name:11}{command.__doc__}" for name, command in COMMANDS.items())
    parser = Parser("painter", description=ABOUT, epilog=f"commands:{listing}")
    parser.add_argument("--version", action="version", version=f"Painter {metadata.version('painter')}")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help="`painter COMMAND --help` tells more.")
    parser.parse_args(words[:1])


def _run(name: str, words: Sequence[str]) -> None:
    """No command writes over a file that it reads, even with --force."""
    command = COMMANDS[name]
    values = parse(f"painter {name}", command, words)
    if command is open_window:  # it asks before it replaces a file, and has its own way to end
        return call(command, values)
    inputs = cache(lambda: set(map(_identity, _inputs(command, values))))  # listed only if an output exists already
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so a polite kill removes the draft too
    try:
        with protecting(lambda target: name not in IN_PLACE and _identity(target) in inputs()):
            if result := call(command, values):
                print_result(values["as_json"], *result)
    finally:
        signal.signal(signal.SIGTERM, before)


def _inputs(command: Command, values: dict[str, Any]) -> Iterator[Path]:
    from painter.readers.finding import files_in

    for name, option in options_of(command):
        if (value := values[name]) and name not in OUTPUTS and any(word in option.usage for word in INPUTS):
            for word in value if isinstance(value, list) else [value]:
                with suppress(PainterError, OSError):  # the command itself says what is wrong with it
                    path = locate_artist(word) if "ARTIST" in option.usage else path_of(word)
                    yield from filter(Path.exists, files_in(path) if path.is_dir() else [path])


def _identity(path: Path) -> object:
    """The disk's own number for a file, which sees through links and letter case. Some network disks give none."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
