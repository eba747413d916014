"""The menus and their shortcuts, as data, and when each command can be done."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from painter.gui.session.workspace import Workspace
from painter.gui.widgets import theme

STUDIO, CHAIN, GALLERY = range(3)  # the tabs


class Command(NamedTuple):
    name: str
    text: str
    # Spelled out, since Qt's standard keys bring others along on each platform, such as Backspace for Back on Windows.
    keys: str = ""
    needs: str = ""  # the conditions in `enable` that must all hold
    help: str = ""
    glyph: str = ""


LINE = None
MENUS: dict[str, tuple[Command | None, ...]] = {
    "&File": (
        Command("open_folder", "Learn a &Folder of Pictures…", "Ctrl+L", help="Or drop a folder on the window"),
        Command("open", "&Open…", "Ctrl+O", help="Open an artist, pictures, sequences, a table or a painting"),
        Command("new_chain", "&New Chain…", "Ctrl+N", help="Type a matrix or sequences, or take a textbook chain"),
        Command("photo", "&Repaint a Photo…", "Ctrl+R", "recipe", "Repaint a photo in this artist's manner", "photo"),
        Command("drop_photo", "Stop Repainting the Photo", needs="recipe photo"),
        Command("open_sketch", "Open a &Sketch…", needs="canvas paintable"),
        Command("open_palette", "Open a &Palette…", needs="canvas paintable"),
        LINE,
        Command("export", "&Export…", "Ctrl+E", "exportable", "Save as a picture or a print", "export"),
        LINE,
        Command("quit", "&Quit", "Ctrl+Q Ctrl+W"),
    ),
    "&Edit": (
        Command("undo", "&Undo", "Ctrl+Z", "recipe undo"),
        Command("redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", "recipe redo"),
        LINE,
        Command("copy", "&Copy Painting", "Ctrl+C", "canvas"),
        Command("copy_recipe", "Copy R&ecipe", "Ctrl+Shift+C", "studio"),
        Command("paste_recipe", "&Paste Recipe", "Ctrl+V", "recipe"),
        LINE,
        Command("reset", "Reset All &Settings", "", "recipe paintable", "Leave everything to the artist again"),
    ),
    "&Artist": (
        Command("add_samples", "&Add Samples…", "", "artist", "Or drop pictures on the samples"),
        Command("remove_samples", "Re&move Selected Samples", needs="studio samples"),
        Command("draw", "&Draw Samples…", "Ctrl+D"),
        Command("blend", "&Blend Artists…", "Ctrl+B", "artist"),
        LINE,
        Command("rename", "&Rename…", "F2", "artist"),
        Command("save", "&Save to Library", "Ctrl+S", "artist"),
        Command("save_as", "Save as a &File…", "Ctrl+Shift+S", "artist"),
    ),
    "&Painting": (
        Command("paint", "&Paint", "Space Ctrl+Return", "recipe", "Paint another"),
        Command("back", "&Back", "Alt+Left Ctrl+[ Back", "recipe back", "The painting before", "back"),
        Command("forward", "&Forward", "Alt+Right Ctrl+] Forward", "recipe forward", "The painting after", "forward"),
        LINE,
        Command("lock_composition", "Lock Composition", needs="recipe"),
        Command("lock_color", "Lock Colors", needs="recipe"),
        Command("lock_brush", "Lock Brushwork", needs="recipe"),
        LINE,
        Command("variations", "&Variations", "V", "studio", "Nine paintings at once", "grid"),
        Command("more", "&More Like This", "M", "studio"),
        Command("twins", "Compare with &No Memory", "T", "studio paintable", "The same colors in random order"),
        Command("favorite", "Add to the &Gallery", "F", "studio", "Add this painting to the Gallery", "heart"),
        LINE,
        Command("ask", "&Ask For…", "A", "canvas paintable", "Add things and colors, or leave them out", "wish"),
        Command("sketch", "Ske&tch", "S", "canvas paintable", "Draw roughly what the painting should show", "pen"),
        Command("brush", "Brush &Over", "B", "canvas", "Brush over an area to paint it again, or to erase it", "brush"),
        Command("erase", "E&rase with the Brush", "E", "canvas", "Take out what you brush over"),
        Command("flip", "F&lip the Painting", "H", "canvas", "Mirror it, left to right"),
        LINE,
        Command("crop_photo", "&Crop the Photo", "C", "canvas photo", "Choose the part of the photo to paint"),
        Command("before", "B&efore and After", "\\", "canvas photo", "Compare the photo with its painting"),
        LINE,
        Command("play", "Play or Pause the &Strokes", "P", "canvas", glyph="play"),
    ),
    "&View": (
        Command("studio", "&Studio", "Ctrl+1"),
        Command("chain", "&Chain", "Ctrl+2"),
        Command("gallery", "&Gallery", "Ctrl+3"),
        LINE,
        Command("zoom_in", "Zoom &In", "Ctrl++ Ctrl+=", "canvas"),
        Command("zoom_out", "Zoom &Out", "Ctrl+-", "canvas"),
        Command("zoom_fit", "&Whole Painting", "Ctrl+0", "canvas"),
        Command("matrix", "&Matrix Beside the Painting", "Ctrl+Shift+M"),
        Command("full_screen", "&Full Screen", "F11 Ctrl+Meta+F"),
        Command("reveal", "Watch New Paintings &Appear"),
        LINE,
        Command("system", "S&ystem Theme"),
        Command("light", "&Light Theme"),
        Command("dark", "&Dark Theme"),
    ),
    "&Help": (Command("guide", "&How Painter Works", "F1 Ctrl+?"), Command("about", "&About Painter")),
}
CHECKABLE = "lock_composition lock_color lock_brush variations twins sketch brush erase crop_photo before matrix reveal"
THEMES = ("system", "light", "dark")
COMMANDS = {command.name: command for menu in MENUS.values() for command in menu if command}
Actions = Mapping[str, QAction]


def build_menus(window: QMainWindow) -> Actions:
    actions: dict[str, QAction] = {}
    for title, commands in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                menu.addAction(actions.setdefault(command.name, _action(command, window)))
    return actions


def enable(actions: Actions, workspace: Workspace, tab: int, samples_selected: list[int]) -> None:
    """No command changes a painting that is out of sight."""
    spec, history, studio = workspace.spec, workspace.history, workspace.shown and tab == STUDIO
    conditions = {
        "artist": spec,
        "recipe": spec and tab != GALLERY,
        "paintable": workspace.paintable,
        "photo": spec and spec.photo,
        "exportable": workspace.shown or tab == GALLERY,
        "studio": studio,
        "canvas": studio and not (actions["variations"].isChecked() or actions["twins"].isChecked()),
        "samples": samples_selected,
        "undo": history.can_undo,
        "redo": history.can_redo,
        "back": history.can_step(-1),
        "forward": history.can_step(1),
    }
    for name, command in COMMANDS.items():
        actions[name].setEnabled(all(conditions[need] for need in command.needs.split()))


def _action(command: Command, window: QMainWindow) -> QAction:
    checkable = command.name in (*CHECKABLE.split(), *THEMES)
    action = QAction(command.text, window, checkable=checkable, iconVisibleInMenu=False)
    action.setShortcuts(list(map(QKeySequence, command.keys.split())))
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip((command.help or action.iconText()) + f" ({keys})" * bool(keys))
    if command.glyph:
        theme.set_icon(action, command.glyph)
    return action
