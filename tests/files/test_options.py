"""Every option of `paint`, alone and beside every other, changes what is written or is refused with the reason."""

import hashlib
import io
import os
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import painter
from painter.cli import main
from painter.cli.paintings import paint
from painter.cli.parsing import options_of
from painter.compose.sources import Source

USUAL = "--seed 1 --style 0"
OPTIONS = {  # each one, and those without which it means nothing
    "--seed 2": [],
    "--layout hills": [],
    "--layout own": [],
    "--layout strip": [],
    "--layout weave": [],
    "--medium pastel": [],
    "--strokes 150": [],
    "--mood all": [],
    "--sample 2": [],
    "--aspect 2": [],
    "--style 0.5": [],
    "--brush 2": [],
    "--detail 0.5": [],
    "--looseness 1": [],
    "--adventure 1": [],
    "--stickiness 0.8": [],
    "--start FIRST": [],
    "--composition-seed 5": [],
    "--color-seed 5": [],
    "--brush-seed 5": [],
    "--with boat": [],
    "--without sky": [],
    "--more purple": [],
    "--less green": [],
    "--palette navy,olive,#f4e8c8": [],
    "--sketch sketch.png": [],
    "--label water=0.5,0.8": ["--sketch sketch.png"],
    "--photo photo.png": [],
    "--photo-crop 0,0,0.6,1": ["--photo photo.png"],
    "--photo-colors 1": ["--photo photo.png"],
    "--recipe less=blue": [],
    "--matrix matrix.csv": [],
    "--count 2": [],
    "--sheet sheet.png": [],
    "--size 40x40": [],
    "--paper 0.1x0.2in": [],
    "--dpi 200": [],
    "--panels 2": [],
    "--margin 0.01in": [],
    "--bleed 0.01in": [],
    "--crop-at 0,0": ["--size 40x40"],
    "--fit border": ["--size 40x40"],
    "--transparent": ["--medium watercolor"],
    "--marks": [],
    "--plain": [],
    "--colors 4": [],
    "--order 2": [],
    "--no-tokens": [],
}
FOR_TABLES = "--column --group --sort --bins --split --encoding --header --exact-names"  # see tests/inputs
INSTEAD = {"--layout own": {"--layout hills"}, "--fit border": {"--fit crop"}}  # each is sometimes the default


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """Of a set of options: the message that refuses them, or a hash of the pixels and pages that they give."""
    folder, rng = tmp_path_factory.mktemp("options"), np.random.default_rng(0)
    image = Image.new("RGB", (120, 90), "skyblue")
    ImageDraw.Draw(image).rectangle((0, 50, 120, 90), "seagreen")
    image.save(folder / "sketch.png")
    Image.fromarray(rng.integers(0, 255, (6, 8, 3), np.uint8)).resize((120, 90)).save(folder / "photo.png")
    artist = painter.with_colors(painter.remove_samples(painter.load_artist("ines-duna"), [0, 1]), 8)
    painter.save_artist(artist, folder / "a.artist")
    first, second = artist.chain.names[:2]
    painter.save_matrix(painter.with_probability(artist, first, second, 0.9).chain, folder / "matrix.csv")

    @cache
    def outcome(options):
        words = f"paint a.artist -o out.png {USUAL} {' '.join(sorted(options))}".split()
        with chdir(folder), redirect_stderr(said := io.StringIO()), redirect_stdout(io.StringIO()):
            with pytest.raises(SystemExit) as ended:
                main([first if word == "FIRST" else word for word in words])
            digest = hashlib.sha256()
            for path in sorted([*Path().glob("out*"), *Path().glob("sheet*")]):
                with Image.open(path) as written:
                    digest.update(
                        ascii((path, written.size, written.info.get("dpi"), "Recipe" in written.info)).encode()
                    )
                    digest.update(written.tobytes())
                path.unlink()
        assert ended.value.code in (0, 2), said.getvalue()
        return said.getvalue().rpartition("Error: ")[2] if ended.value.code else digest.digest()

    return lambda *options: outcome(frozenset(options))


@pytest.fixture(autouse=True)
def small(monkeypatch):
    """A thousand paintings take minutes, even, if each is small and has few strokes."""
    style = Source.style
    monkeypatch.setattr(Source, "style", lambda *given: replace(full := style(*given), strokes=full.strokes // 5))
    monkeypatch.setattr("painter.export.measures.DEFAULT_PIXELS", 64 * 48)


def ignored(outcome, *options, beside=()):
    """Those of these options that change nothing."""
    given = {*options, *beside, *(needed for option in options for needed in OPTIONS[option])}
    names = [option.split()[0].replace("--recipe", "--less") for option in given]  # the later of two alike wins
    if len(set(names)) < len(names) or isinstance(whole := outcome(*given), str):
        return []
    others = {option: given - {option} | INSTEAD.get(option, set()) for option in options}
    return [f"{option} in {sorted(given)}" for option in options if outcome(*others[option]) == whole]


def test_the_table_has_every_option():
    declared = [option.flags or [option.usage] for _, option in options_of(paint)]
    known = {option.split()[0].replace("--no-", "--") for option in OPTIONS} | {
        "ARTIST",
        "-o",
        "--force",
        "--json",
        *FOR_TABLES.split(),
    }
    assert [names for names in declared if not known & set(names)] == []


@pytest.mark.long
def test_each_option_works_alone(outcome):
    assert [message for option in OPTIONS if isinstance(message := outcome(option, *OPTIONS[option]), str)] == []
    assert [fault for option in OPTIONS for fault in ignored(outcome, option)] == []


def test_a_higher_order_is_refused_where_it_would_be_dropped(outcome):
    for option in ("--stickiness 0.8", "--more purple", "--photo photo.png", "--matrix matrix.csv"):
        assert "--order would do nothing" in outcome("--order 2", option)


def test_each_option_works_in_a_strip_or_is_refused(outcome):
    strip = ["--layout strip"]
    assert [fault for option in OPTIONS for fault in ignored(outcome, option, beside=strip)] == []


@pytest.mark.long
def test_every_pair_of_options_works_or_is_refused(outcome):
    faults = [fault for pair in combinations(OPTIONS, 2) for fault in ignored(outcome, *pair)]
    assert not faults, os.linesep.join(faults)


@pytest.fixture
def inputs(run, artist, artwork, picture):
    artwork.save("a.png", size=(30, 20))
    painter.save_artist(artist, "a.artist")
    Image.fromarray(picture.pixels).save("photo.png")
    Path("more.txt").write_text("red blue red\n")


@pytest.mark.parametrize(
    ("call", "option"),
    [
        ("render a.png -o out.png", "--crop-at 0,0"),
        ("render a.png -o out.png --size 40", "--fit crop"),
        ("paint a.artist -o out.png --size 40", "--fit compose"),
        ("edit a.png -o out.png --repaint 0,0,1,1 --size 40", "--crop-at 0,0"),
        ("favorites -o out.png", "--fit crop"),
        ("show a.artist", "--split letters"),
        ("show oz", "--encoding cp1251"),
        ("learn photo.png -o out.artist", "--column sky"),
        ("add a.artist photo.png -o out.artist", "--header"),
        ("blend a.artist ada-strip -o out.artist", "--exact-names"),
        ("identify photo.png a.artist", "--sort day"),
        ("compare a.artist oz", "--no-caption"),
    ],
)
def test_other_commands_refuse_what_would_do_nothing(run, inputs, call, option):
    assert f"{option.split()[0]} would do nothing: " in run(*call.split(), *option.split(), fails=True)
    assert not list(Path().glob("out*"))


@pytest.mark.parametrize(
    ("call", "option"),
    [
        ("render a.png -o out.svg", "--medium oil"),
        ("render a.png -o out.json", "--dpi 50"),
        ("paint a.artist -o out.png --layout blocks --strokes 9", "--style 1"),
        ("paint iver-kvadrat -o out.png --layout blocks --strokes 9", "--style 1"),
        ("paint a.artist -o out.png --layout strip", "--mood 3"),
        ("edit a.png -o out.png --flip all", "--artist a.artist"),
        ("figure oz -o out.csv", "--dark"),
        ("figure oz -o out.csv", "--select Rain"),
        ("figure oz -o out.csv --view passage", "--from Rain"),
        ("figure oz -o out.csv --view facts", "--fractions"),
        ("compare a.artist oz", "--colors 2"),
        ("identify more.txt a.artist", "--no-tokens"),
        ("samples a.artist", "--order 2"),
    ],
)
def test_what_only_this_artist_or_format_has_no_use_for_is_mentioned(run, inputs, call, option):
    assert "changes nothing" not in run(*call.split(), notes=True)
    force = ["--force"] * ("-o" in call.split())
    assert "changes nothing: " in run(*call.split(), *option.split(), *force, notes=True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("paint a.artist -o out.png --photo photo.png --layout hills", "takes the place of the layout"),
        ("paint a.artist -o out.png --sketch photo.png --layout hills", "takes the place of the layout"),
        ("paint a.artist -o out.png --layout own", "lends"),
        ("paint a.artist -o out.png --layout strip --brush 2", "set its strokes instead"),
        ("new a,b,a --sequences --states x,y -o out.artist", "sequences name their own states"),
        ("identify a.png a.artist ada-strip --order 2", "no order to choose"),
        ("identify a.png a.artist ada-strip --order auto", "no order to choose"),
    ],
)
def test_an_option_that_cannot_apply_is_refused_with_the_reason(run, inputs, call, cause):
    assert cause in run(*call.split(), fails=True)
    assert not list(Path().glob("out*"))


def test_a_blend_takes_an_option_that_one_of_its_artists_needs(run, inputs):
    run("blend", "a.artist", "more.txt", "--encoding", "cp1251", "-o", "out.artist")
    assert len(painter.load_artist("out.artist").samples) == 4


@pytest.mark.parametrize(("option", "cause"), [("--order=2", "typed or edited"), ("--colors=2", "only a matrix")])
def test_a_textbook_chain_refuses_to_be_read_again(run, option, cause):
    assert cause in run("show", "oz", option, fails=True)


def test_a_profile_has_no_table_to_read(inputs):
    with pytest.raises(painter.PainterError, match="already learned"):
        painter.load_artist("a.artist", column="sky")
