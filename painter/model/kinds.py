"""The kinds of thing that scenes hold, and the words that people use for them. Imports no NumPy."""

from typing import Any

from painter.base.errors import require
from painter.model.checks import words_in

_SKY = "sky cloud sun stars mist"
KINDS_BY_LAYOUT = {
    "hills": f"{_SKY} mountain hills field road hedge grass flowers tree house haystack",
    "water": f"{_SKY} mountain hills shore cliff water wave hedge grass bush tree house boat bridge",
    "peaks": f"{_SKY} mountain shore rock bridge water hedge grass bush tree house boat",
    "woods": "sky cloud field road hedge tree house",
    "garden": "sky water field road hedge grass flowers lilies tree bridge",
    "bouquet": "wall curtain table cloth vase dish fruit flowers",
    "currents": "ground stream sun",
    "blocks": "block bar",
    "shapes": "ground disc wedge bar dome checks petal cloud arc line",
}
KINDS = tuple(
    sorted({*" ".join(KINDS_BY_LAYOUT.values()).split(), "distance", "land", "foreground", "motif", "row", "stripe"})
)
STANDING = frozenset({"tree", "bush", "house", "haystack", "rock", "boat", "vase", "dish", "fruit"})
"""These have a foot, and the lower it is on the canvas, the nearer they are."""
FLOATING = frozenset({"sun", "cloud", "disc", "wedge", "dome", "checks", "petal", "arc", "motif"})
"""These are whole objects too, but rest on nothing. All other kinds are scenery."""
_LAND = ("field", "shore", "land", "foreground", "distance", "hills", "grass", "road", "cliff")
RESTS_ON = (
    dict.fromkeys(("tree", "bush", "house", "haystack", "rock"), _LAND)
    | dict.fromkeys(("vase", "dish", "fruit"), ("table", "cloth"))
    | {"boat": ("water", "wave"), "sun": ("sky",), "cloud": ("sky",)}
)
"""The kinds of scenery on which a thing of each kind belongs."""
HELD = {"house": 0.45} | dict.fromkeys(("boat", "bridge", "sun", "stars"), 0.35)
HELD |= dict.fromkeys(("sky", "water", "wave", "vase", "dish", "fruit", "road"), 0.2)
"""From 0 to 1, how far these are kept from being restyled, since they would no longer be legible."""
SYNONYMS = {"building": "house", "ship": "boat", "sea": "water", "moon": "sun", "path": "road", "lily": "lilies"}


def kind_of(word: str) -> str:
    """The kind that a word names, in the singular or the plural. Any other word comes back as it is."""
    word = word.strip().lower()
    for form in (word, word.removesuffix("s"), word.removesuffix("es"), word + "s"):
        if form in KINDS or form in SYNONYMS:
            return SYNONYMS.get(form, form)
    return word


def checked_kinds(text: Any, name: str) -> tuple[str, ...]:
    return tuple(sorted({checked_kind(part) for word in words_in(text, name) for part in word.split(",")}))


def checked_kind(word: str) -> str:
    require(kind_of(word) in KINDS, f"there is no kind of thing {word.strip()!r}; choose from {', '.join(KINDS)}")
    return kind_of(word)


def layouts_with(kinds: tuple[str, ...]) -> list[str]:
    """The built-in layouts that can show all of these."""
    return [name for name, known in KINDS_BY_LAYOUT.items() if set(kinds) <= set(known.split())]
