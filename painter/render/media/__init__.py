"""The media. To add one, write a module here that defines `MEDIUM`, and give its name a line in `MEDIA`."""

from importlib import import_module
from types import ModuleType

from painter.base.errors import require

MEDIA = {
    "oil": "Bristle marks, dry tails and lit relief on canvas",
    "flat": "Exact shapes in solid color",
    "watercolor": "Translucent glazes with darkened edges, on rough paper",
    "ink": "Woodblock color, graded washes and crisp lines on fibrous paper",
    "pastel": "Chalk on a toothed ground",
}


def load_medium(name: str) -> ModuleType:
    """The module that defines it."""
    require(name in MEDIA, f"there is no medium named {name!r}; choose from {', '.join(MEDIA)}")
    return import_module(f"{__name__}.{name}")
