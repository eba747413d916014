import json

import pytest

from painter.api.artists.learning import learn
from painter.base.errors import PainterError
from painter.readers.sources import columns_of, needs_choices

CLEAN = "date,rain,sky\n2024-01-12,0.0,sun\n2024-01-13,1.5,rain\n2024-01-14,0.25,rain\n2024-02-01,0,fog\n"
DAYS = [["Dry", "Wet", "Wet", "Dry"]]
RAIN = {"column": "rain", "bins": "Dry,0,Wet"}
HEADER, *ROWS = CLEAN.splitlines(keepends=True)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "Rain at the pier, 2024\n\n" + CLEAN,
        "Rain,,\n,,\n" + CLEAN.replace("sun\n", "sun\n,,\n\n") + "Total,1.75,\nSource: the pier's log,,\n",
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace(".", ",").encode("utf-16"),
        CLEAN.replace("1.5", '"1,5"').replace("0.25", '"0,25"').replace("0.0", "0"),
        CLEAN.replace(",", "   "),
        CLEAN.replace("date,rain", " Date , RAIN ").replace("\n", ",\r\n"),
        "".join([HEADER, ",-,\n", *ROWS]),
        f"```csv\n{CLEAN}```\n",
        "".join([HEADER, ",mm,\n", *ROWS[:2], HEADER, *ROWS[2:]]),
    ],
)
def test_every_way_of_saving_gives_the_same_record(read, content):
    assert read(content, "a.csv", **RAIN) == read(content, "a.csv", sort="date", **RAIN) == DAYS
    assert read(content, "a.csv", column="sky") == [["sun", "rain", "rain", "fog"]]
    with pytest.raises(PainterError, match=r"(?i)--column: date, rain, sky"):
        read(content, "a.csv")


def test_columns_are_listed_only_for_a_table(write):
    assert columns_of(write("a.csv", CLEAN)) == ("date", "rain", "sky")
    assert columns_of(write("b.csv", "title,color\nDawn,red\nDawn,blue\nDusk,red\n")) == ("title", "color")
    assert columns_of(write("c.csv", "red,blue\ngreen,yellow\n")) == ()


def test_only_text_in_doubt_needs_choices(write):
    texts = "red blue red", CLEAN, "работа отдых дорога работа".encode("cp1251")
    assert [needs_choices(write("a.csv", text)) for text in texts] == [False, True, True]


def test_bins_order_the_states_and_a_value_on_a_cut_goes_below(write, spoken):
    artist = learn(write("a.csv", "t\n-3\n0\n0,5\n10\n11\n"), bins="Icy,0,Cold,10,Warm")
    assert artist.palette.names == ("Icy", "Cold", "Warm")
    assert spoken(artist) == [["Icy", "Icy", "Cold", "Cold", "Warm"]]


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-02-01", "2024-01-13", "2023-12-31"],
        ["2/1/2024", "1/13/2024", "12/31/2023"],
        ["01/02/2024", "13/01/2024", "31/12/2023"],
        ["01.02.24", "12.01.24", "11.12.23"],
        ["1 Feb 2024", "13 Jan 2024", "31 Dec 2023"],
        ["2024/2/1 9:00", "2024/1/13 9:00", "2023/12/31 9:00"],
        ["2024", "2023", "999"],
    ],
)
def test_newest_first_needs_sorting(read, dates):
    table = "date,sky\n" + "".join(f"{date},{sky}\n" for date, sky in zip(dates, "cba", strict=True))
    assert read(table, column="sky", sort="date") == [["a", "b", "c"]]
    with pytest.raises(PainterError, match="run backward; add --sort date"):
        read(table, column="sky")


def test_an_empty_cell_is_a_gap(read):
    assert (
        read(CLEAN.replace("1.5", ""), **RAIN)
        == read(CLEAN.replace("1.5", "NA"), **RAIN)
        == [["Dry", None, "Wet", "Dry"]]
    )


def test_a_last_row_with_only_its_state_is_kept(read):
    assert read("color,note\nred,warm\nblue,\nVan Dyke Brown,\n", column="color") == [["red", "blue", "van dyke brown"]]


@pytest.mark.parametrize(
    ("content", "paintings"),
    [
        ('title,x\nDawn,"red, blue"\nNocturne: Blue,"blue, navy"\n', [["red", "blue"], ["blue", "navy"]]),
        ("title,x\nDawn,red\nMean Street,blue\nTotal,2\n", [["red", "blue"]]),
        ("x,votes\nGood,1\nPoor,2\nAverage,3\n", [["Good", "Poor", "Average"]]),
        (",x\n0,red\n1,blue\n2,red\n", [["red", "blue", "red"]]),
        ('id,x\n1,"rgb(255, 0, 0)"\n2,"hsl(240, 100%, 50%)"\n', [["#ff0000", "#0000ff"]]),
        ("id,x\n1,Sun Rain Sun\n2,Rain Rain Fog\n", [["Sun", "Rain", "Sun"], ["Rain", "Rain", "Fog"]]),
    ],
    ids=["colon", "like a total", "rating", "unnamed index", "functions", "spaced states"],
)
def test_no_row_is_lost_or_misread(read, content, paintings):
    assert read(content, "a.csv", column="x") == paintings


def test_a_table_with_an_unnamed_index_is_not_a_list_of_paintings(write):
    assert columns_of(write("a.csv", ",color\n0,red\n1,blue\n2,red\n")) == ("color",)


@pytest.mark.parametrize(
    "keys", [("Tue", "Wed", "Thu"), ("January", "February", "April"), ("9:00 AM", "11:30 AM", "1:00 PM")]
)
def test_names_of_times_sort_by_the_calendar(read, keys):
    assert read("when,x\n{2},c\n{0},a\n{1},b\n".format(*keys), column="x", sort="when") == [["a", "b", "c"]]


def test_groups_are_paintings_even_when_interleaved_or_merged(write, spoken):
    table = write("a.csv", "title,step,color\nDusk,10,red\n,9,blue\nDawn,1,gold\ndusk,1,navy\n")
    artist = learn(table, column="color", group="title", sort="step")
    assert [sample.name for sample in artist.samples] == ["Dusk", "Dawn"]
    assert spoken(artist) == [["navy", "blue", "red"], ["gold"]]


@pytest.mark.parametrize("cell", ["\"['{}', '{}']\"", '"{}, {}"', "{}|{}", "{} -> {}", "{} {}"])
def test_a_cell_that_holds_a_list_is_one_painting(read, cell):
    table = f"id,paints\n1,{cell.format('#F00', 'blue')}\n2,{cell.format('blue', 'gold')}\n"
    assert read(table, column="paints") == [["#ff0000", "blue"], ["blue", "gold"]]


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        (CLEAN, {"column": "snow"}, "no column 'snow'; the columns are: date, rain, sky"),
        (CLEAN, {"column": "sun"}, "no column 'sun'"),
        ("n,x\nabout 1,a\n2,b\n3,a\n4,a\n", {"column": "x", "sort": "n"}, "line 2: 'about 1' is not a number"),
        (CLEAN, {"bins": "Dry,0,Wet"}, "--column: date, rain, sky"),
        (CLEAN, {"column": "rain", "bins": "Dry,0"}, "alternates names and cuts"),
        (CLEAN, {"column": "rain", "bins": "a,2,b,1,c"}, "numbers that rise"),
        (CLEAN.replace("1.5", "some"), RAIN, "line 3: 'some' is not a number"),
        (CLEAN.replace("1.5", "1,5"), RAIN, "line 3 has 4 cells, but the header has 3"),
        (CLEAN.replace("0.25", '"0,25"'), RAIN, "line 4: '0,25' has another decimal mark"),
        ("day;rain\n1;1,234\n2;7\n", RAIN, "line 2: '1,234' could mean 1.234 or 1234"),
        ("date,x\n01/02/2024,a\n02/01/2024,b\n", {"column": "x", "sort": "date"}, "the day or the month first"),
        ("x,x\n1,2\n", {"column": "x"}, "2 columns are named 'x'"),
        ("a,x\n" + "".join(f"1,0.{n}1\n" for n in range(20)), {"column": "x"}, "add --bins"),
        ("a,x\n1,red\n2,blu\n3,red\n", {"column": "x"}, "line 3: 'blu' is not a color; did you mean 'blue'"),
        (HEADER, RAIN, "no rows below its header"),
    ],
)
def test_bad_tables_are_refused_with_the_cause(read, content, reading, message):
    with pytest.raises(PainterError, match=message):
        read(content, "a.csv", **reading)


def test_seattle_gives_its_known_matrix(shared):
    answer = json.loads((shared / "chains" / "answers.json").read_text())["seattle"]
    table = shared / "sequences" / "seattle-weather.csv"
    chain = learn(table, column="precipitation", bins="Dry,0,Wet", tokens=False).chain
    assert (list(chain.states), chain.matrix.round(3).tolist()) == (answer["states"], answer["matrix"])


@pytest.mark.parametrize(("column", "first"), [("color_hex", "#4e1500"), ("colors", "alizarin crimson")])
def test_bob_ross_gives_one_painting_a_row(shared, spoken, column, first):
    paintings = spoken(learn(shared / "sequences" / "bob_ross_paintings.csv", column=column))
    assert (len(paintings), len(paintings[0]), paintings[0][0]) == (403, 8, first)


def test_a_terminals_color_codes_do_not_split_a_group(read):
    table = "city,sky\nOslo,rain\n\x1b[1;31mOslo\x1b[0m,sun\nOslo,rain\nBern,fog\nBern,sun\nBern,rain\n"
    assert read(table, "a.csv", column="sky", group="city") == [["rain", "sun", "rain"], ["fog", "sun", "rain"]]


def test_gaps_before_the_first_step_and_after_the_last_are_dropped(read):
    assert read("n,x\n1,NA\n2,a\n3,\n4,b\n5,?\n6,\n", column="x") == [["a", None, "b"]]


def test_dates_run_backward_within_each_group(read):
    rows = [f"{who},2024-0{month}-01,{'abc'[month - 1]}\n" for who in "pqr" for month in (3, 2, 1)]
    with pytest.raises(PainterError, match="run backward"):
        read("".join(["who,date,x\n", *rows]), column="x", group="who")
    assert read("".join(["who,date,x\n", *rows]), column="x", group="who", sort="date") == [list("abc")] * 3
