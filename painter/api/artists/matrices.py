"""Artists that are only a chain: from an array, from typed rows, or from a textbook."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.color.names import parse_color, with_swatches
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.readers.typed import probability_of, rows_of

ArtistOrMatrix = Artist | Chain | Any
"""A matrix is an array, nested lists of numbers or of text such as "1/3", or a pandas DataFrame."""
UNNAMED = "Untitled chain"


def _line(down: Array, up: Array) -> Array:
    """Steps to either neighbor. What is left of a row stays put."""
    return (np.diag(down[1:], -1) + np.diag(up[:-1], 1) + np.diag(1 - down - up)).astype(float)


def _ruin(size: int, chance: Fraction) -> Array:
    playing: Any = np.sign(np.arange(size + 1) % size).astype(object)
    return _line(playing * (1 - chance), playing * chance)


def _urn(size: int, chance: Fraction | None) -> Array:
    first = np.array([Fraction(balls, size) for balls in range(size + 1)])
    return _line(first, 1 - first) if chance is None else _line(first * (1 - chance), (1 - first) * chance)


class TextbookChain(NamedTuple):
    title: str
    story: str
    matrix: Callable[[Any, Any], Any]  # of a size and a chance
    size: int = 0  # the usual one: the number of the last state
    chance: str = ""
    states: tuple[str, ...] = ()


TEXTBOOK = {
    "oz": TextbookChain(
        "Land of Oz",
        "Weather that never has two nice days in a row. The chain is regular.",
        lambda *_: "1/2 1/4 1/4; 1/2 0 1/2; 1/4 1/4 1/2",
        states=("Rain", "Nice", "Snow"),
    ),
    "ehrenfest": TextbookChain(
        "Ehrenfest urn",
        "A ball picked at random changes urn or, given a chance, goes into the first urn with that chance. "
        "The state is how many are in the first, and the size is how many there are.",
        _urn,
        4,
    ),
    "drunkards-walk": TextbookChain(
        "Drunkard's walk",
        "A step left, or with the chance right, until home at 0 or the bar at the size.",
        _ruin,
        4,
        "1/2",
    ),
    "gamblers-ruin": TextbookChain(
        "Gambler's ruin", "Bets of 1, each won with the chance, until the gambler has 0 or the size.", _ruin, 5, "2/5"
    ),
}


def textbook_chain(name: str, size: int | str | None = None, chance: float | str | None = None) -> Artist:
    """One of TEXTBOOK, by its key. The size and the chance may follow that, as in `gamblers-ruin:10:18/38`."""
    key, *given = name.split(":", 2)
    require(key in TEXTBOOK, f"there is no textbook chain named {name!r}; there are {', '.join(TEXTBOOK)}")
    given += ["" if value is None else str(value) for value in (size, chance)[len(given) :]]
    known, (size, chance) = TEXTBOOK[key], given
    said = [f"{what} {value}" for what, value in (("size", size), ("chance", chance)) if value]
    require(known.size or not said, f"{key} has no size or chance to set")
    fits = not size or size.strip() in map(str, range(1, limits.COLORS))
    require(fits, f"the size of {key} is a whole number from 1 to {limits.COLORS - 1}, not {size!r}")
    last, typed = int(size or known.size), chance or known.chance
    matrix = known.matrix(last, Fraction(probability_of(typed)).limit_denominator(10**12) if typed else None)
    return new_chain(matrix, known.states or range(last + 1), ", ".join([known.title, *said]))


def new_chain(matrix: Any, states: Sequence[Any] | None = None, name: str = UNNAMED) -> Artist:
    """An artist with no samples, from a matrix or from typed rows such as "1/2 1/2; 1/4 3/4".

    States are numbered from 1 unless they are named. A row that does not sum to 1 is refused, never rescaled.
    """
    chain = chain_of(matrix, states)
    return Artist(name, palette_for(chain.names), (), tokens=chain.tokens, edited_chain=chain)


def as_artist(given: ArtistOrMatrix) -> Artist:
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        raise PainterError(
            f"{str(given)!r} is not an artist or a matrix; open it with load_artist or with_matrix first"
        )
    return given if isinstance(given, Artist) else new_chain(given)


def palette_for(names: Sequence[str]) -> Palette:
    """A state that names a color gets that color, and any other gets a swatch."""
    return Palette(tuple(names), with_swatches(names, [parse_color(name) for name in names]))


def chain_of(matrix: Any, states: Sequence[Any] | None = None, usual: Sequence[str] = ()) -> Chain:
    """The states are those given, or else the matrix's own, or else the `usual` ones, or else numbers."""
    if isinstance(matrix, Chain):
        return matrix if states is None else chain_of(matrix.matrix, states)
    own = None
    if isinstance(matrix, str):
        typed = rows_of(matrix)
        matrix, own = typed.cells, typed.names
    elif hasattr(matrix, "columns"):
        own = list(matrix.index) if set(matrix.columns) == set(matrix.index) else None
        matrix = (matrix[own] if own else matrix).to_numpy()
    rows = _numbers(matrix.toarray() if hasattr(matrix, "toarray") else matrix)
    names = list(map(str, own or usual or range(1, len(rows) + 1) if states is None else states))
    counts = f"the matrix has {len(rows)} rows, but there are {len(names)} states"
    require(len(names) == len(rows), f"{counts}: {', '.join(names)}")
    require(len({name.casefold() for name in names} - {""}) == len(names), "each state needs a name of its own")
    swapped = not np.allclose(rows.sum(1), 1) and np.allclose(rows.sum(0), 1)
    require(not swapped, "the matrix's columns sum to 1 but its rows do not, so swap rows and columns")
    return Chain.from_matrix(rows, names)


def _numbers(matrix: Any) -> Array:
    try:
        listed = matrix.tolist() if isinstance(matrix, np.ndarray) else matrix
        cells = [[probability_of(cell) if isinstance(cell, str) else float(cell) for cell in row] for row in listed]
    except TypeError:
        raise PainterError("a matrix is a square array, or a list of rows of numbers") from None
    require(cells, "a matrix must be square, and have at least one row")
    for number, row in enumerate(cells, 1):
        require(len(row) == len(cells), f"row {number} has {len(row)} cells, but the matrix has {len(cells)} rows")
    rows = np.array(cells)
    require(((rows >= 0) & (rows <= 1)).all(), "each cell of a matrix must be a probability, from 0 to 1")
    if getattr(matrix, "dtype", None) == np.float32 and np.allclose(rows.sum(1), 1, 1e-6):
        rows /= rows.sum(1, keepdims=True)  # single precision cannot come any nearer
    return rows
