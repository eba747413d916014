"""The ways to make an artist inside the window."""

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
    if workspace.spec:
        dialog = BlendDialog(window, workspace.spec)
        if answered(dialog) and dialog.painted:
            artist_actions.adopt(dialog.painted)


def type_chain(window: QWidget, artist_actions: ArtistActions) -> bool:
    """Opens the New Chain dialog. Returns whether a chain was made."""
    from painter.gui.chain.new_chain import NewChainDialog

    dialog, made = NewChainDialog(window), False
    while not made and dialog.exec() and dialog.artist:  # what was typed stays until it has been taken
        made = artist_actions.take_new(dialog.artist)
    dialog.deleteLater()
    return made
