"""The artist beside the painting: its samples, and what should be known about them."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from painter.base.words import counted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import bundled
from painter.gui.artists.samples import SampleList
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking
from painter.gui.widgets.basic import STRETCH, action_button, column, icon_button, push_button, row
from painter.gui.widgets.text import label, tip
from painter.model.artist import Artist

INFERRED = "Stroke order is inferred from the pictures."
INFERRED_HELP = (
    "A picture does not record the order of its strokes, so Painter traces it from broad to fine.\n"
    "The chain describes that tracing, not the artist's own sequence."
)
SKIPPED_IN_MESSAGE = 12


class ArtistPanel(QWidget):
    def __init__(self, workspace: Workspace, artist_actions: ArtistActions, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._artist_actions, self._actions = workspace, artist_actions, actions
        self.samples = SampleList()
        self.count, self.about = label("Samples", "heading"), label(role="note", wrap=True)
        self.inferred = label(INFERRED, "note", wrap=True)
        self.inferred.setToolTip(INFERRED_HELP)
        self.account = label(role="note", wrap=True)
        self.skipped = push_button("Skipped files", self._list_skipped, "link")
        self._cropped: list[int] = []
        self.crops = push_button("Cropped pictures", lambda: artist_actions.crop(self._cropped[0]), "link")
        self.save = action_button(actions["save"], "Not saved. Save to library", "link")
        self.own = action_button(actions["open_folder"], "Learn from a folder of your own…", "link")
        tools = row(*(icon_button(actions[name]) for name in ("draw", "add_samples")), gap=0)
        words = column(self.about, row(self.count, STRETCH, tools), gap=4, margins=(3, 0, 8, 0))
        notes = column(
            self.inferred, self.account, self.crops, self.skipped, self.save, self.own, gap=2, margins=(3, 2, 8, 0)
        )
        self.setLayout(column(words, self.samples, notes, gap=2))
        for note in (self.about, self.inferred, self.account, self.crops, self.skipped, self.save):
            note.hide()
        self._menu = QMenu(self)
        self._menu.addAction("Paint from These Samples", self._paint_from_selected)
        self.lend = self._menu.addAction("Lend Forms to the Layout Own", self._toggle_lending)
        self.lend.setCheckable(True)
        self.crop = self._menu.addAction("Crop…", lambda: artist_actions.crop(self.samples.selected[0]))
        self._menu.addAction(actions["remove_samples"])
        self.samples.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.samples.customContextMenuRequested.connect(self._offer_menu)
        self.samples.activated.connect(self._paint_from_selected)
        self.samples.removal_wanted.connect(actions["remove_samples"].trigger)
        self.samples.selectionModel().selectionChanged.connect(self._follow)
        workspace.artist_changed.connect(self._show_artist)
        workspace.changed.connect(self._follow)
        artist_actions.saved_changed.connect(self._follow)
        self._follow()

    def remove_selected(self) -> None:
        self._artist_actions.remove(self.samples.selected)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._follow()

    def _show_artist(self, artist: Artist) -> None:
        self.samples.show_artist(artist)
        self.count.setText(counted(len(artist.samples), "sample") if artist.samples else "A matrix, no samples")
        listing = bundled().get(artist.name)
        self.about.setText(listing.description if listing else "")
        self.about.setVisible(listing is not None)
        self.inferred.setVisible(artist.inferred)
        self._cropped = [place for place, sample in enumerate(artist.samples) if sample.crop and sample.crop.cuts]
        self.crops.setText(f"Cropped {counted(len(self._cropped), 'picture')}. Adjust")
        self.crops.setVisible(bool(self._cropped))
        more = f" (and {len(artist.accounts) - 1:,} more)" if len(artist.accounts) > 1 else ""
        self.account.setText(f"Read {artist.accounts[0]}{more}." if artist.accounts else "")
        self.account.setToolTip(tip("\n".join(artist.accounts[:40])))
        self.account.setVisible(bool(artist.accounts))
        self.skipped.setText(f"Skipped {counted(len(artist.skipped), 'file')}. See why")
        self.skipped.setVisible(bool(artist.skipped))

    def _follow(self) -> None:
        shown = self._workspace.shown
        if shown and shown.spec.artist is self.samples.artist:
            painting = shown.painting
            drawn_on = painting.scene.samples if painting.scene else ()
            self.samples.mark(*(((), ()) if shown.spec.view_only else (painting.mood, drawn_on)))
        self.save.setVisible(self._artist_actions.unsaved)
        self.own.setVisible(not self._artist_actions.unsaved and not self.about.isHidden())
        self._actions["remove_samples"].setEnabled(bool(self.samples.selected) and self.isVisible())

    def _offer_menu(self, at: QPoint) -> None:
        if self.samples.selected and self.samples.artist:
            self.crop.setEnabled(self.samples.artist.samples[self.samples.selected[0]].crop is not None)
            self.lend.setEnabled(all(self.samples.artist.samples[place].forms for place in self.samples.selected))
            self.lend.setChecked(self._all_lend())
            self._menu.popup(self.samples.viewport().mapToGlobal(at))

    def _all_lend(self) -> bool:
        return self.samples.artist is not None and set(self.samples.selected) <= set(self.samples.artist.lenders)

    def _toggle_lending(self) -> None:
        if self.samples.artist:
            self._artist_actions.lend(self.samples.selected, not self._all_lend())

    def _paint_from_selected(self) -> None:
        self._workspace.adjust(samples=self.samples.selected)

    def _list_skipped(self) -> None:
        assert self._workspace.artist
        causes = [f"{skipped.file}: {skipped.reason}" for skipped in self._workspace.artist.skipped]
        message = "\n".join(["These files were not learned.\n", *causes[:SKIPPED_IN_MESSAGE]])
        asking.complain(self, message, "\n".join(causes) if len(causes) > SKIPPED_IN_MESSAGE else "")
