import re
from pathlib import Path

import pytest

from painter.base import limits
from painter.readers.text.matrix import read_matrix

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "inputs.md").read_text("utf-8")
SEQUENCES, MATRIX = re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL)


def test_the_examples_read_as_described(read, write):
    assert read(SEQUENCES) == [["red", "blue", "#ffaa00", "red"], ["sap green", "titanium white", "sky", "sky"]]
    assert read_matrix(write("m.csv", MATRIX))[1][1].tolist() == pytest.approx([1 / 3, 2 / 3])


def test_the_table_gives_every_limit():
    figures = re.findall(r"(\d[\d,]*\d|\d)( MB| mega)?", MANUAL.partition("## Limits")[2])
    stated = {int(figure.replace(",", "")) * (10**6 if millions else 1) for figure, millions in figures}
    assert [name for name, limit in vars(limits).items() if name.isupper() and limit not in stated] == []
