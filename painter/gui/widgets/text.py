"""Keeps users' words as typed. Qt would otherwise read `<b>` as markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def label(words: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that is never rich text. Roles are title, heading, note and problem."""
    made = QLabel(words, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def tip(words: str) -> str:
    """For a tooltip, which has no plain mode."""
    return f"<span style='white-space: pre-wrap'>{escape(words)}</span>" if words else ""


def sentence(message: str) -> str:
    """An error's message as a sentence. One that opens with a file's name is left as it is."""
    first = message.partition(" ")[0]
    opened = message[0].upper() + message[1:] if first.isalpha() and first.islower() else message
    return opened if opened.endswith((".", "?")) else f"{opened}."
