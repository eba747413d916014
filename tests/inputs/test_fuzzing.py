"""Damaged files give a sound result or a PainterError. PAINTER_FUZZ sets how many are tried of each kind."""

import os
import random

import numpy as np
import pytest

from painter.api.artists.learning import learn
from painter.api.paintings.recipes import read_recipe
from painter.base.errors import PainterError
from painter.readers.text.matrix import read_matrix

SCRAPS = [
    *(bytes([byte]) for byte in b",;\t \n\r\"'#=/%[]|.-0159e\0\xff\xe9"),
    *(word.encode() for word in ("START", "END", "nan", "1e999", "red", "Total", "²", "٣", "\ufeff", "9" * 400, '""')),
]
TABLE = b"title,date,rain,color\na,1/13/2024,0.5,red\na,1/14/2024,0,blue\nb,Jan 2 2024,7,red\nb,2024-01-03,,gold\n"


@pytest.fixture
def tries(request):
    return int(os.environ.get("PAINTER_FUZZ", 300 if request.config.getoption("--long") else 50))


def damaged(clean, tries):
    rng = random.Random(0)
    for _ in range(tries):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 4, 40])] = rng.choice([*SCRAPS, b"", b"", clean[at // 2 : at]])
        yield bytes(data)


@pytest.mark.parametrize(
    ("clean", "reading"),
    [
        (b"Title\nred blue #ffaa00 sap green\nsky=#87ceeb, Sap Green, sky\n", {}),
        (b'Sunny,"Rain, heavy",START\nSunny Sunny Fog\n', {"tokens": False, "order": 2}),
        (TABLE, {}),
        (TABLE, {"column": "color", "group": "title"}),
        (TABLE, {"column": "rain", "bins": "Dry,0,Wet", "sort": "date"}),
        (b"id,paints\n2,\"['red', 'blue']\"\n1,red|gold\n3,\n", {"column": "paints", "sort": "id"}),
        (b"rain\n1\n0,5\n3\n", {"bins": "Dry,0,Wet"}),
    ],
)
def test_damaged_records(write, clean, reading, tries):
    for data in damaged(clean, tries):
        try:
            chain = learn(write("record.csv", data), **reading).chain
        except PainterError as error:
            assert "record.csv" in str(error) or "order 2" in str(error), data
        else:
            assert np.allclose(chain.matrix.sum(1), 1), data


def test_damaged_matrices(write, tries):
    for data in damaged(b"from,START,a,END,Total\nSTART,0,1,0,1\na,0,2/3,33%,1\nEND,,,\n", tries):
        try:
            states, matrix, _ = read_matrix(write("matrix.csv", data))
        except PainterError as error:
            assert "matrix.csv" in str(error), data
        else:
            assert len(set(states)) == len(matrix) and matrix.min() >= 0 and np.allclose(matrix.sum(1), 1), data


@pytest.mark.parametrize("name", ["seed", "artist", "palette", "edits", "sketch", "edited_chain"])
def test_a_recipe_nested_to_any_depth_gets_a_clear_error(name):
    for depth in (600, *range(850, 1000, 7), 5000):
        for value in ("[" * depth + "1" + "]" * depth, '{"blobs":' * depth + "1" + "}" * depth):
            with pytest.raises(PainterError):
                read_recipe(f"{name}={value}")
