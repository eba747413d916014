import numpy as np
import pytest

from painter.api.artists.editing import with_probability
from painter.api.artists.library import save_artist

STRUCTURE = "irreducible", "regular", "first_positive_power", "closed_classes", "periods"


@pytest.fixture
def agrees(floats):
    def agrees(shown, wanted, states):
        order = [shown["states"].index(state) for state in states]
        np.testing.assert_allclose(np.array(shown["matrix"])[np.ix_(order, order)], floats(wanted["matrix"]), 1e-15)
        np.testing.assert_allclose(np.array(shown["steady_states"])[:, order], floats(wanted["steady_states"]), 1e-14)
        assert np.array(shown["exact_steady_states"])[:, order].tolist() == wanted["steady_states"]
        assert [shown[key] for key in STRUCTURE] == [wanted[key] for key in STRUCTURE]
        return order

    return agrees


def test_the_answers_for_samples(answers, show, agrees, floats, tmp_path):
    for case in answers["samples"]:
        (tmp_path / "samples.txt").write_text("\n".join(map(" ".join, case["samples"])))
        shown = show(tmp_path / "samples.txt", "--json")
        agrees(shown, case["restart_chain"], case["states"])
        assert (shown["states"], shown["counts"]) == (case["states"], case["counts"])
        assert shown["expected_length"] == pytest.approx(floats(case["expected_length"]))
        shares = {name: float(floats(share)) for name, share in case["color_steady_state"].items()}
        assert shown["color_steady_state"] == pytest.approx(shares) == shown["observed"]


def test_the_answers_for_matrices(answers, show, agrees, tmp_path):
    for case in answers["matrices"]:
        states = ["one", "two", "three", "four"][: len(case["matrix"])]
        rows = [["", *states], *([state, *row] for state, row in zip(states, case["matrix"], strict=True))]
        (tmp_path / "matrix.csv").write_text("\n".join(map(",".join, rows)))
        agrees(show("--matrix", tmp_path / "matrix.csv", "--json"), case, states)
        assert ("irreducible and regular" in show("--matrix", tmp_path / "matrix.csv")) == case["regular"]


def test_the_answers_for_the_weather(answers, show, agrees, floats):
    case = answers["weather"]
    for steps, wanted in case["from_cloudy"].items():
        shown = show("weather", "--json", "--from", "cloudy", "--steps", steps)
        order = agrees(shown, case, case["states"])
        assert np.array(shown["forecast"])[order] == pytest.approx(floats(wanted), rel=1e-13)
        assert shown["expected_length"] is None


def test_the_answers_for_seattle(answers, shared, show):
    case = answers["seattle"]
    options = "--column", "precipitation", "--bins", "Dry,0,Wet", "--no-tokens", "--memory"
    shown = show(shared / "sequences" / "seattle-weather.csv", *options, "--json")
    assert np.round(shown["matrix"], 3).tolist() == case["matrix"]
    assert np.round(shown["steady_states"][0], 3).tolist() == case["steady_state"]
    assert np.round(list(shown["observed"].values()), 3).tolist() == case["observed"]
    wet = [
        [row["current"], row["previous"], row["count"], round(row["p_given_current"], 3), round(row["p_given_both"], 3)]
        for row in shown["memory"]
        if row["next"] == "Wet"
    ]
    assert wet == case["memory"]
    lines = [line.split() for line in show(shared / "sequences" / "seattle-weather.csv", *options).splitlines()]
    assert ["Wet", "Dry", "Wet", "85", "of", "204", "0.243", "0.417", "0.35–0.49"] in lines


def test_a_higher_order_shows_its_contexts_and_its_copying(show):
    shown = show("ada-strip", "--order", 4, "--json")
    rows = {tuple(row["context"]): row["next"] for row in shown["contexts"]}
    assert rows["START",] == {"cream": 0.75, "gold": 0.25}
    assert rows["gold", "coral", "plum", "navy"] == {"teal": 0.25, "END": 0.75}
    assert shown["copying"]
    assert "copying" in show("ada-strip", "--order", 4)


def test_auto_shows_its_comparison(show):
    assert [row["chosen"] for row in show("ada-strip", "--order", "auto", "--json")["orders"]] == [1, 0, 0, 0]
    assert "1 (chosen)" in show("ada-strip", "--order", "auto")


def test_a_forecast_from_a_mix(show):
    shown = show("ada-strip", "--json", "--from", "gold=3,navy")
    rows = dict(zip(shown["states"], np.array(shown["matrix"]), strict=True))
    assert shown["forecast"] == pytest.approx(0.75 * rows["gold"] + 0.25 * rows["navy"])


def test_an_exported_matrix_reads_back_unchanged_and_is_no_formula(show, tmp_path):
    (tmp_path / "odd.txt").write_text("=SUM(A1), +x, @y, 'z, [red]é[/], -w, =SUM(A1), +x, =SUM(A1), 'z", "utf-8")
    learned = show(tmp_path / "odd.txt", "--json", "-o", tmp_path / "out.csv")
    cells = (tmp_path / "out.csv").read_text("utf-8-sig").replace("\n", ",").split(",")
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    for artist in ([], [tmp_path / "odd.txt"]):
        again = show(*artist, "--matrix", tmp_path / "out.csv", "--json")
        assert (again["states"], again["matrix"]) == (learned["states"], learned["matrix"])
    assert "[red]é[/]" in show(tmp_path / "odd.txt")
    assert "--force" in show("weather", "-o", tmp_path / "out.csv", status=2)


def test_a_matrix_in_another_order_keeps_its_counts_straight(show, tmp_path):
    (tmp_path / "days.txt").write_text("Dry Dry Dry Wet Dry")
    (tmp_path / "matrix.csv").write_text(",wet,DRY\nwet,0.9,0.1\nDRY,0.5,0.5")
    shown = show(tmp_path / "days.txt", "--no-tokens", "--matrix", tmp_path / "matrix.csv", "--json")
    assert (shown["states"], shown["counts"]) == (["Wet", "Dry"], [[0, 1], [1, 2]])
    assert shown["observed"] == {"Wet": 0.2, "Dry": 0.8}
    assert "lacks START, coral" in show("ada-strip", "--matrix", tmp_path / "matrix.csv", status=2)


def test_an_unreachable_end_is_explained(ada, show, tmp_path):
    save_artist(with_probability(ada, "teal", "teal", 1), tmp_path / "stuck.artist")
    shown = show(tmp_path / "stuck.artist", "--json")
    assert (shown["trapped"], shown["expected_length"]) == (["teal"], None)
    assert "END cannot be reached from teal" in show(tmp_path / "stuck.artist")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "name an ARTIST"),
        (("weather", "--steps", 2), "needs --from"),
        (("weather", "--from", "Foggy"), "Cloudy, Rainy"),
        (("weather", "--from", "Rainy", "--steps", -1), "0 or more"),
        (("weather", "--from", "Rainy=nan"), "weights"),
        (("weather", "-o", "matrix.png"), ".csv"),
    ],
)
def test_a_bad_call_names_its_cause(show, arguments, cause):
    assert cause in show(*arguments, status=2)
