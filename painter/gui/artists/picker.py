"""The artist's name, which opens the chooser of bundled, saved and recent artists."""

from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPushButton

from painter.api.artists.library import list_artists, load_artist
from painter.api.history.session import holds_unsaved, recent_artists
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import first_picture, title_of
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import STRETCH, Line, action_button, named, row
from painter.gui.widgets.controls import Option
from painter.gui.widgets.images import cropped, to_image
from painter.gui.widgets.thumbnails import Chooser, Thumbnails
from painter.model.artist import Artist
from painter.model.sample import GAP
from painter.store import folders

ARROW_ROOM = 26
CELLS = (8, 11)  # down and across, in the cover of an artist without pictures
KEPT_COVERS = 200
UNSAVED, UNSAVED_HELP = " (unsaved)", "Your changes, kept here until you save or discard them"
WAYS_IN = {"open_folder": "Learn a folder…", "open": "Open a file…", "draw": "Draw samples…", "blend": "Blend…"}
EXPLANATION = "Each paints in the colors and brushwork of its samples. Drop a folder of pictures to add your own."


def known_artists() -> list[Option]:
    """Each artist's title, path and description: the bundled ones, then the user's by name, so that none moves."""
    listed, recent = list_artists(), recent_artists()
    names = {listing.name for listing in listed}
    own = [Option(each.name, each.path, each.description) for each in listed if not each.bundled]
    for each in recent:
        if holds_unsaved(each.path):
            own.append(Option(title_of(each.name) + UNSAVED, each.path, UNSAVED_HELP))
        elif not names & {each.name, folders.file_stem(each.name)}:
            own.append(Option(each.name, each.path, "Used recently, and not in your library"))
    own.sort(key=lambda option: (option.words.casefold(), option.value))
    return [Option(title_of(each.name), each.path, each.description) for each in listed if each.bundled] + own


class ArtistPicker(QPushButton):
    def __init__(self, workspace: Workspace, artist_actions: ArtistActions, actions: Actions, width: int) -> None:
        super().__init__()
        named(self, "Artist").setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._artist_actions = artist_actions
        self.setProperty("role", "drop-down")
        self.setFixedWidth(width)
        self.name = Line("artist")
        self.setLayout(row(self.name, margins=(10, 0, ARROW_ROOM, 0)))
        self.name.say("Choose an artist")
        ways_in = [action_button(actions[name], words) for name, words in WAYS_IN.items()]
        self.chooser = Chooser(self, "Artist", EXPLANATION, row(*ways_in, STRETCH))
        self.chooser.chosen.connect(artist_actions.load, Qt.ConnectionType.QueuedConnection)
        for button in ways_in:
            button.released.connect(self.chooser.hide)
        self.clicked.connect(self._open)
        workspace.artist_changed.connect(self._show_name)

    def _show_name(self, artist: Artist) -> None:
        self.name.say(title := title_of(artist.name), f"{title}\nClick to choose another artist")
        self.setAccessibleDescription(title)

    def _open(self) -> None:
        options, grid = known_artists(), self.chooser.grid
        title = self.accessibleDescription() + UNSAVED * self._artist_actions.unsaved
        current = next((option.value for option in options if option.words == title), None)
        grid.images.clear()
        self.chooser.offer(self, options, current, partial(_covers, options, grid.picture_size))


def _covers(options: list[Option], size: tuple[int, int], progress: Progress) -> Thumbnails:
    for _, path, _ in options:
        with suppress(PainterError, OSError):  # choosing it says what is wrong
            yield path, _cover(path, path.stat().st_mtime_ns, size)


@lru_cache(maxsize=KEPT_COVERS)
def _cover(path: Path, modified: int, size: tuple[int, int]) -> QImage:
    """The first sample picture of a profile or a bundled folder, or else the artist's first colors as squares."""
    if path.is_dir() and (picture := first_picture(path)):  # which saves learning the folder
        return cropped(QImage(str(picture)), *size)
    artist, most = load_artist(path), CELLS[0] * CELLS[1]
    if features := next((sample.features for sample in artist.samples if sample.features), None):
        return cropped(to_image(features.thumbnail), *size)
    states = [state for sample in artist.samples[:most] for state in sample.states[:most] if state != GAP]
    return to_image(artist.palette.rgb[np.resize(states or range(len(artist.palette)), CELLS)]).scaled(*size)
