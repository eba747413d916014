import errno
import json
import os
import signal
import subprocess
import sys
import time
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from painter.api.exporting.batch import paint_batch
from painter.api.exporting.export import Export
from painter.api.paintings.artwork import open_painting
from painter.api.paintings.painting import paint
from painter.base.errors import Canceled
from painter.cli.app import COMMANDS, main
from painter.cli.parsing import options_of
from painter.model.checks import settings_of
from painter.model.recipe import Recipe
from painter.store.document import PAINTING
from painter.store.profile import read_profile
from painter.store.stored import HEADER

SMALL = ("--size", "120x90", "--medium", "flat", "--layout", "weave")
PAINTER = (sys.executable, "-m", "painter")


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_a_learned_artist_is_listed_and_paints_by_name(run, sequences):
    assert "3 samples, 4 colors" in run("learn", sequences, "--name", "Zoë")
    assert run("artists").splitlines()[-1].split()[0] == "Zoë"
    assert json.loads(run("artists", "--json"))[-1]["bundled"] is False
    (saved,) = json.loads(run("paint", "Zoë", "-o", "a.png", *SMALL, "--json"))
    assert saved["size"] == [120, 90] and saved["recipe"]["seed"] == open_painting("a.png").recipe.seed


def test_a_library_entry_is_refused_before_any_sample_is_read(run, sequences):
    run("learn", sequences)
    Path("flags.txt").write_text("red blue gren red")
    for call in ("learn flags.txt", "learn none --name flags", "add flags none", "blend none none --name flags"):
        assert "flags.artist already exists" in run(*call.split(), fails=True)


def test_adding_applies_the_reading_options(run, sequences):
    run("add", "ada-strip", sequences, "-o", "a.artist", "--order", 2, "--colors", 3, "--no-tokens")
    artist = read_profile("a.artist")
    assert (len(artist.samples), artist.order, len(artist.palette), artist.tokens) == (15, 2, 3, False)
    assert "not a sample" in run("learn", "a.artist", "-o", "b.artist", fails=True)


@pytest.mark.parametrize(("asked", "told"), [(9, ""), (10, "a.json has 9 strokes, not 10")])
def test_another_number_of_strokes_than_was_asked_for_is_told(tmp_path, monkeypatch, capsys, asked, told):
    monkeypatch.chdir(tmp_path)
    Path("three.txt").write_text("red white blue")
    with pytest.raises(SystemExit):
        main(["paint", "three.txt", "-o", "a.json", "--layout", "weave", "--strokes", str(asked)])
    read, _, rest = capsys.readouterr().err.partition("\n")
    assert (read, rest.partition(":")[0]) == ("Read three.txt: 1 line, 3 states", told)
    assert len(json.loads(Path("a.json").read_text())["strokes"]) == 9


def test_reading_options_reach_the_artist(run):
    Path("rain.csv").write_text("day,mm\n3,0\n1,5\n2,2\n4,0\n")
    options = ("--column", "mm", "--sort", "day", "--bins", "Dry,0,Wet", "--no-tokens")
    run("learn", "rain.csv", "-o", "a.artist", *options)
    chain = read_profile("a.artist").chain
    assert chain.states == ("Dry", "Wet") and chain.counts.tolist() == [[1, 0], [1, 1]]


def test_every_setting_is_an_option(run, sequences):
    chosen = {"layout": "weave", "medium": "flat", "mood": "all", "strokes": 60, "start": "red"}
    settings = {name: chosen.get(name, declared.high) for name, declared in settings_of(Recipe).items()}
    for name in (
        "photo_colors",
        "mood",
        "detail",
        "brush_seed",
        "style",
        "looseness",
    ):  # refused beside the rest; test_options.py has them
        del settings[name]
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    run("paint", sequences, "-o", "a.png", "--size", "200x10", "--sample", 3, "--sample", 1, *options)
    assert open_painting("a.png").recipe == Recipe(**settings, style=0, samples=(0, 2))


def test_a_png_renders_the_same_pixels_without_its_artist(run, sequences):
    run("learn", sequences, "-o", "a.artist")
    run("paint", "a.artist", "-o", "a.png", "--size", "160x100", "--medium", "oil")
    Path("a.artist").unlink()
    run("render", "a.png", "-o", "b.png")
    run("render", "a.png", "-o", "c.png", "--medium", "flat")
    assert np.array_equal(pixels("a.png"), pixels("b.png")) and not np.array_equal(pixels("a.png"), pixels("c.png"))
    assert np.array_equal(open_painting("c.png").strokes.points, open_painting("a.png").strokes.points)


def test_sizes_of_one_shape_give_one_painting(run, sequences, same):
    def painted(*page):
        run("paint", sequences, "-o", "a.png", "--force", "--seed", 3, "--medium", "flat", *page)
        return open_painting("a.png")

    assert same(painted("--size", "100x67"), painted("--size", "450x300"))
    assert same(painted("--paper", "A5", "--dpi", 40), painted("--paper", "A2", "--dpi", 25))
    usual = painted()
    height, width, _ = pixels("a.png").shape
    assert same(usual, painted("--size", f"{width // 2}x{height // 2}"))


@pytest.mark.parametrize(("fit", "aspect", "bordered"), [("compose", 0.5, 0), ("crop", 4 / 3, 0), ("border", 4 / 3, 1)])
def test_a_page_of_another_shape(run, sequences, fit, aspect, bordered):
    run("paint", sequences, "-o", "a.png", *SMALL)
    run(
        "render",
        "a.png",
        "-o",
        "b.png",
        "--size",
        "100x200",
        "--fit",
        fit,
        *("--artist", sequences) * (fit == "compose"),
    )
    assert open_painting("b.png").aspect == pytest.approx(aspect)
    assert (pixels("b.png")[:60] == 255).all() == bordered


def test_composing_again_asks_for_what_it_lacks(run, artwork):
    for layout, missing in (("hills", "--artist"), ("photo", "--photo")):
        replace(artwork, layout=layout).save("a.png", size=(3, 2), force=True)
        assert missing in run("render", "a.png", "-o", "b.png", "--size", "9x90", "--fit", "compose", fails=True)


def test_composing_again_lets_go_of_settings_that_an_earlier_release_ignored(run, artist, sequences):
    made = paint(artist, seed=1, layout="strip")
    replace(made, recipe=replace(made.recipe, brush=2.0), artist_fingerprint="").save("a.png", size=9)
    call = "render", "a.png", "-o", "b.png", "--size", "20x40", "--fit", "compose", "--artist", sequences
    assert "another picture" in run(*call, notes=True)
    assert open_painting("b.png").aspect == 0.5


def test_a_batch_matches_single_paintings_and_has_a_sheet(run, sequences):
    run("paint", sequences, "-o", "a.png", "--seed", 9, "--count", 3, "--sheet", "sheet.jpg", *SMALL)
    assert sorted(path.name for path in Path().iterdir()) == ["a-10.png", "a-11.png", "a-9.png", "sheet.jpg"]
    run("paint", sequences, "-o", "one.png", "--seed", 10, *SMALL)
    assert Path("one.png").read_bytes() == Path("a-10.png").read_bytes()
    for seed, left, top in (9, 16, 16), (10, 512, 16), (11, 16, 418):
        cell = pixels("sheet.jpg")[top : top + 360, left : left + 480].astype(int)
        assert np.abs(cell - open_painting(f"a-{seed}.png").image((480, 360))).mean() < 4
    assert "a-9.png already exists" in run("paint", sequences, "-o", "a.png", "--seed", 7, "--count", 3, fails=True)
    assert not Path("a-7.png").exists()


def test_a_canceled_batch_keeps_only_whole_files(artist, tmp_path):
    def progress(fraction, doing):
        if any(tmp_path.glob("a-*.png")):
            raise Canceled

    with pytest.raises(Canceled):
        paint_batch(artist, tmp_path / "a.png", 500, Recipe(layout="weave"), Export("80x60"), progress=progress)
    assert 0 < len([pixels(path) for path in tmp_path.iterdir()]) < 500


def test_canceling_a_batch_stops_the_export_under_way(artist, tmp_path):
    def progress(fraction, doing):
        if fraction > 0.5:
            raise Canceled

    with pytest.raises(Canceled):
        paint_batch(artist, tmp_path / "a.png", None, Recipe(medium="oil"), Export("16000x12000"), progress=progress)
    assert not list(tmp_path.iterdir())


def test_a_matrix_replaces_the_learned_one(run):
    Path("two.txt").write_text("red blue red red blue blue\n")
    Path("m.csv").write_text(",red,blue\nred,0,1\nblue,1,0\n")
    run("paint", "two.txt", "--no-tokens", "--matrix", "m.csv", "-o", "a.json", "--layout", "strip", "--strokes", 12)
    states = [stroke["state"] for stroke in json.loads(Path("a.json").read_text())["strokes"]]
    assert states in (["red", "blue"] * 6, ["blue", "red"] * 6)


def test_samples_are_added_removed_and_blended(run, sequences):
    Path("greens.txt").write_text("green black green\n")
    run("learn", sequences, "-o", "a.artist")
    assert "--force" in run("add", "a.artist", "greens.txt", fails=True)
    run("add", "a.artist", "greens.txt", "--force")
    listed = json.loads(run("samples", "a.artist", "--json"))
    assert [sample["steps"] for sample in listed] == [4, 4, 5, 3]
    run("remove", "a.artist", 1, listed[2]["name"], "-o", "b.artist")
    assert [len(sample.states) for sample in read_profile("b.artist").samples] == [4, 3]
    run("blend", sequences, "greens.txt", "--weights", "1,9", "--name", "mix", "-o", "c.artist")
    blend = read_profile("c.artist")
    assert blend.name == "mix" and blend.chain.names[blend.chain.shares.argmax()] == "green"


def test_favorites_are_added_and_listed(run, artwork):
    artwork.save("a.png", size=(3, 2))
    run("favorites", "--add", "a.png")
    (line,) = run("favorites").splitlines()
    assert "seed 7" in line and "\x1b" not in line


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("paint nobody -o a.png", "nobody"),
        ("paint nobody -o a.bmp", ".png"),
        ("paint nobody -o none/a.png", "no folder none"),
        ("paint nobody -o taken.png", "already exists"),
        ("paint nobody -o a.png --size 30000x5", "20,000"),
        ("paint nobody -o a.png --seed -1", "seed"),
        ("paint nobody -o a.png --brush nan", "brush"),
        ("paint nobody -o a.png --fit stretch", "crop"),
        ("paint nobody -o a.png --count 0", "count"),
        ("paint nobody -o a.png --count 2 --seed 4294967295", "largest"),
        ("paint nobody -o a.png --sheet a.png", "both"),
        ("paint nobody -o a.png --sheet a.svg", "PNG or JPEG"),
        ("paint nobody -o a.jpg --transparent", "ground"),
        ("paint nobody -o a.gif --paper A2", "4,096"),
        ("paint nobody -o a.png --photo taken.png", "taken.png"),
        ("paint nobody -o a.png --medium clay", "flat"),
        ("paint nobody -o a.png --layout maze", "strip"),
        ("paint ada-strip -o a.png --sample 99", "no sample"),
        ("paint ada-strip", "--output"),
        ("render taken.png -o a.png", "not a PNG"),
        ("render none.png -o a.png", "none.png"),
        ("learn none -o a.artist", "none"),
        ("learn none -o a.png", ".artist"),
        ("blend ada-strip", "two"),
        ("blend ada-strip weather --weights a,b", "3,1"),
        ("dance", "dance"),
        ("paint nobody -o a.png --seed x", "--seed"),
        ("paint nobody -o a.png --stick 1", "--stick"),
        ("crop nobody 1", "--to"),
    ],
)
def test_a_bad_call_gets_one_message_and_writes_nothing(run, call, cause):
    Path("taken.png").write_text("mine")
    message = run(*call.split(), fails=True)
    assert cause in message and message.count("Error") == 1
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_a_full_disk_under_the_output_is_one_message(run, monkeypatch):
    def write(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys.stdout, "write", write)
    assert "No space left" in run("artists", fails=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_every_command_and_option(run, name):
    assert f" {name} " in run("--help")
    told = run(name, "--help")
    assert all(word in told for _, option in options_of(COMMANDS[name]) for word in option.usage.split())


def test_options_may_stand_anywhere_and_their_values_may_start_with_a_dash(run, sequences):
    Path("more.txt").write_text("red blue red\n")
    run("learn", sequences, "-o", "a.artist", "more.txt", "--name", "->")
    assert (read_profile("a.artist").name, len(read_profile("a.artist").samples)) == ("->", 4)


def test_a_reader_that_stops_early_is_no_error_to_tell():
    with subprocess.Popen([*PAINTER, "artists"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_the_version(run):
    assert run("--version").startswith("Painter 0.")


def test_nothing_shared_names_the_user_or_the_place(run, picture, tmp_path):
    home = tmp_path / "secret-user"
    (home / "works").mkdir(parents=True)
    exif = Image.Exif()
    exif[0x013B], exif[0x8825] = "secret-owner", {1: "N", 2: (51.0, 30.0, 7.0), 0x1B: b"secret-place"}
    photo = home / "works" / "a.jpg"
    Image.fromarray(picture.pixels).save(photo, exif=exif, comment="secret-comment")
    (home / "works" / "b.jpg").write_bytes(photo.read_bytes()[:300])
    run("learn", home / "works", "-o", "out.artist")
    assert not read_profile("out.artist").skipped
    for suffix in ("png", "jpg", "tif", "svg", "json", "webp", "gif"):
        run(
            "paint",
            tmp_path / "out.artist",
            "--photo",
            photo,
            "-o",
            tmp_path / f"out.{suffix}",
            *SMALL[:4],
            "--strokes",
            20,
        )
    for path in tmp_path.glob("out.*"):
        data = path.read_bytes()
        if path.suffix in (".artist", ".png"):
            data += zlib.decompressobj(wbits=31).decompress(data[max(0, data.find(PAINTING.signature)) + HEADER.size :])
        assert not [word for word in (b"secret", bytes(tmp_path), b"Exif") if word in data], path


@pytest.mark.long
def test_it_paints_with_no_home_and_two_jobs_under_the_workqueue_layer(sequences, tmp_path):
    nowhere = str(sequences / "home")
    unset = {name: value for name, value in os.environ.items() if not name.startswith(("PAINTER_", "XDG_", "LC_"))}
    settings = {"HOME": nowhere, "NUMBA_THREADING_LAYER": "workqueue", "PYTHONIOENCODING": "ascii"}
    command = [*PAINTER, "paint", "ada-strip", "-o", tmp_path / "青.png", "--count", "4", *SMALL]
    ended = subprocess.run(command, env=unset | settings, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"") and len(list(tmp_path.glob("青-*.png"))) == 4


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.long
def test_an_interrupted_export_ends_quietly_and_leaves_no_file(sequences, tmp_path, stop):
    command = [*PAINTER, "paint", sequences, "-o", tmp_path / "a.png", "--size", "20000x20000", "--layout", "weave"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as child:
        while child.poll() is None and not any(path.stat().st_size for path in tmp_path.iterdir()):
            time.sleep(0.01)
        child.send_signal(stop)
        assert (child.stderr.read(), child.wait()) == (b"Read flags.txt: 3 lines, 4 states, 3 sequences\n", 130)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["learn", ""], "name is empty"),
        (["paint", "ada-strip", "-o", "a.png", "--photo", ""], "name is empty"),
        (["paint", "ada-strip", "-o", "a.png", "--photo", "a.jpg", "--photo", "b.jpg"], "only once"),
    ],
)
def test_an_empty_or_repeated_file_is_refused(run, call, cause):
    assert cause in run(*call, fails=True)
