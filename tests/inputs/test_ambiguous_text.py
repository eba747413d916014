"""Text that is easy to misread gives the right steps, or a refusal that names the option that gives them."""

import re
import shlex

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import painter
from painter.base.errors import PainterError
from painter.cli import main

ABCD = [["a", "b", "c", "d"]]
PANEL = [["home", "ward", "home"], ["ward", "icu", "ward"], ["ward", "home", "home"]]
ROWS = [",".join(row) for row in PANEL]
NUMBERED = "".join(f"{70 + at},{row}\n" for at, row in enumerate(ROWS))


def dated(keys, order=range(4)):
    return "when;x\n" + "".join(f"{keys[at]};{'abcd'[at]}\n" for at in order)


@pytest.mark.parametrize(
    ("content", "reading", "paintings"),
    [
        ('on,x\n"May 3, 2021",d\n"May 4, 2021",a\n"May 5, 2021",b\n"May 6, 2021",a', {"column": "x"}, [list("daba")]),
        ("n,x\n1,salmon\n2,salmon\n3,cod\n", {"column": "x"}, [["salmon", "salmon", "cod"]]),
        ("gold silver gold bronze", {}, [["gold", "silver", "gold", "bronze"]]),
        (
            'n,x\n1,"Fog, Cold"\n2,"Fog, Mild"\n3,Dry\n',
            {"column": "x", "tokens": False},
            [["Fog, Cold", "Fog, Mild", "Dry"]],
        ),
        ("n;x\n1;3,0\n2;3\n3;4,50\n4;4,5\n", {"column": "x"}, [["3", "3", "4,5", "4,5"]]),
        ("fog. ｓｕｎ fog sun", {}, [["fog", "sun", "fog", "sun"]]),
        ("7 7.00 8.0 8", {}, [["7", "7", "8", "8"]]),
        ("- + 0 -\n+ - + - +", {}, [["-", "+", "0", "-"], ["+", "-", "+", "-", "+"]]),
        (". - - .", {}, [[".", "-", "-", "."]]),
        ("rgba(0, 128, 0, 1) hsla(0,100%,50%,1) rgb(0 0 0 / 20%)", {}, [["#008000", "#ff0000", "#cccccc"]]),
        ("\n".join(["Mon,Tue,Wed", *ROWS]), {}, PANEL),
        ("patient,2019,2020,2021\n" + NUMBERED, {}, PANEL),
        ("Mar,Feb,Jan,id\nc,b,a,1\nb,a,a,2\n", {}, [list("abc"), list("aab")]),
        ("id,t1,t2,t3,Remarks\n" + NUMBERED.replace("\n", ",checked\n"), {}, PANEL),
        ("\n".join(["Feb,Mär,Apr", *ROWS]), {}, PANEL),
        (",t1,t2,t3\n" + NUMBERED, {}, PANEL),
        ("walk\nrest\nwalk\n", {}, [["walk", "rest", "walk"]]),
    ],
)
def test_text_that_has_one_sensible_reading_gets_it(read, content, reading, paintings):
    assert read(content, **reading) == paintings


@pytest.mark.parametrize(
    ("content", "given", "option", "paintings"),
    [
        ("Bb BB bb Bb", {}, "--exact-names", [["Bb", "BB", "bb", "Bb"]]),
        ("AaBb AABB aabb", {}, "--exact-names", [["AaBb", "AABB", "aabb"]]),
        ("h t H t", {}, "--no-exact-names", [["h", "t", "h", "t"]]),
        ("lime olive plum pear", {}, "--exact-names", [["lime", "olive", "plum", "pear"]]),
        ("HHTHT\nTTH", {}, "--split letters", [list("HHTHT"), list("TTH")]),
        (">one\ngattacagatt\n>two\nccgatacc", {}, "--split letters", [list("gattacagatt"), list("ccgatacc")]),
        ("0110101\n1101", {}, "--split letters", [list("0110101"), list("1101")]),
        ("n,x\n1,WWLW\n2,LLWD\n", {"column": "x"}, "--split letters", [list("WWLW"), list("LLWD")]),
        ("up-up-down\ndown-up", {}, "--split -", [["up", "up", "down"], ["down", "up"]]),
        ("a>b>a\nb>b", {}, "--split '>'", [list("aba"), list("bb")]),
        ("Light Rain\nSun\nLight Rain", {}, "--split none", [["Light Rain", "Sun", "Light Rain"]]),
        ("n,x\n1,a;b\n2,b;c\n", {"column": "x"}, "--split lists", [list("ab"), list("bc")]),
        ("\n".join(["before,during,after", *ROWS]), {}, "--header", PANEL),
        ("Ward 4\nwho,before,during,after\n" + NUMBERED, {}, "--header", PANEL),
        ("id,age,t1,t2\n1,50,1,2\n2,61,2,2\n", {}, "--header", [list("12"), list("22")]),
        ("source,target\nx,y\ny,y\ny,x\n", {}, "--header", [list("xy"), list("yy"), list("yx")]),
        ("My June diary\nrun rest run\nrest run", {}, "--header", [["run", "rest", "run"], ["rest", "run"]]),
        ("hail\nsun\nfog\nsun", {}, "--no-header", [["hail", "sun", "fog", "sun"]]),
        ("before, after\nsun, fog\nfog, sun\n", {}, "--header", [["sun", "fog"], ["fog", "sun"]]),
        ("outlook\nsun\nfog\nsun", {}, "--header", [["sun", "fog", "sun"]]),
        ("swim ski\nrun rest run\nrest", {}, "--no-header", [["swim", "ski"], ["run", "rest", "run"], ["rest"]]),
        (dated(["ant", "bee", "cat", "dog"], [2, 0, 3, 1]), {"column": "x", "sort": "when"}, "--exact-names", ABCD),
    ],
)
def test_ambiguous_text_names_the_option_that_settles_it(read, content, given, option, paintings):
    with pytest.raises(PainterError, match=re.escape(option)):
        read(content, **given)
    name, *value = shlex.split(option)
    answer = {name[2:].removeprefix("no-").replace("-", "_"): value[0] if value else not name.startswith("--no-")}
    assert read(content, **given, **answer) == paintings


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        ('n,x,note\n1,a,\n2,b,"wet\n3,a,\n', {"column": "x"}, "line 3: a quotation mark is left open"),
        ('n,x,note\n1,a,"wet\n2,b,\n3,a,"dry"\n', {"column": "x"}, "line 2: a quotation mark is left open"),
        ('a,b\nb,"a,b\n', {}, "line 2: .* open bracket or quotation mark"),
        ("cmyk(0,0,0,1) cmyk(0,1,0,1)", {}, "line 1: .* open bracket"),
        ("1. run rest\n2. rest run", {}, "line 1: '1.' .* a label"),
        ("patient,Jan,Feb,Mar\n" + NUMBERED, {"column": "Feb"}, "each row is a sequence"),
        ("t1,note,t2\na,wet,b\nb,dry,a\nb,wet,b\n", {}, "it is a table"),
        ("Dec,Jan\na,b\nb,a\nb,b\n", {}, "it is a table"),
        ("\n".join(["Jan,Feb,Abr", *ROWS]), {}, "it is a table"),
        ("id,Jan,Feb\n1,a,b\n2,b,b\n3,a;c,b\n", {}, "line 4 has 4 cells, but the header has 3"),
        ("id,Jan,Feb\n", {}, "no rows below its header"),
        ("GIMP Palette\n#\n1 2 3 Night\n", {}, "a GIMP palette.*--palette"),
        ("from,to,count\na,b,3\nb,a,2\n", {}, "--matrix"),
        ("a b", {"encoding": "klingon"}, "no encoding 'klingon'"),
        ("é".encode("cp1252"), {"encoding": "utf-8"}, "not text in utf-8"),
    ],
)
def test_refusals_name_the_cause(read, content, reading, message):
    with pytest.raises(PainterError, match=message):
        read(content, **reading)


def test_a_cell_may_still_span_lines(read):
    assert read('n,x,note\n1,a,"wet,\nthen dry"\n2,b,5" of snow\n', column="x") == [["a", "b"]]


@pytest.mark.parametrize(
    "keys",
    [
        ["Q2 2019", "Q4 2019", "Q1 2020", "Q3 2020"],
        ["Oct 1999", "December 1999", "Feb 2000", "Sept 2000"],
        ["Oct-98", "Dec-98", "Feb-99", "Jan-00"],
        ["3/14/66", "3/15/72", "1/2/81", "1/1/04"],
        ["2020-W52", "2020-W53", "2021-W01", "2021-W10"],
        ["Fri, Dec 31st 2021 9am", "Fri, Dec 31st 2021 1:30pm", "Sat, Jan 1st 2022 12am", "Sat, Jan 1st 2022 8am"],
        ["take 2", "take 9", "take 10", "take 11"],
    ],
)
@settings(max_examples=6)
@given(order=st.permutations(range(4)))
def test_dates_sort_into_their_true_order(tmp_path_factory, spoken, keys, order):
    (path := tmp_path_factory.getbasetemp() / "dated.csv").write_text(dated(keys, order))
    assert spoken(painter.learn(path, column="x", sort="when")) == ABCD


@pytest.mark.parametrize("keys", ["Oct-21 Dec-21 Feb-22 Mar-22", "11.2020 12.2020 01.2021 02.2021"])
def test_months_with_their_years_stay_in_order(read, keys):
    assert read(dated(keys.split()), column="x", sort="when") == ABCD


@pytest.mark.parametrize(
    "keys",
    [
        ["enero", "febrero", "marzo", "abril"],
        ["Summer 2020", "Fall 2020", "Winter 2021", "Spring 2021"],
        ["Nov", "Dec", "Jan", "Feb"],
        ["22:00", "23:00", "0:00", "1:00"],
        ["98", "99", "00", "01"],
        ["Week 51", "Week 52", "Week 1", "Week 2"],
    ],
)
def test_rows_in_order_are_never_scrambled_by_what_may_be_dates(read, keys):
    with pytest.raises(PainterError, match="leave out --sort"):
        read(dated(keys), column="x", sort="when")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("работа отдых дорога работа", "cp1251"),
        ("słońce deszcz śnieg mgła", "cp1250"),
        ("ήλιος βροχή χιόνι ήλιος", "cp1253"),
        ("晴れ 曇り 雨 晴れ", "shift_jis"),
        ("晴れ 曇り 雨 晴れ", "euc-jp"),
        ("맑음 흐림 비 맑음 눈", "cp949"),
        ("맑음 흐림 똠방각하 맑음 쌰갸 흐림", "cp949"),
        ("晴天 多云 下雨 晴天 阴天", "gbk"),
        ("晴天 多雲 下雨 晴天 陰天", "big5"),
    ],
)
def test_other_code_pages_give_the_right_letters(read, words, encoding):
    assert read(words.encode(encoding)) == [words.split()]


def test_korean_is_never_read_as_chinese(read):
    with pytest.raises(PainterError, match="--encoding cp949"):
        read("빨강,파랑,노랑\n파랑,빨강".encode("cp949"))


def test_an_encoding_can_be_named(read, write):
    assert read("да нет да".encode("koi8-r"), encoding="KOI8-R") == [["да", "нет", "да"]]
    matrix = write("m.csv", ",да,нет\nда,0,1\nнет,1,0".encode("cp866"))
    assert painter.with_matrix(None, matrix, encoding="cp866").chain.names == ("да", "нет")


def test_exact_names_stay_apart_across_files_and_later_changes(write):
    files = write("a.txt", "Rr RR Rr"), write("b.txt", "rr NA rr")
    with pytest.raises(PainterError, match="--exact-names"):
        painter.learn(*files)
    artist = painter.learn(*files, exact_names=True)
    assert set(artist.chain.names) == {"RR", "Rr", "rr", "NA"}
    assert set(painter.remove_samples(artist, [1]).chain.names) == {"RR", "Rr"}
    painter.save_matrix(artist.chain, path := files[0].with_suffix(".csv"))
    assert np.array_equal(painter.with_matrix(artist, path).chain.matrix, artist.chain.matrix)


def test_a_command_says_what_it_read_and_passed_over(write, capsys):
    table = write("log.csv", "Harbor log\nday,sky,mm\n1,sun,0\n2,,1\n# storm\n3,rain,4\nTotal,,5\n")
    with pytest.raises(SystemExit, match="0"):
        main(["samples", str(table), "--column", "sky"])
    assert capsys.readouterr().err == (
        "Read log.csv: 3 rows, 2 states, 1 gap; passed over line 1 as a title; "
        "passed over line 5 as a comment; passed over line 7 as a total\n"
    )


def test_ones_own_folder_outranks_a_listed_artist(write, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weather").mkdir()
    assert "Windy" in painter.load_artist("weather").chain.names
    write("weather/june.txt", "hail sleet hail")
    assert painter.load_artist("weather").chain.names == ("hail", "sleet")
    assert "Windy" in painter.load_artist("listed:weather").chain.names
    with pytest.raises(SystemExit, match="0"):
        main(["samples", "weather"])
    assert "listed:weather" in capsys.readouterr().err
