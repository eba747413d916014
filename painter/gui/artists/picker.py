"""The artist's name, which opens the menu of bundled, saved and recent artists."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidgetAction

from painter.api.artists import list_artists
from painter.api.session import recent_artists
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import title_of
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import Line, row
from painter.gui.widgets.text import caption, label, tip

ARROW_ROOM = 26
WAYS_IN = ("open_folder", "open", "draw", "blend")


def known_artists() -> dict[str, list[tuple[str, Path, str]]]:
    """Under each heading, the name, path and description of each artist."""
    listed = list_artists()
    names = {listing.name for listing in listed}
    return {
        "Recent": [(each.name, each.path, "") for each in recent_artists() if each.name not in names],
        "Your library": [(each.name, each.path, "") for each in listed if not each.bundled],
        "Bundled": [(title_of(each.name), each.path, each.description) for each in listed if each.bundled],
    }


class ArtistPicker(QPushButton):
    def __init__(self, workspace: Workspace, artist_actions: ArtistActions, actions: Actions, width: int) -> None:
        super().__init__()
        self._artist_actions, self._actions = artist_actions, actions
        self.setAccessibleName("Artist")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedWidth(width)
        self.name = Line("artist")
        self.setLayout(row(self.name, margins=(10, 0, ARROW_ROOM, 0)))
        self.name.say("Choose an artist")
        self.list = QMenu(self, toolTipsVisible=True)
        self.list.setMinimumWidth(width)
        self.list.aboutToShow.connect(self._fill)
        self.setMenu(self.list)
        workspace.artist_changed.connect(lambda artist: self.show_name(artist.name))

    def show_name(self, name: str) -> None:
        self.name.say(title_of(name), f"{title_of(name)}\nClick to choose another artist")
        self.setAccessibleDescription(title_of(name))

    def _fill(self) -> None:
        self.list.clear()
        self.list.addActions([self._actions[name] for name in WAYS_IN])
        for heading, artists in known_artists().items():
            if artists:
                self.list.addSeparator()
                self.list.addAction(self._heading(heading))
            for name, path, description in artists:
                action = self.list.addAction(caption(name))
                action.setToolTip(tip(description or name))
                action.triggered.connect(partial(self._choose, path), Qt.ConnectionType.QueuedConnection)

    def _heading(self, words: str) -> QWidgetAction:
        action = QWidgetAction(self.list)
        action.setDefaultWidget(label(words, "section"))
        action.setEnabled(False)
        return action

    def _choose(self, path: Path, checked: bool = False) -> None:
        self._artist_actions.load(path)
