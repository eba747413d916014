"""What the window remembers about itself: its size, its theme and the folders last used."""

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from painter.store import folders


def _store() -> QSettings:
    return QSettings(str(folders.state() / "window.ini"), QSettings.Format.IniFormat)


def preference(key: str, default: str = "") -> str:
    return str(_store().value(key, default))


def prefer(key: str, value: str) -> None:
    _store().setValue(key, value)


def remember_switch(switch: QAction | QAbstractButton, key: str, default: str) -> None:
    switch.setChecked(preference(key, default) == "yes")
    switch.toggled.connect(lambda on: prefer(key, "yes" if on else "no"))
