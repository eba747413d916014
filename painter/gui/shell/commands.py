"""The menus and their shortcuts, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from painter.gui.widgets import icons


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    # Spelled out, since Qt's standard keys bring others along on each platform, such as Backspace for Back on Windows.
    keys: tuple[str, ...] = ()
    glyph: str = ""
    help: str = ""
    # "artist"; "recipe", an artist while the Gallery is not in front; "studio", a painting and the Studio tab in front;
    # or "canvas", that with no variations hiding the painting.
    needs: str = ""
    checkable: bool = False


LINE = None
MENUS: dict[str, tuple[Command | None, ...]] = {
    "&File": (
        Command(
            "open_folder",
            "Learn a &Folder of Pictures…",
            ("Ctrl+L",),
            help="Or drop a folder of pictures on the window",
        ),
        Command("open", "&Open…", ("Ctrl+O",), help="Open an artist, pictures, sequences, a table or a painting"),
        Command("new_chain", "&New Chain…", ("Ctrl+N",), help="Type a matrix or sequences, or take a textbook chain"),
        Command("photo", "&Repaint a Photo…", ("Ctrl+R",), needs="recipe"),
        Command("drop_photo", "Stop Repainting the Photo"),
        LINE,
        Command("export", "&Export…", ("Ctrl+E",), "export", "Save as a picture or a print"),
        LINE,
        Command("quit", "&Quit", ("Ctrl+Q", "Ctrl+W")),
    ),
    "&Edit": (
        Command("undo", "&Undo", ("Ctrl+Z",)),
        Command("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
        LINE,
        Command("copy", "&Copy Painting", ("Ctrl+C",), needs="canvas"),
        Command("copy_recipe", "Copy R&ecipe", ("Ctrl+Shift+C",), "copy", "Copy this painting's recipe", "studio"),
        Command("paste_recipe", "&Paste Recipe", ("Ctrl+V",), help="Paint a copied recipe", needs="recipe"),
        LINE,
        Command("reset", "Reset &Settings", glyph="undo", help="Return to the artist's own style", needs="recipe"),
    ),
    "&Artist": (
        Command("add_samples", "&Add Samples…", glyph="plus", help="Add pictures to this artist", needs="artist"),
        Command("remove_samples", "Re&move Selected Samples"),
        Command("draw", "&Draw Samples…", ("Ctrl+D",), "pen", "Draw samples of your own"),
        Command("blend", "&Blend Artists…", ("Ctrl+B",), needs="artist"),
        LINE,
        Command("rename", "&Rename…", ("F2",), needs="artist"),
        Command("save", "&Save to Library", ("Ctrl+S",), help="Keep this artist in your library", needs="artist"),
        Command("save_as", "Save as a &File…", ("Ctrl+Shift+S",), needs="artist"),
    ),
    "&Painting": (
        Command("paint", "&Paint", ("Space", "Ctrl+Return"), help="Paint another", needs="recipe"),
        Command("back", "&Back", ("Alt+Left", "Ctrl+[", "Back"), "back", "The painting before"),
        Command("forward", "&Forward", ("Alt+Right", "Ctrl+]", "Forward"), "forward", "The painting after"),
        LINE,
        Command("variations", "&Variations", ("V",), "grid", "Nine paintings at once", "studio", checkable=True),
        Command("more", "&More Like This", ("M",), help="Nine relatives of this painting", needs="studio"),
        Command(
            "twins",
            "Compare with &No Memory",
            ("T",),
            help="The same colors in random order, beside this painting",
            checkable=True,
        ),
        Command("keep", "&Keep as a Favorite", ("F",), "heart", "Keep it in the gallery", "studio"),
        LINE,
        Command("ask", "&Ask For…", ("A",), "wish", "Ask for things and colors, or leave them out", "canvas"),
        Command("sketch", "Ske&tch", ("S",), "pen", "Draw rough blobs, to be the composition", "canvas", True),
        Command("brush", "Brush &Over", ("B",), "brush", "Brush over an area to paint it again", "canvas", True),
        LINE,
        Command("crop_photo", "&Crop the Photo", ("C",), help="Choose the part of the photo to paint", checkable=True),
        Command("before", "B&efore and After", ("\\",), help="Compare the photo with its painting", checkable=True),
        LINE,
        Command("play", "Play or Pause the &Strokes", ("P",), "play", needs="canvas"),
    ),
    "&View": (
        Command("studio", "&Studio", ("Ctrl+1",)),
        Command("chain", "&Chain", ("Ctrl+2",)),
        Command("gallery", "&Gallery", ("Ctrl+3",)),
        LINE,
        Command("zoom_in", "Zoom &In", ("Ctrl++", "Ctrl+="), "plus", needs="canvas"),
        Command("zoom_out", "Zoom &Out", ("Ctrl+-",), "minus", needs="canvas"),
        Command("zoom_fit", "&Whole Painting", ("Ctrl+0",), "fit", needs="canvas"),
        Command(
            "matrix",
            "&Matrix Beside the Painting",
            ("Ctrl+Shift+M",),
            "panel",
            "Show or hide the matrix",
            checkable=True,
        ),
        Command("full_screen", "&Full Screen", ("F11", "Ctrl+Meta+F")),
        Command("reveal", "Watch New Paintings &Appear", checkable=True),
        LINE,
        Command("system", "S&ystem Theme", checkable=True),
        Command("light", "&Light Theme", checkable=True),
        Command("dark", "&Dark Theme", checkable=True),
    ),
    "&Help": (
        Command("guide", "&How Painter Works", ("F1", "Ctrl+?")),
        Command("about", "&About Painter"),
    ),
}
COMMANDS = {command.name: command for menu in MENUS.values() for command in menu if command}
Actions = Mapping[str, QAction]


def shortcuts_of(command: Command) -> list[QKeySequence]:
    return [QKeySequence(key) for key in command.keys]


def build_menus(window: QMainWindow) -> Actions:
    actions = {}
    for title, commands in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                actions[command.name] = _action(command, window)
                menu.addAction(actions[command.name])
    return actions


def connect(actions: Actions, handlers: Mapping[str, Callable[[], object]]) -> None:
    for name, action in actions.items():
        action.triggered.connect(lambda _=False, deed=handlers[name]: deed())


def _action(command: Command, window: QMainWindow) -> QAction:
    action = QAction(command.text, window, checkable=command.checkable, iconVisibleInMenu=False)
    action.setShortcuts(shortcuts_of(command))
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip((command.help or action.iconText()) + (f" ({keys})" if keys else ""))
    if command.glyph:
        icons.set_icon(action, command.glyph)
    return action
