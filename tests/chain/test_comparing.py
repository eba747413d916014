"""Two artists side by side, and who painted this."""

import json
import math

import numpy as np
import pytest
from PIL import Image

import painter
from painter.cli.app import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main(list(map(str, arguments)))
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


def test_chains_are_matched_by_name():
    first = painter.new_chain("1/2 1/2; 1/2 1/2", ["Sun", "Rain"])
    second = painter.new_chain("1/2 0 1/2; 1 0 0; 0 1/2 1/2", ["rain", "Fog", "sun"])
    compared = painter.compare(first, second)
    assert compared.states == ("Sun", "Rain", "Fog")
    assert compared.difference[:2].tolist() == [[0, 0.5, -0.5], [0, 0, 0]]
    assert np.isnan(compared.difference[2]).all()
    assert compared.steady_states == pytest.approx(np.array([[0.5, 0.5, 0], [0.4, 0.4, 0.2]]))
    assert compared.telling[0][:4] == ("Sun", "Rain", pytest.approx(1 / 8), (0.5, 0))
    assert (painter.compare(first, first).divergence, painter.compare(first, first).telling) == (0, [])
    assert painter.compare(first, np.eye(2)).divergence == pytest.approx(1)


def test_the_compare_command(run):
    compared = run("compare", "oz", "weather", "--json")
    assert compared["artists"] == ["Land of Oz", "weather"]
    assert [sum(shares.values()) for shares in compared["steady_states"]] == pytest.approx([1, 1])
    assert "most tell them apart" in run("compare", "ada-strip", "weather")


def test_matrix_files_are_compared_and_a_rounded_row_is_owned_up_to(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(",x,y\nx,0.33,0.66\ny,1,0\n")
    with pytest.raises(SystemExit, match="0"):
        main(["compare", str(tmp_path / "a.csv"), "oz"])
    assert "1 row rescaled to sum to 1" in capsys.readouterr().err


def test_the_likelihood_is_smoothed_as_stated():
    keeps, flips = painter.learn(list("aaaabbbb"), name="keeps"), painter.learn(list("ababab"), name="flips")
    ranking = painter.identify(list("aab"), [flips, keeps])
    assert [each.artist for each in ranking] == ["keeps", "flips"]
    assert ranking[0].bits == pytest.approx(-math.log2(4 / 6 * 2 / 6) / 2)
    assert ranking[1].bits == pytest.approx(-math.log2(1 / 5 * 4 / 5) / 2)
    assert "Too close to call" in painter.identify(list("aab"), [keeps, keeps]).summary
    assert "None of these" in painter.identify(list("xyz"), [keeps, flips]).summary
    with pytest.raises(painter.PainterError, match="no two states in a row"):
        painter.identify(["a"], [keeps])


def test_pictures_are_compared_and_identified_on_one_palette(run, ada, tmp_path):
    rng = np.random.default_rng(0)
    for name, low, high in (("warm", (150, 40, 0), (255, 160, 80)), ("cool", (0, 60, 130), (90, 190, 255))):
        for number in range(2):
            patches = rng.integers(low, high, (8, 8, 3)).astype(np.uint8)
            Image.fromarray(patches.repeat(10, 0).repeat(10, 1)).save(tmp_path / f"{name}{number}.png")
    warm, cool = (painter.learn(tmp_path / f"{name}0.png") for name in ("warm", "cool"))
    compared = painter.compare(warm, cool, colors=6)
    assert (len(compared.names), compared.divergence > 0.9) == (6, True)
    profiles = [painter.save_artist(each, tmp_path / f"{each.name}.artist") for each in (warm, cool)]
    ranked = run("identify", tmp_path / "cool1.png", *profiles, "weather", "--json")
    assert ranked[0]["artist"] == "cool0"
    assert ranked[0]["bits"] < ranked[1]["bits"] < 30
    assert (ranked[2]["artist"], ranked[2]["bits"]) == ("weather", None)
    assert painter.identify(painter.paint(warm, seed=1, layout="weave", strokes=500), [cool, warm])[0].artist == "warm0"
    assert painter.identify(["gold", "coral", "plum"], [cool, ada]).verdict == "likeliest"
    assert painter.identify(["Windy", "Rainy", "Sunny"], [cool, painter.load_artist("weather")])[0].artist == "weather"
