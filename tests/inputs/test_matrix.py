import numpy as np
import pytest

import painter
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
        ",Dry,Wet,All\nDry,30,10,40\nWet,7,0,7\nAll,37,10,47\n",
        "source;target;p\nDry;Dry;0,75\nDry;Wet;0,25\nWet;Dry;1\n",
        "n,To,From,note\n3,Dry,DRY,x\n1,Wet,Dry,\n2,Dry,Wet,\n",
        "from, to, n\nDry, Dry, 6\nDry, Wet, 2\nWet, Dry, 5\n",
        ",Dry,Wet\n,(%),(%)\nDry,75,25\nWet,100,0\n",
        ",from,to,count\n0,Dry,Dry,6\n1,Dry,Wet,2\n2,Wet,Dry,5\n",
        "Dry Dry 6\nDry Wet 2\nWet Dry 5\n",
        "Dry,Wet\n0.75,0.25\n1,0\n",
        "Dry Wet\nDry  .75  .25\nWet  1  0\n",
        ";Dry;Wet\nDry;0,750;0,250\nWet;1,000;0,000\n",
        'from,to,n\nDry,Dry,"1,200"\nDry,Wet,400\nWet,Dry,"2,000,000"\n',
        ",Dry,Wet\nDry,1200.000,400.000\nWet,7.000,0\n",
        ",Dry,Wet\nDry,1.200e+03,400\nWet,7,0\n",
        ",Dry,Wet\nDry,3/4,1/4\nWet,1.000,0\n",
        "\tDry\tWet\nDry\t1.200\t400\nWet\t7\t0\n",
        '"From\nTo",Dry,Wet\nDry,3,1\nWet,1,0\n',
        'The 5" gauge\nDry Dry 6,\nDry Wet 2,\nWet Dry 5,\n',
        "Dry,Wet,from\n0.75,0.25,Dry\n1,0,Wet\n",
        ",Dry,Remarks,Wet\nDry,0.75,checked,0.25\nWet,1,,0\n",
        "Dry and wet days, 2024\n\n,,Dry,Wet,Total\n,wet,1,0,1\n,DRY,0.75,0.25,1.00\n,Total,1.75,0.25,2\n",
    ],
)
def test_every_way_of_saving_gives_the_same_matrix(write, content):
    states, matrix, _ = read_matrix(write("m.csv", content))
    assert (states, matrix.tolist()) == (("Dry", "Wet"), [[0.75, 0.25], [1, 0]])


def test_percents_with_three_decimals_are_no_thousands(write):
    matrix = read_matrix(write("m.csv", ";a;b;c\na;12,125;37,875;50\nb;100;0;0\nc;100;0;0\n"))[1]
    assert matrix[0].tolist() == [0.12125, 0.37875, 0.5]


def test_a_column_of_remarks_is_said_to_be_passed_over(write):
    assert read_matrix(write("m.csv", ",a,b,Note\na,0,1,new\nb,1,0,\n"))[2].endswith("passed over the column of Note")


def test_a_state_named_like_a_total_is_kept(write):
    assert read_matrix(write("m.csv", ",some,all\nsome,3,1\nall,0,2\n"))[0] == ("some", "all")


def test_rounded_rows_are_rescaled(write):
    matrix = read_matrix(write("m.csv", ",a,b,c\na,0.33,0.33,0.33\nb,1/3,1/3,1/3\nc,33%,33%,33%\n"))[1]
    assert np.allclose(matrix, 1 / 3, rtol=1e-14)


def test_a_nearly_split_matrix_keeps_every_digit(write):
    matrix = read_matrix(write("m.csv", ",a,b\na,999999999999/1000000000000,1/1000000000000\nb,2e-12,0.999999999998"))[
        1
    ]
    assert matrix.tolist() == [[0.999999999999, 1e-12], [2e-12, 0.999999999998]]


def test_tokens_move_to_the_ends_and_an_empty_end_row_restarts(write):
    chain = painter.with_matrix(None, write("m.csv", ",END,red,START\nEND,0,0,0\nred,0.5,0.5,0\nSTART,0,1,0\n")).chain
    assert (chain.states, chain.matrix.tolist()) == (("START", "red", "END"), [[0, 1, 0], [0, 0.5, 0.5], [1, 0, 0]])


def test_names_that_look_like_formulas_or_numbers_read_back(write):
    content = ",'=1+1,''tis,1\n'=1+1,0,1,0\n''tis,0,0,1\n1,1,0,0\n"
    assert read_matrix(write("m.csv", content))[0] == ("=1+1", "'tis", "1")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b\na,1,0\nb,1.2,-0.2\n", "m.csv: line 3: row 'b': '-0.2' is no probability or count"),
        (",a,b\na,0.5,0.4\nb,0,1\n", "row 'a' sums to 0.9"),
        (",a,b\na,0,0\nb,0,1\n", "row 'a' sums to 0"),
        (",a,b\na,0.9,0.5\nb,0.1,0.5\n", "swap rows and columns"),
        (",a,b\na,1/0,0\nb,0,1\n", "row 'a': '1/0' is no probability"),
        ("to,from,n\na,a,#DIV/0!\na,b,3\nb,a,2\n", "line 2: row 'a': '#DIV/0!' is not a number"),
        ("a a 1\na b 3\nb b many\nb a 2\n", "line 3: row 'b': 'many' is not a number"),
        (",a,b\na,3,NaN\nb,1,2\n", "line 2: row 'a': 'NaN' is not a number"),
        ("from,to,n\na,,2\n", "no row names two states"),
        (",a,b\na,1,x\nb,0,1\n", "row 'a': 'x' is not a number"),
        (",a,b\na,1,0\n", "row 'b' sums to 0"),
        (",a,b\na,1,0\nc,0,1\n", "row 'c'.* has no column"),
        (",a,b\na,1,0\na,1,0\nb,0,1", "line 3: row 'a'.* is there twice"),
        (",a,b\na,0,5,0,5\nb,0,1\n", "row 'a' has 4 cells for 2 states"),
        ("0.5,0.5\n0.1,0.9\n0.2,0.8\n", "same state names in its first row and first column"),
    ],
)
def test_bad_matrices_are_refused_with_the_row(write, content, message):
    with pytest.raises(PainterError, match=message):
        read_matrix(write("m.csv", content))


def test_a_matrix_may_leave_out_the_start_column_and_the_end_row(write):
    states, matrix, _ = read_matrix(write("m.csv", ",red,END,Total\nSTART,1,0,1\nred,¾,¼,1\n"))
    assert (states, matrix.tolist()) == (("START", "red", "END"), [[0, 1, 0], [0, 0.75, 0.25], [1, 0, 0]])


@pytest.mark.parametrize("content", ["# saved by NumPy\n2.5e-01 7.5e-01\n1.0e+00 0.0e+00\n", "1,3\n8,0\n"])
def test_unnamed_states_are_numbered(write, content):
    states, matrix, _ = read_matrix(write("m.txt", content))
    assert (states, matrix.tolist()) == (("1", "2"), [[0.25, 0.75], [1, 0]])


def test_the_matrix_of_a_mood_that_lacks_a_color_reads_back(write, tmp_path):
    artist = painter.learn(write("a.txt", "red blue red\ngold red\n"))
    mood = painter.chain_for(artist, painter.Recipe(samples=(0,)))
    painter.save_matrix(mood, tmp_path / "mood.csv")
    chain = painter.with_matrix(artist, tmp_path / "mood.csv").chain
    assert chain.names == ("blue", "red")
    assert np.array_equal(chain.matrix, mood.matrix) and np.array_equal(chain.counts, mood.counts)
