"""The registry of layouts. Importing it loads none of them, so that listing them is instant."""

from importlib import import_module
from typing import Any

from painter.base.errors import require
from painter.model.recipe import AUTO

OWN, SKETCH = "own", "sketch"
LAYOUTS = {
    OWN: "A new composition from the forms in the artist's samples.",
    "hills": "Fields, roads, farms and trees under a wide sky.",
    "water": "A river, a bay or a cliff, with boats and reflections.",
    "peaks": "Layered mountains above mist and sea.",
    "woods": "A path among trunks, toward a clearing.",
    "garden": "Masses of foliage and flowers, or lilies on water.",
    "bouquet": "A still life of flowers or fruit.",
    "currents": "Streams of color that wind around eddies.",
    "blocks": "Ruled rectangles and bars.",
    "shapes": "Floating discs, arcs, wedges and lines.",
    "ribbons": "The walks as flowing bands, stroke beside stroke.",
    "weave": "The walks as threads, laid side by side in a basket weave.",
    "strip": "One walk from START to END, as a row of squares.",
}
PATHS = ("strip", "weave", "ribbons")


def load(name: str) -> Any:
    """A PathLayout, or a layout whose `scene` takes a request."""
    require(name in LAYOUTS, f"there is no layout {name!r}; choose from {AUTO}, {', '.join(LAYOUTS)}")
    if name in PATHS:
        return import_module("painter.scenes.paths").LAYOUTS[name]
    module = "own.layout" if name == OWN else f"built_in.layouts.{name}"
    return import_module(f"painter.scenes.{module}").LAYOUT
