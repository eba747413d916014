"""What happens when something goes wrong that nobody foresaw: a plain dialog, a log, and the window carries on."""

import logging
import traceback
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from painter.gui.widgets.asking import complain
from painter.store import folders

LOG_BYTES = 1_000_000


def report(window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """For `sys.excepthook`. While its dialog is open, further errors go only to the log."""
    details = "".join(traceback.format_exception(kind, error, trace))
    message = "Something unexpected went wrong. Your painting is still here."
    path = folders.logs() / "painter.log"
    with suppress(OSError):
        log = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace")
        log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.emit(logging.makeLogRecord({"msg": details}))
        log.close()
        message += f"\n\nThe details are in {path}"
    QTimer.singleShot(0, window, partial(complain, window, message, details))  # never from inside a paint event
