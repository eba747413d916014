"""The header, with the artist, the tabs and the work in progress, above the tab in front."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from painter.gui.chain.focus import ChainFocus
from painter.gui.shell.activity import Activity, Notice
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import STRETCH, action_button, column, frame, row

STUDIO, CHAIN, GALLERY = range(3)


class Pages(QWidget):
    turned = Signal()

    def __init__(
        self,
        picker: QWidget,
        studio: QWidget,
        gallery: QWidget,
        focus: ChainFocus,
        actions: Actions,
        activities: list[Activity],
    ) -> None:
        super().__init__()
        self._focus, self._undo = focus, actions["undo"]
        self._matrix_button = action_button(actions["matrix"], "Matrix", "toggle")
        self.notice, self.activities = Notice(), activities
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._chain = column()
        self._stack = QStackedWidget()
        for title, page in (("Studio", studio), ("Chain", frame(self._chain)), ("Gallery", gallery)):
            self.tabs.addTab(title)
            self._stack.addWidget(page)
        header = row(
            picker, 14, self.tabs, STRETCH, self.notice, *activities, self._matrix_button, margins=(13, 0, 14, 0)
        )
        header.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        top = frame(header, "top")
        top.setFixedHeight(self.fontMetrics().height() + 26)
        self.setLayout(column(top, self._stack, gap=0))
        self.tabs.currentChanged.connect(self._turn)

    @property
    def current(self) -> int:
        return self.tabs.currentIndex()

    def turn_to(self, page: int) -> None:
        self.tabs.setCurrentIndex(page)

    def _turn(self, page: int) -> None:
        if page == CHAIN and self._chain.isEmpty():  # built only when wanted, so that launch is quick
            from painter.gui.chain.explorer import ChainExplorer

            self._chain.addWidget(ChainExplorer(self._focus, self._undo))
        self._stack.setCurrentIndex(page)
        self._matrix_button.setVisible(page == STUDIO)
        if not self.tabs.hasFocus() and (front := self._stack.currentWidget()):
            front.setFocus()
        self.turned.emit()
