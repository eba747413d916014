"""The Help menu's two pages."""

from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

GUIDE = """
<h3>From pictures to a print</h3>
<ol>
<li><b>Drop a folder of pictures</b> on the window, or choose an artist at the top left.</li>
<li><b>Press Space</b> until you like what you see. <b>V</b> shows nine at once.</li>
<li><b>Lock</b> what you like, and paint again to change the rest. <b>F</b> keeps a favorite.</li>
<li><b>Export</b> at any size. The PNG can be dropped here later, and printed larger.</li>
</ol>
<h3>What happens</h3>
<p>Painter counts which color follows which in the samples. That gives the matrix on the right: a Markov chain.
A new painting's strokes, in the order in which they are painted, are a true sample of that matrix.
The layout decides where they go, and the artist's hand decides how they look.</p>
<p>Click a color in the matrix to see its strokes. The Chain tab explains the rest.</p>
"""


def show_guide(parent: QWidget) -> None:
    _show(parent, "How Painter Works", GUIDE)


def show_about(parent: QWidget) -> None:
    about = metadata.metadata("painter")
    _show(parent, "About Painter", f"<h3>Painter {about['Version']}</h3><p>{about['Summary']}</p>")


def _show(parent: QWidget, title: str, page: str) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, page, QMessageBox.StandardButton.Close, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
