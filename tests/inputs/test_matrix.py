import numpy as np
import pytest

from painter.base.errors import PainterError
from painter.readers.text.matrix import read_matrix


@pytest.mark.parametrize(
    "content",
    [
        ",Dry,Wet\nDry,0.75,0.25\nWet,1,0\n",
        "from\\to;Dry;Wet\r\nDry;0,75;0,25\r\nWet;1;\r\n",
        "\tDry\tWet\nDry\t75%\t25 %\nWet\t100%\t0%\n".encode("utf-16"),
        ",Dry,Wet\nDry,75,25\nWet,100,0\n",
        ",Dry,Wet\nDry,3/4,1/4\nWet,1,-\n",
        "Dry Wet\nDry  .75  .25\nWet  1  0\n",
        "Dry and wet days, 2024\n\n,,Dry,Wet,Total\n,wet,1,0,1\n,DRY,0.75,0.25,1.00\n,Total,1.75,0.25,2\n",
    ],
)
def test_every_way_of_saving_gives_the_same_matrix(write, content):
    states, matrix = read_matrix(write("m.csv", content))
    assert (states, matrix.tolist()) == (("Dry", "Wet"), [[0.75, 0.25], [1, 0]])


def test_rounded_rows_are_rescaled(write):
    matrix = read_matrix(write("m.csv", ",a,b,c\na,0.33,0.33,0.33\nb,1/3,1/3,1/3\nc,33%,33%,33%\n"))[1]
    assert np.allclose(matrix, 1 / 3, rtol=1e-14)


def test_a_nearly_split_matrix_keeps_every_digit(write):
    matrix = read_matrix(write("m.csv", ",a,b\na,999999999999/1000000000000,1/1000000000000\nb,2e-12,0.999999999998"))[
        1
    ]
    assert matrix.tolist() == [[0.999999999999, 1e-12], [2e-12, 0.999999999998]]


def test_tokens_move_to_the_ends_and_an_empty_end_row_restarts(write):
    states, matrix = read_matrix(write("m.csv", ",END,red,START\nEND,0,0,0\nred,0.5,0.5,0\nSTART,0,1,0\n"))
    assert (states, matrix.tolist()) == (("START", "red", "END"), [[0, 1, 0], [0, 0.5, 0.5], [1, 0, 0]])


def test_names_that_look_like_formulas_or_numbers_read_back(write):
    content = ",'=1+1,''tis,1\n'=1+1,0,1,0\n''tis,0,0,1\n1,1,0,0\n"
    assert read_matrix(write("m.csv", content))[0] == ("=1+1", "'tis", "1")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b\na,1,0\nb,1.2,-0.2\n", "m.csv: line 3: row 'b' has a negative cell, '-0.2'"),
        (",a,b\na,0.5,0.4\nb,0,1\n", "row 'a' sums to 0.9"),
        (",a,b\na,0,0\nb,0,1\n", "row 'a' sums to 0"),
        (",a,b\na,0.9,0.5\nb,0.1,0.5\n", "swap rows and columns"),
        (",a,b\na,1/0,0\nb,0,1\n", "row 'a' has a cell that is no probability"),
        (",a,b\na,1,x\nb,0,1\n", "row 'a' has a bad cell: 'x'"),
        (",a,b\na,1,0\n", "column 'b' has no row"),
        (",a,b\na,1,0\nc,0,1\n", "row 'c' has no column"),
        (",a,b\na,1,0\na,1,0\nb,0,1", "row 'a' is there twice"),
        (",a,b\na,0,5,0,5\nb,0,1\n", "row 'a' has 4 cells for 2 states"),
        ("0.5,0.5\n0.1,0.9\n", "state names in its first row and its first column"),
    ],
)
def test_bad_matrices_are_refused_with_the_row(write, content, message):
    with pytest.raises(PainterError, match=message):
        read_matrix(write("m.csv", content))


def test_a_matrix_may_leave_out_the_start_column_and_the_end_row(write):
    states, matrix = read_matrix(write("m.csv", ",red,END,Total\nSTART,1,0,1\nred,¾,¼,1\n"))
    assert (states, matrix.tolist()) == (("START", "red", "END"), [[0, 1, 0], [0, 0.75, 0.25], [1, 0, 0]])
