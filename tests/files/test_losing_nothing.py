"""Commands change only what they were asked to, and a finished file is never thrown away."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from painter.api.artists.editing import with_color, with_probability
from painter.api.artists.learning import add_samples, crop_samples, learn, remove_samples
from painter.api.artists.library import load_artist, save_artist
from painter.api.paintings.painting import paint
from painter.base.errors import PainterError


def picture_at(name, seed):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    blocks = np.random.default_rng(seed).integers(0, 256, (3, 4, 3), np.uint8)
    Image.fromarray(blocks.repeat(16, 0).repeat(16, 1)).save(path)
    return path


def sample_names(profile):
    return [sample.name for sample in load_artist(Path(profile)).samples]


@pytest.mark.parametrize(
    ("call", "count"), [("add Friend more.txt", 4), ("add friend more.txt", 4), ("remove Friend 1", 2)]
)
def test_a_library_artist_is_changed_in_its_own_file(run, sequences, home, call, count):
    Path("more.txt").write_text("green black green\n")
    monet = save_artist(learn("more.txt", name="Monet"))
    friend, before = save_artist(learn(sequences, name="Monet"), monet.with_stem("Friend")), monet.read_bytes()
    run(*call.split(), "--force")
    assert monet.read_bytes() == before
    assert len(sample_names(friend)) == count


@pytest.mark.parametrize("artist", ["./flags.txt", "ada-strip"])
def test_adding_to_what_is_no_profile_replaces_no_profile(run, sequences, artist):
    Path("flags.txt").write_text("green black green\n")
    path = Path(json.loads(run("add", artist, sequences, "--json"))["file"])
    before = path.read_bytes()
    assert "already exists" in run("add", artist, "flags.txt", "--force", fails=True)
    assert path.read_bytes() == before


def test_a_word_that_is_both_a_name_and_a_number_is_refused(run):
    for number in (1, 2, 10):
        picture_at(f"pictures/{number}.jpg", number)
    run("learn", "pictures", "-o", "a.artist")
    assert sample_names("a.artist") == ["1", "10", "2"]
    assert "number:2 (named 10) or number:3 (named 2)" in run("remove", "a.artist", 2, "--force", fails=True)
    assert "could mean" in run("paint", "a.artist", "--sample", 2, "-o", "a.png", fails=True)
    gone = {"2.jpg": "2", "pictures/2.jpg": "2", "name:2": "2", "3": "2", "number:2": "10", "10": "10", "1": "1"}
    for word, name in gone.items():
        run("remove", "a.artist", word, "-o", "b.artist", "--force")
        assert {"1", "2", "10"} - set(sample_names("b.artist")) == {name}
    assert "no sample" in run("remove", "a.artist", "1.5", "--force", fails=True)


def test_of_two_samples_of_one_name_only_the_file_given_is_removed(run):
    for seed, name in enumerate(["2023/IMG_1.jpg", "2024/IMG_1.jpg", "2024/other.jpg"]):
        picture_at(name, seed)
    run("learn", "2023", "2024", "-o", "a.artist")
    later = load_artist("a.artist").samples[1].features.thumbnail
    for word in ("IMG_1", "IMG_1.jpg"):
        assert "could mean 2" in run("remove", "a.artist", word, "--force", fails=True)
    run("remove", "a.artist", "2023/IMG_1.jpg", "--force")
    assert np.array_equal(load_artist("a.artist").samples[0].features.thumbnail, later)
    assert "not the picture" in run("remove", "a.artist", "2023/IMG_1.jpg", "--force", fails=True)
    assert "no such file" in run("remove", "a.artist", "2022/IMG_1.jpg", "--force", fails=True)
    assert sample_names("a.artist") == ["IMG_1", "other"]


@pytest.mark.parametrize("call", ["add a.artist more.txt", "remove a.artist 2 3"])
def test_an_edited_matrix_stays_unless_it_is_recounted(run, artist, call):
    Path("more.txt").write_text("green RED green\n")
    edited = with_probability(artist, "red", "gold", 0.9)
    save_artist(edited, "a.artist")
    run(*call.split(), "-o", "kept.artist")
    kept = load_artist("kept.artist")
    assert kept.chain.states == edited.chain.states and np.array_equal(kept.chain.matrix, edited.chain.matrix)
    assert "gold" in paint(kept, seed=1, layout="weave", strokes=50).palette.names
    run(*call.split(), "-o", "counted.artist", "--recount")
    counted = load_artist("counted.artist")
    assert counted.edited_chain is None and set(kept.learned_chain.names) == set(counted.chain.names)


@pytest.mark.parametrize("option", ["--order=2", "--no-tokens"])
def test_a_reading_option_does_not_drop_an_edited_matrix_unasked(run, artist, sequences, option):
    save_artist(with_probability(artist, "red", "gold", 0.9), "a.artist")
    assert "typed or edited" in run("add", "a.artist", sequences, option, "--force", fails=True)
    run("add", "a.artist", sequences, "--colors=2", "--force")
    assert len(load_artist("a.artist").edited_chain.names) == 2


def test_edits_outlive_a_change_of_pictures(tmp_path):
    paths = [picture_at(tmp_path / f"{seed}.png", seed) for seed in range(3)]
    learned = learn(*paths[:2], colors=8)
    names = learned.palette.names
    edited = with_probability(learned, *names[:2], 0.9)
    for changed in (
        add_samples(edited, paths[2]),
        remove_samples(edited, [0]),
        crop_samples(edited, {0: (0, 0, 0.5, 1)}),
    ):
        assert changed.palette.hex == edited.palette.hex
        assert np.array_equal(
            paint(changed, seed=1, layout="blocks", strokes=60, style=0).chain.matrix, edited.chain.matrix
        )
    lost = next(name for name in names if name not in add_samples(learned, paths[2]).palette.names)
    assert add_samples(with_color(learned, lost, "#123456"), paths[2]).palette.hex[lost] == "#123456"


@pytest.mark.parametrize("call", ["add a.artist 0.png --colors 5", "blend a.artist weather"])
def test_recolored_swatches_outlive_a_new_palette(run, call):
    picture_at("0.png", 0)
    artist = learn(picture_at("1.png", 1), colors=8)
    for name in artist.palette.names:
        artist = with_color(artist, name, "#f010f0")
    save_artist(artist, "a.artist")
    run(*call.split(), "-o", "b.artist")
    changed = load_artist("b.artist")
    assert np.median(np.abs(changed.palette.rgb[changed.samples[0].states] - (240, 16, 240))) < 25


@pytest.mark.parametrize(
    "call",
    [
        "paint flags.txt --photo photo.jpg -o photo.jpg",
        "paint flags.txt --photo photo.jpg -o ./folder/../photo.jpg",
        "paint flags.txt --photo photo.jpg -o link.jpg",
        "paint flags.txt --photo photo.jpg -o new.png --count 2 --sheet photo.jpg",
        "paint flags.txt --photo folder/a-1.png -o folder/a.png --count 1 --seed 1",
        "paint photo.jpg -o photo.jpg",
        "paint folder -o folder/a-1.png",
        "render painting.png -o painting.png --plain",
        "show table.csv --column sky -o table.csv",
        "show --matrix matrix.csv -o matrix.csv",
        "blend a.artist flags.txt -o a.artist",
        "blend Mine flags.txt --name Mine",
    ],
)
def test_force_replaces_none_of_a_commands_own_inputs(run, artist, artwork, home, tmp_path, call):
    Path("flags.txt").write_text("red blue red gold\n")
    Path("table.csv").write_text("day,sky\n1,Sun\n2,Rain\n3,Sun\n")
    Path("matrix.csv").write_text(",red,blue\nred,0.25,0.75\nblue,1,0\n")
    os.link(picture_at("photo.jpg", 1), "link.jpg")
    picture_at("folder/a-1.png", 2)
    artwork.save("painting.png", size=(3, 2))
    files = [save_artist(artist, "a.artist"), *filter(Path.is_file, tmp_path.rglob("*"))]
    files.append(save_artist(artist, save_artist(artist).with_stem("Mine")))
    before = [path.read_bytes() for path in files]
    assert "this command reads it" in run(*call.split(), "--force", fails=True)
    assert [path.read_bytes() for path in files] == before


@pytest.mark.parametrize(
    "call",
    ["learn loop.png -o a.artist", "paint loop.png -o b.png", "render loop.png -o b.png"],
)
def test_a_link_to_itself_is_named_in_an_error(run, artwork, call):
    artwork.save("a.png", size=(3, 2))
    Path("loop.png").symlink_to("loop.png")
    assert "loop.png" in run(*call.split(), fails=True)


@pytest.fixture
def hold(monkeypatch):
    """Refuses this many renames, as Windows does while another program has the file open."""
    monkeypatch.setattr("time.sleep", lambda _: None)

    def hold(times, *calls):
        for owner, name in calls or [(Path, "replace")]:

            def refusing(*paths, real=getattr(owner, name), left=iter(range(times))):  # noqa: B008
                if next(left, None) is not None:
                    raise PermissionError(13, "Access is denied")
                return real(*paths)

            monkeypatch.setattr(owner, name, refusing)

    return hold


def test_a_target_that_is_held_for_a_moment_is_replaced(artwork, tmp_path, hold):
    (tmp_path / "a.png").write_bytes(b"old")
    hold(3)
    artwork.save(tmp_path / "a.png", size=(3, 2), force=True)
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"\x89PNG"]


def test_an_export_whose_target_stays_held_is_kept_beside_it(artwork, tmp_path, hold):
    (tmp_path / "a.png").write_bytes(b"old")
    hold(999)
    for spare in (2, 3):
        with pytest.raises(PainterError, match=rf"another program.*saved as .*a \({spare}\).png"):
            artwork.save(tmp_path / "a.png", size=(3, 2), force=True)
    held = {path.name: path.read_bytes()[:4] for path in tmp_path.iterdir()}
    assert held == {"a.png": b"old", "a (2).png": b"\x89PNG", "a (3).png": b"\x89PNG"}


def test_a_finished_draft_that_can_take_no_name_is_kept(artwork, tmp_path, hold):
    hold(999, (os, "link"), (Path, "rename"))
    with pytest.raises(PainterError, match="saved as") as refusal:
        artwork.save(tmp_path / "a.png", size=(3, 2))
    (draft,) = tmp_path.iterdir()
    assert draft.name in str(refusal.value) and draft.read_bytes()[:4] == b"\x89PNG"


def test_redirected_output_is_utf_8_whatever_the_code_page(artist):
    save_artist(artist, save_artist(artist).with_stem("北斎 Zoë"))
    for call, stream in ((["artists"], "stdout"), (["samples", "北斎 Zoë.artist"], "stderr")):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        ended = subprocess.run([sys.executable, "-m", "painter", *call], env=environment, capture_output=True)
        assert "北斎 Zoë" in getattr(ended, stream).decode()
