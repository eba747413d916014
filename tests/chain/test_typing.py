"""Chains that are typed in, or handed over by a program, and how they leave again."""

import csv
import json

import numpy as np
import pytest

import painter
from painter.cli.app import main

SKY = [[0.5, 0.5], [0.25, 0.75]]


@pytest.mark.parametrize(
    "typed",
    [
        "1/2 1/2; 1/4 3/4",
        "0.5, 0.5\n0.25, 0.75\n",
        ".5,.5\r\n.25,.75",
        "0,5;0,5\n0,25;0,75",
        "0,5 0,5\n0,25 0,75",
        "50 %\t50%\n\n25%\t75%",
        "[[1 / 2, 1/2], [1/4, 3/4]]",
        "array([[0.5 , 0.5 ],\n       [0.25, 0.75]])",
        "[0.5 0.5; 0.25 0.75]",
        "1/2 1/2; 1/4, 3/4",
        "½ ½\n¼ ¾",
        r"\begin{pmatrix} \frac{1}{2} & 0.5 \\ \tfrac{1}{4} & 3/4 \end{pmatrix}",
        "\t1\t2\n1\t.5\t.5\n2\t.25\t.75",
        "  1 2\n1 .5 .5\n2 .25 .75",
    ],
)
def test_a_matrix_reads_the_same_however_it_is_typed(typed):
    chain = painter.new_chain(typed).chain
    assert (chain.states, chain.matrix.tolist()) == (("1", "2"), SKY)


@pytest.mark.parametrize("typed", [",a,b\na,0,1\nb,1,0", "a b\n0 1\n1 0", "a 0 1\nb 1 0", "\ta\tb\na\t\t1\nb\t1\t"])
def test_names_may_come_with_it(typed):
    chain = painter.new_chain(typed).chain
    assert (chain.states, chain.matrix.tolist()) == (("a", "b"), [[0, 1], [1, 0]])


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ("0.33 0.66; 0 1", "sums to 0.99"),
        ([[0.5, 0.25], [0.5, 0.75]], "swap rows and columns"),
        ("1 0; 1", "not a probability|cells"),
        ("1 x; 0 1", "“x” is not a probability"),
        ([[2, -1], [0, 1]], "from 0 to 1"),
        (np.full((2, 2), np.nan), "from 0 to 1"),
        (np.ones(3), "square"),
        ("", "square"),
        (None, "square array"),
    ],
)
def test_a_wrong_matrix_is_refused_and_never_rescaled(matrix, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.new_chain(matrix)


def test_an_array_stands_for_an_artist(ada):
    assert painter.analyze(np.array(SKY, np.float32)).shares == pytest.approx([1 / 3, 2 / 3])
    assert painter.paint(np.array(SKY), seed=1, layout="strip").chain.matrix.tolist() == SKY
    assert painter.with_matrix(None, SKY, states=["Sun", "Rain"]).chain.states == ("Sun", "Rain")
    edited = painter.with_probability(ada, "gold", "navy", 0.5).chain.matrix
    assert np.array_equal(painter.with_matrix(ada, edited).chain.matrix, edited)
    with pytest.raises(painter.PainterError, match="2 rows, but there are 8 states"):
        painter.with_matrix(ada, SKY)


def test_a_row_is_set_whole_or_cell_by_cell():
    oz = typed = painter.load_artist("oz")
    assert painter.with_row(oz, "Rain", [0.2, 0.3, 0.5]).chain.matrix[0].tolist() == [0.2, 0.3, 0.5]
    for done, chance in enumerate((0.2, 0.3, 0.5)):
        typed = painter.with_probability(typed, "Rain", oz.chain.states[done], chance, keep=oz.chain.states[:done])
    assert typed.chain.matrix[0].tolist() == [0.2, 0.3, 0.5]
    with pytest.raises(painter.PainterError, match=r"sums to 1\.1"):
        painter.with_row(oz, "Rain", [0.2, 0.4, 0.5])


def test_learn_takes_lists_of_states(ada):
    lists = [[ada.palette.names[state] for state in sample.states] for sample in ada.samples]
    learned = painter.learn(lists)
    assert np.array_equal(learned.chain.counts, ada.chain.counts)
    assert learned.palette.hex["navy"] == "#000080"
    chain = painter.learn([10, 2, None, 2.0, 10, np.nan, 10], tokens=False).chain
    assert (chain.states, chain.counts.tolist()) == (("2", "10"), [[0, 1], [1, 0]])
    with pytest.raises(painter.PainterError, match="no states"):
        painter.learn([])


def test_a_typed_chain_is_saved_by_the_command(show, capsys):
    for arguments in (["1/2 1/2; 1/4 3/4", "--states", "a,b"], ["a a b b b b a; A", "--sequences", "--no-tokens"]):
        with pytest.raises(SystemExit, match="0"):
            main(["new", *arguments, "--name", "sky", "--force", "--json"])
        assert json.loads(capsys.readouterr().out)["name"] == "sky"
        assert show("sky", "--json")["matrix"] == SKY


def test_names_that_a_spreadsheet_would_convert_are_guarded_and_read_back(tmp_path):
    risky, safe = ["1/2", "3-4", "007", "Mar 1", "5%", "1e3", "TRUE", "=1+1", "'1/2", "-1"], ["12", "0", "May", "S1"]
    chain = painter.new_chain(np.eye(14), risky + safe).chain
    painter.save_matrix(chain, tmp_path / "m.csv")
    with (tmp_path / "m.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.reader(file))[1:] == [f"'{name}" for name in risky] + safe
    assert painter.with_matrix(None, tmp_path / "m.csv").chain.states == chain.states


def test_a_matrix_is_saved_as_latex(tmp_path):
    painter.save_matrix(painter.new_chain("1/2 1/2; 0 1", ["a_1", "5% & $"]).chain, tmp_path / "m.tex")
    assert (tmp_path / "m.tex").read_text().splitlines() == [
        r"\begin{array}{r|cc}",
        r" & \text{a\_1} & \text{5\% \& \$} \\ \hline",
        r"\text{a\_1} & \tfrac{1}{2} & \tfrac{1}{2} \\",
        r"\text{5\% \& \$} & 0 & 1 \\",
        r"\end{array}",
    ]


def test_a_notebook_gets_tables_and_pictures_and_short_reprs(ada):
    artist = painter.new_chain("1 0 0; 1/3 1/3 1/3; 0 0 1", ["<b>mid", "mid", "end"])
    painting = painter.paint(ada, seed=1, layout="strip", medium="flat")
    shown = [artist, artist.chain, painter.analyze(artist), painter.compare(artist, ada)]
    for each in shown:
        assert "&lt;b&gt;" in each._repr_html_()
        assert "<b>mid" not in each._repr_html_().replace("&lt;b&gt;", "")
    assert ">3/2</td>" in shown[2]._repr_html_()
    assert "data:image/png" in painter.new_chain(np.eye(40))._repr_html_()
    assert painting._repr_png_().startswith(b"\x89PNG")
    assert max(len(repr(each)) for each in (*shown, ada, painting)) < 120
