import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from painter.api.artists.learning import learn
from painter.base import limits
from painter.base.errors import PainterError

PAINTINGS = [["red", "blue", "#ffaa00"], ["green", "yellow"]]
CLEAN = "red blue #ffaa00\ngreen yellow\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "red, blue, #ffaa00\ngreen, yellow",
        "red;blue;#ffaa00;;\r\n;;;;\r\ngreen;yellow;;;\r\n",
        "red\tblue\t#ffaa00\t\rgreen\tyellow\r",
        "red,\tblue,\t#ffaa00\n\n\n  green   yellow,\n",
        " Red  BLUE #FA0\nGREEN\xa0Yellow.\n",
        '"red","blue","#ffaa00"\n"green","yellow",""\n',
        '"red, blue, #ffaa00"\n"green, yellow"\n',
        "['red', 'blue', '#ffaa00']\n[\"green\", \"yellow\"]\n",
        "My first two paintings, from last summer at the lake\n\n" + CLEAN,
        "sep=;\nfirst;second;third\nred;blue;#ffaa00\ngreen;yellow;\n",
        "# red is the usual opening\n" + CLEAN,
        "red -> blue → #ffaa00\ngreen | yellow\n",
        "red - blue - #ffaa00\ngreen、yellow\n",
        "red, blue, rgb(255, 170, 0)\nBlue period:\ngreen yellow\n",
        "START red blue #ffaa00 END\nSTART green yellow END\n",
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(" ", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Études à l’huile\r\n" + CLEAN).encode("cp1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_paintings(read, content):
    assert read(content) == read(content, "record.csv") == PAINTINGS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Café", "Été", "Größe", "Año", "5°C"])
def test_accents_survive_each_encoding(read, word, encoding):
    assert read(f"{word} Sun {word}".encode(encoding)) == [[word, "Sun", word]]


def test_spellings_of_a_color_are_one_state(write):
    artist = learn(write("a.txt", "Red, RED,  red , #F00, #ff0000, Sap Green, sap_green"))
    assert artist.palette.hex == {"#ff0000": "#ff0000", "red": "#ff0000", "sap green": "#4a7023"}


@pytest.mark.parametrize(
    ("content", "paintings"),
    [
        ("Sap Green, Titanium White", [["sap green", "titanium white"]]),
        ("Sap Green, red\nCobalt Blue", [["sap green", "red"], ["cobalt blue"]]),
        ("sap green van dyke brown red", [["sap green", "van dyke brown", "red"]]),
        ("yellow green\norange red", [["yellow", "green"], ["orange", "red"]]),
        ("Sunny, Partly Cloudy\npartly cloudy", [["Sunny", "Partly Cloudy"], ["Partly Cloudy"]]),
        ('"Rain, heavy",Sun,Sun', [["Rain, heavy", "Sun", "Sun"]]),
        ("Weather in May\nSunny,Rainy,Sunny\n", [["Sunny", "Rainy", "Sunny"]]),
        ("Weather in May:\nSunny -> Partly Cloudy -> Sunny", [["Sunny", "Partly Cloudy", "Sunny"]]),
        ("Day 1,Day 2,Day 3\nSun,Rain,Sun\nFog,Sun,Sun", [["Sun", "Rain", "Sun"], ["Fog", "Sun", "Sun"]]),
        ("a1 a2\nb1 b2", [["a1", "a2"], ["b1", "b2"]]),
        ("<5, > 5, a|b", [["<5", "> 5", "a|b"]]),
        ("red,,blue,red", [["red", None, "blue", "red"]]),
        ("red\nblue\n", [["red"], ["blue"]]),
        ("Sunny,Rainy\nCloudy,Windy\n", [["Sunny", "Rainy"], ["Cloudy", "Windy"]]),
        ("1 2 1\n2 2 1\n1 1 2", [["1", "2", "1"], ["2", "2", "1"], ["1", "1", "2"]]),
    ],
)
def test_lines_are_split_as_meant(read, content, paintings):
    assert read(content) == paintings


def test_a_spreadsheet_of_one_column_is_one_record(read):
    assert read("weather\nsun\nrain\nsun\n", "days.csv") == [["sun", "rain", "sun"]]
    assert read('weather\nsun\n""\nrain\nsun\n', "days.csv") == [["sun", None, "rain", "sun"]]


@pytest.mark.parametrize("heading", ["", "weather\n"])
def test_a_long_column_is_not_held_to_the_limit_on_lines(read, monkeypatch, heading):
    monkeypatch.setattr(limits, "SEQUENCES", 3)
    assert read(heading + "sun\nrain\n" * 3) == [["sun", "rain"] * 3]


def test_a_name_takes_its_color_from_anywhere_in_the_file(write):
    assert learn(write("a.txt", "sky red\nSky = #87CEEB red=#c00")).palette.hex == {"red": "#cc0000", "sky": "#87ceeb"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("red blue\n\nred blue gren red", r"record.txt: line 3: 'gren' is not a color; did you mean 'green'"),
        ("red blue #ff00", "line 1: '#ff00' is not a color; a hex code"),
        ("sky=#00f red\nsky=#0ff", "line 2: 'sky' is given two colors"),
        ("ff0000 00ff00", "'00ff00' is not a color; a hex code is #"),
        ("#ff0000ff #00ff00ff", "3 or 6 digits"),
        (r"{\rtf1\ansi red blue}", "it is rich text"),
        ('[["red", "blue"], ["blue"]]', "it is JSON"),
        (",A,B\nA,0.5,0.5\nB,1/3,2/3\n", "give it with --matrix"),
        ("", "no colors or states"),
        (" \n,,\n", "no colors or states"),
        (b"PK\x03\x04\0\0\x81\x9d", "neither a picture nor text"),
        (" ".join(f"s{number}" for number in range(257)), "257 different states, past the limit of 256"),
    ],
)
def test_bad_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(PainterError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("limit", "message"),
    [("SEQUENCE_STEPS", "3 steps"), ("SEQUENCES", "3 paintings"), ("TEXT_BYTES", "for a text file")],
)
def test_limits_are_refused(read, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(PainterError, match=message):
        read(CLEAN * 2)


def test_named_states_are_spelled_as_first_seen_and_sorted(write):
    assert learn(write("a.txt", "Sunny rainy SUNNY Day10 day2 Rainy")).palette.names == (
        "day2",
        "Day10",
        "rainy",
        "Sunny",
    )


@pytest.mark.parametrize(("count", "apart"), [(6, 0.1), (64, 0.05), (256, 0.02)])
def test_named_states_get_distinct_swatches(write, count, apart):
    lab = learn(write("a.txt", " ".join(f"s{number}" for number in range(count)))).palette.lab
    assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(lab, 2)) > apart


def test_a_state_named_like_a_token_is_not_the_token(write):
    chain = learn(write("a.txt", "idle START busy END idle")).chain
    assert chain.states == ("START", "busy", "END (state)", "idle", "START (state)", "END")
    assert chain.counts[0].tolist() == [0, 0, 0, 1, 0, 0]


def test_no_transition_is_counted_across_a_gap(write):
    assert learn(write("a.txt", "red,blue,,red,red"), tokens=False).chain.counts.tolist() == [[0, 0], [1, 1]]


def test_samples_shorter_than_the_order(write):
    with pytest.raises(PainterError, match="order 3 needs a sample of at least 3 steps"):
        learn(write("a.txt", "red blue\nblue red"), order=3)
    assert "green" in learn(write("b.txt", "red blue red blue\ngreen"), order=3).chain.names


def test_many_colors_are_merged_only_when_asked_or_past_the_limit(write):
    grays = write("a.txt", " ".join(f"#{level:02x}{level:02x}{level:02x}" for level in range(0, 256, 4)))
    assert (len(learn(grays).palette), len(learn(grays, colors=5).palette)) == (64, 5)
    assert len(learn(write("b.txt", " ".join(f"#{code:03x}" for code in range(4096)))).palette) == 32


def test_a_line_longer_than_a_megabyte_loses_no_step(write):
    for separator in (" ", ",", ", "):
        states = learn(write("a.txt", separator.join(["red", "blue", "blue"] * 100_000))).samples[0].states
        assert np.array_equal(states, [1, 0, 0] * 100_000)


@given(
    st.lists(st.lists(st.sampled_from(["red", "green", "yellow", "#123456"]), min_size=2), min_size=1, max_size=6),
    st.sampled_from([" ", ",", "; ", "\t"]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_paintings_read_back_as_written(tmp_path_factory, spoken, paintings, separator, end):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(end.join(map(separator.join, paintings)).encode())
    assert spoken(learn(path)) == paintings
