"""Decides what the words of a record are: colors, named states or gaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.clusters import leading_colors
from painter.color.families import by_family
from painter.color.names import Rgb, function_hex, name_colors, nearest_name, parse_color, spelled
from painter.color.oklab import nearest, to_hex, to_lab
from painter.color.swatches import with_swatches
from painter.markov.chain import END, START
from painter.model.palette import Palette
from painter.model.sample import GAP
from painter.readers.reading import DEFAULT_COLORS, Reading
from painter.readers.text.cells import MISSING, CellError, ChoiceNeeded, folded, is_number, numbers_of, shown, tidy

_QUOTES = ('""', "''", "“”", "‘’")
_DEFINITION = re.compile(r"(.*[^ ]) ?= ?(#\w+)")
_NUMBER = re.compile(r"[-+]?\d{1,40}(\.\d{0,40}|,\d\d?)?(e[-+]?\d\d?)?")
_NEARLY_HEX = re.compile(r"(0x)?[0-9a-f]{6}|(#|0x)?[0-9a-f]{8}", re.IGNORECASE)
_BAD_HEX = "is not a color; a hex code is # and 3 or 6 digits, as in #ffaa00"
_OWN_COLOR = "(name=#hex adds a color of your own)"
_CODE = re.compile(r"..?|(.)\1+|i?[vx]i*")  # too short for a word, one letter repeated, or a Roman numeral
_SHORT_WORDS = ("up", "no", "on", "ok", "go", "in")
_LONGEST_NAME = 80
_MEASURED = 12  # more different fractions than this are measurements, not states


@dataclass(frozen=True)
class Word:
    key: str  # the same for every spelling of one state; empty for a gap
    text: str
    color: Rgb | None = None
    defines: bool = False  # it is name=#hex


def natural(name: str) -> tuple[object, ...]:
    """A sort key that ignores case and puts 2 before 10."""
    return tuple(int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d{1,18})", name.casefold())))


def key_of(name: str) -> str:
    """The same for every spelling of a word, a color or a number."""
    if color := parse_color(name):
        return to_hex(color) if name[0] == "#" else spelled(name)
    key = folded(name)
    return f"={Fraction(key.replace(',', '.'))}" if _NUMBER.fullmatch(key) else key


def check_spellings(one: str, other: str) -> None:
    """Sunny and SUNNY are one word, but letter case may tell codes apart, as it does AA, Aa and aa."""
    same = one != other and one.casefold() == other.casefold() and one.casefold() not in _SHORT_WORDS
    if same and (_CODE.fullmatch(one.casefold()) or re.search("[a-z][A-Z]", f"{one} {other}")) and not parse_color(one):
        advice = "add --exact-names if they are two states, or --no-exact-names if they are one"
        raise ChoiceNeeded(f"{shown(one)} and {shown(other)} differ only in letter case; {advice}")


def words_of(cells: Sequence[str], exact: bool | None = None) -> list[Word]:
    """What each cell says. A name that is given a color anywhere has it everywhere."""
    texts = [text[1:-1].strip() if text[:1] + text[1:][-1:] in _QUOTES else text for text in map(tidy, cells)]
    symbols = any(len(text) == 1 and not text.isalnum() and text not in MISSING for text in texts)
    gaps = {""} if exact else {gap for gap in MISSING if not (symbols and len(gap) == 1)}  # beside +, - is a state
    words = [Word("", "") if text.casefold() in gaps else _word(text, bool(exact)) for text in texts]
    defined = {word.key: word.color for word in reversed(words) if word.defines}
    return [Word(w.key, w.text, defined[w.key]) if w.key in defined and not w.defines else w for w in words]


def _word(text: str, exact: bool) -> Word:
    text = (text.endswith(")") and function_hex(text)) or text
    if "=" in text and (definition := _DEFINITION.fullmatch(text)) and (color := parse_color(definition[2])):
        return Word(definition[1] if exact else key_of(definition[1]), definition[1], color, defines=True)
    color = parse_color(folded(text))
    if exact:
        return Word(text, text, color)
    if color and (text[0] == "#" or not parse_color(text)):
        text = to_hex(color) if text[0] == "#" else folded(text)
    return Word(key_of(text), re.sub(r"^([-+]?\d+)[.,]00?$", r"\1", text), color)


def are_colors(words: Sequence[Word], uses: Array) -> bool:
    """Whether the words are colors, apart from a few slips. Snow beside rain, or gold beside bronze, are only names."""
    if uses @ np.array([1 if word.color else -1 if word.key else 0 for word in words], int) <= 0:
        return False
    used = [word for word, count in zip(words, uses, strict=True) if count and word.key]
    others = [word.text for word in used if not word.color][:20]
    return not others or len({word.key for word in used if word.color}) > 2 or any(map(_slip, others))


def _slip(text: str) -> str | None:
    """What is wrong with a word that is nearly a color."""
    near = nearest_name(text) or ""
    close = SequenceMatcher(None, text.lower(), near).ratio() >= 0.8
    return _BAD_HEX if text[0] == "#" else f"is not a color; did you mean {near!r}? {_OWN_COLOR}" if close else None


def states_of(words: Sequence[Word], uses: Array, reading: Reading) -> tuple[Palette, Array]:
    """The states in alphabetical order, and each word's place among them, or GAP."""
    colored = not reading.exact_names and are_colors(words, uses)
    first: dict[str, Word] = {}
    for code, word in ((code, word) for code, word in enumerate(words) if word.key and uses[code]):
        known = first.setdefault(word.key, word)
        if reading.exact_names is None:
            check_spellings(known.text, word.text)
        if fault := _fault(word, known, colored):
            raise CellError(code, word.text, fault)
        if not word.color and len(word.text.encode()) < len(known.text.encode()):
            first[word.key] = word  # the plainer spelling: without a closing period, or full-width letters
    chosen = sorted(first.values(), key=lambda word: (word.text.lower() if colored else natural(word.text), word.text))
    if not (names := [word.text.lower() if colored else word.text for word in chosen]):
        raise PainterError("it holds no colors or states")
    if not colored and all(map(_NEARLY_HEX.fullmatch, names)) and not all(map(str.isdecimal, names)):
        raise PainterError(f"{shown(names[0])} {_BAD_HEX}")
    fractions = [name for name in names[:1000] if is_number(name) and re.search(r"[.,]\d*[1-9]", name)]
    if len(fractions) > _MEASURED or (len(names) > limits.COLORS and is_number(names[0])):
        raise ChoiceNeeded(f"it holds measurements, such as {shown(names[-1])}; add --bins, as in --bins Low,0,High")
    place = {word.key: index for index, word in enumerate(chosen)}
    places = np.array([place.get(word.key, GAP) for word in words])
    given = {word.key: word.color for word in words if colored or word.defines}
    weights = np.bincount(places + 1, uses)[1:] if colored else None
    palette, merged = palette_of(names, [given.get(word.key) for word in chosen], weights, reading.colors)
    return palette, renumbered(places, merged)


def _fault(word: Word, known: Word, colored: bool) -> str | None:
    if colored and word.color is None:
        return _slip(word.text) or f"is not a color; add --exact-names if the words are only names {_OWN_COLOR}"
    if word.color and known.color and word.color != known.color:
        return f"is given two colors, {to_hex(known.color)} and {to_hex(word.color)}"
    if len(word.text) > _LONGEST_NAME:
        return f"is too long to name a state; the limit is {_LONGEST_NAME} characters"
    if re.search(r'^"[^"]*$|\w\([^)]*$|^\(\w[^)\]]*$|^\d+[.)]$|\w:$|[\0-\x1f]', word.text):
        return "is no state's name: it is a label, or has an open bracket or quotation mark, or a control character"
    return None


def palette_of(
    names: Sequence[str], colors: Sequence[Rgb | None], weights: Array | None = None, most: int | None = None
) -> tuple[Palette, Array]:
    """A palette, and each name's place in it. Only colors, which come with `weights`, may be merged into `most`."""
    if weights is not None and len(names) > (most or limits.COLORS):
        kept = leading_colors(rgb := np.array(colors, np.uint8), weights, most or DEFAULT_COLORS)
        kept = kept[by_family(kept)]
        used, places = np.unique(nearest(to_lab(rgb), to_lab(kept)), return_inverse=True)
        return Palette(name_colors(kept[used]), kept[used]), places
    if len(names) > limits.COLORS:
        raise PainterError(f"there are {len(names):,} different states, past the limit of {limits.COLORS}")
    names = tuple(f"{name} (state)" if name in (START, END) else name for name in names)
    return Palette(names, with_swatches(names, colors)), np.arange(len(names))


def renumbered(steps: Array, places: Array | Sequence[int]) -> Array:
    """Each state's new place. A gap stays a gap."""
    return np.append(places, GAP).astype(np.int16)[steps]


def binned(cells: Sequence[str], bins: str) -> tuple[Palette, Array]:
    """The states that `Dry,0,Wet` makes of numbers, and each cell's place. A value equal to a cut goes below it."""
    parts = [part.strip() for part in bins.split(";" if ";" in bins else ",")]
    if len(parts) < 3 or not len(parts) % 2 or not all(parts) or not all(map(is_number, parts[1::2])):
        raise PainterError(f"--bins alternates names and cuts, as in Dry,0,Wet; not {shown(bins)}")
    words, cuts = words_of(parts[::2], exact=True), numbers_of(parts[1::2])
    if (np.diff(cuts) <= 0).any() or len({word.text.casefold() for word in words}) < len(words):
        raise PainterError(f"--bins needs different names, and numbers that rise; not {shown(bins)}")
    palette, _ = palette_of([word.text for word in words], [word.color if word.defines else None for word in words])
    return palette, np.where(np.isnan(values := numbers_of(cells)), GAP, np.searchsorted(cuts, values)).astype(np.int16)
