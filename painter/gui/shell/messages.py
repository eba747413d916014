"""The Help menu's two pages, and what happens after an unexpected error: a plain dialog, a log, and no crash."""

import time
import traceback
from contextlib import suppress
from functools import partial
from importlib import metadata

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from painter.base.errors import PainterError
from painter.gui.widgets.asking import complain
from painter.gui.widgets.basic import sentence
from painter.store import folders

GUIDE = """
<h3>From pictures to a print</h3>
<ol>
<li><b>Drop a folder of pictures</b> on the window, or choose an artist at the top left.</li>
<li><b>Press Space</b> until you like what you see. <b>V</b> shows nine at once.</li>
<li><b>Lock</b> what you like, and paint again to change the rest. <b>F</b> adds a favorite to the Gallery.</li>
<li><b>Click a thing</b> to move, recolor or remove it. <b>Ask for</b> adds things and colors, and <b>Sketch</b>
lets you draw where they go.</li>
<li><b>Export</b> at any size. The PNG can be dropped here later, and printed larger.</li>
</ol>
<h3>What happens</h3>
<p>Painter counts which color follows which in the samples. That gives the matrix on the right: a Markov chain.
A new painting's strokes, in the order in which they are painted, are a true sample of that matrix.
The layout decides where they go, and the artist's hand decides how they look.</p>
<p>Click a color in the matrix to see its strokes. The Chain tab explains the rest.</p>
"""


def show_about(parent: QWidget) -> None:
    about = metadata.metadata("painter")
    QMessageBox.about(parent, "About Painter", f"<h3>Painter {about['Version']}</h3><p>{about['Summary']}</p>")


LOG_BYTES = 1_000_000


def report(window: QWidget, _: object, error: BaseException, __: object) -> None:
    """For `sys.excepthook`. While its dialog is open, further errors go only to the log."""
    if isinstance(error, PainterError):  # a control asked for something that is past a limit
        complain(window, sentence(str(error)))
        return
    details = "".join(traceback.format_exception(error))
    message = "Something unexpected went wrong. Your painting is still here."
    path = folders.logs() / "painter.log"
    with suppress(OSError), path.open("a", encoding="utf-8", errors="replace") as log:
        if log.tell() > LOG_BYTES:
            log.truncate(0)
        log.write(f"{time.ctime()} {details}")
        message += f"\n\nThe details are in {path}"
    QTimer.singleShot(0, window, partial(complain, window, message, details))  # never from inside a paint event
