"""The two ways to make an artist inside the window."""

from PySide6.QtWidgets import QWidget

from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.blend import BlendDialog
from painter.gui.artists.pad import NAME, Pad
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.asking import answered


def draw(window: QWidget, workspace: Workspace, artist_actions: ArtistActions) -> None:
    pad = Pad(window, can_add=workspace.artist is not None)
    while pad.exec():  # the drawings stay on the pad until the artist_actions has taken them
        if artist_actions.add(pad.pictures()) if pad.adding else artist_actions.learn(pad.pictures(), NAME):
            break
        pad.adding = False
    pad.deleteLater()


def blend(window: QWidget, workspace: Workspace, artist_actions: ArtistActions) -> None:
    if workspace.setup:
        dialog = BlendDialog(window, workspace.setup)
        if answered(dialog) and dialog.work:
            artist_actions.adopt(dialog.work)
