"""The theme that the user chose, or else the system's, kept up as either changes."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QWidget

from painter.gui.session.preferences import prefer, preference
from painter.gui.shell.commands import Actions
from painter.gui.widgets import icons, theme

THEMES = ("system", "light", "dark")


def apply_chosen_theme(window: QWidget) -> None:
    system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.apply(window, {"light": False, "dark": True}.get(preference("theme"), system))


class Appearance(QObject):
    def __init__(self, window: QWidget, actions: Actions) -> None:
        super().__init__(window)
        self._window = window
        group = QActionGroup(self)
        for name in THEMES:
            group.addAction(actions[name]).setChecked(name == preference("theme", "system"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)

    def choose(self, name: str) -> None:
        prefer("theme", name)
        self._follow()

    def _follow(self) -> None:
        apply_chosen_theme(self._window)
        icons.refresh(self._window)
