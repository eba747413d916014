"""Renders the quick stand-ins that cover the canvas until the real painting is ready."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.gui.widgets.images import to_image
from painter.model.painting import Surface


class DraftImage(NamedTuple):
    image: QImage
    aspect: float


class Drafts(QObject):
    """Each draft that is begun is let finish, so that pictures keep coming while a slider moves."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.latest: DraftImage | None = None

    def show(self, make: Callable[[Progress], Surface | None], size: tuple[int, int]) -> None:
        def rendered(progress: Progress) -> DraftImage | None:
            from painter.render.replay import render

            surface = make(progress)
            return DraftImage(to_image(render(surface, size)), surface.aspect) if surface else None

        self.job.follow(rendered, self._take, failed=lambda _: None)  # the real painting reports any failure

    def clear(self) -> None:
        self.job.cancel()
        self._take(None)

    def _take(self, draft: DraftImage | None) -> None:
        if draft is not self.latest:
            self.latest = draft
            self.changed.emit()
