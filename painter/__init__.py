"""Learn a color Markov chain from an artist's paintings, and paint new ones from it.

    artist = painter.learn("paintings/monet")
    artist.chain.steady_state
    painter.paint(artist, seed=7).save("dawn.png")

Each name is imported when it is first used, so that the command line starts at once.
"""

from importlib import import_module
from typing import Any

from painter.base.display import Displayed

_PUBLIC = {
    "base.errors": ("Canceled", "PainterError"),
    "markov.chain": ("Chain",),
    "model.artist": ("Artist",),
    "model.edit": ("Edit",),
    "model.kinds": ("KINDS",),
    "model.recipe": ("Recipe",),
    "model.sketch": ("Blob", "Label", "Sketch"),
    "scenes.sketch.parts": ("labels_of",),
    "scenes.registry": ("LAYOUTS",),
    "render.media": ("MEDIA",),
    "api.artists.library": ("list_artists", "load_artist", "save_artist"),
    "api.paintings.artwork": ("Artwork", "open_painting"),
    "api.analysis": ("Analysis", "analyze"),
    "api.exporting.batch": ("export_set", "paint_batch", "paint_photos"),
    "api.artists.blending": ("blend",),
    "api.analysis.comparison": ("Comparison", "compare", "identify"),
    "api.paintings.directing": ("edit", "things"),
    "api.artists.editing": (
        "save_matrix",
        "with_color",
        "with_forms",
        "with_matrix",
        "with_probability",
        "with_row",
        "without_edits",
    ),
    "api.artists.matrices": ("new_chain", "textbook_chain"),
    "gui.chain.figures": ("figure",),
    "api.exporting.export": ("Export",),
    "api.artists.learning": ("add_samples", "crop_samples", "learn", "remove_samples", "with_colors", "with_order"),
    "api.paintings.recipes": ("paint_recipe", "recipe_text"),
    "api.paintings.painting": ("chain_for", "paint"),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}
__all__ = sorted(set(_HOMES) - {"figure"})  # so that `from painter import *` does not import Qt


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)


def _html(shown: Displayed) -> str:
    from painter.api.analysis.notebook import html_of

    return html_of(shown)


Displayed._repr_html_ = _html
