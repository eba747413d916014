"""The list of commands, and what they all do on the way out."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Annotated, cast

import typer

from painter.base import precompiling
from painter.base.errors import PainterError
from painter.cli import artists, chains, directing, paintings
from painter.cli.chains import figure, show
from painter.cli.inputs import InputSafeCommand
from painter.cli.terminal import note, printable

BAD_INPUT = 2
YOUNG_OBJECTS = 30_000

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # importing Rich would double the time that help takes
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


@app.callback(invoke_without_command=True)
def painter(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Learn a color Markov chain from an artist's paintings, and paint new ones from it.

    With no command, open the window.
    """
    if version:
        from importlib import metadata

        print(f"Painter {metadata.version('painter')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_window()
    elif context.invoked_subcommand != "open":  # a polite kill then removes the draft, as Ctrl-C does
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        context.call_on_close(lambda: signal.signal(signal.SIGTERM, before))


def open_window(file: Annotated[Path | None, typer.Argument(metavar="[FILE]", show_default=False)] = None) -> None:
    """Open the window, on an artist or a painting."""
    from painter.gui.shell.app import run

    raise typer.Exit(run(file))


def launcher() -> None:
    """Add Painter to the desktop's menu of applications, on Linux."""
    from painter.gui.shell.launcher import add_to_menu

    print(printable(str(add_to_menu())))


app.command("open")(open_window)
app.command()(launcher)
for command in (artists.artists, artists.learn, show, paintings.paint, paintings.render, paintings.favorites):
    app.command()(command)
for command in (directing.edit, directing.things, directing.recipe):
    app.command()(command)
for command in (artists.blend, artists.samples, artists.add, artists.remove, artists.crop, artists.forms):
    app.command()(command)
for command in (figure, chains.new, chains.compare, chains.identify):
    app.command()(command)
for registered in app.registered_commands:
    registered.cls = directing.EditCommand if registered.callback is directing.edit else InputSafeCommand


def start_quickly() -> None:
    """Settings for the whole process, which together save a quarter of a short command's time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Painter shares out the cores, and idle BLAS threads spin
    gc.set_threshold(YOUNG_OBJECTS)  # importing NumPy and Numba makes many objects and no garbage
    atexit.register(gc.freeze)  # nor need they be searched on the way out
    sys.modules.setdefault("scipy", cast(ModuleType, None))  # if installed, Numba would import it only to find it there
    precompiling.enable()


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        start_quickly()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file would get the locale's code page, which on Windows cannot spell most names.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="painter")
    except (PainterError, OSError) as error:  # an OSError is from the output, as on a full disk
        note(f"Error: {error}")
        sys.exit(BAD_INPUT)
    except MemoryError:
        note("Error: there is not enough memory for this job")
        sys.exit(BAD_INPUT)
