"""Lets a notebook show Painter's objects as pictures and tables."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    """Jupyter asks the object itself for its page. The package's root, which may import any layer, says how."""

    _repr_html_: ClassVar[Callable[["Displayed"], str]]
