"""Lets a notebook show Painter's objects as pictures and tables."""

from importlib import import_module


class Displayed:
    def _repr_html_(self) -> str:
        """Jupyter asks the object itself, but the pages are made by a layer above it, which is loaded on demand."""
        return str(import_module("painter.api.analysis.notebook").html_of(self))
