import json

import numpy as np
import pytest
from PIL import Image

import painter
from painter.api.paintings.artwork import open_painting

HARBOR = ("paint", "mira-solen", "--seed", 3, "--with", "boats", "--without", "house", "--strokes", 2000)


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_things_are_listed_edited_in_order_and_painted_again_from_the_recipe(run):
    run(*HARBOR, "--size", "200x150", "-o", "a.png")
    listed = json.loads(run("things", "a.png", "--json"))
    boat = next(thing for thing in listed if thing["kind"] == "boat")
    assert all(0 <= edge <= 1 for edge in boat["box"]) and "house" not in {thing["kind"] for thing in listed}
    assert boat["id"] in run("things", "a.png")
    edits = "--recolor", boat["id"], "red", "--move", boat["id"], "-0.05,0", "--reroll", boat["id"]
    run("edit", "a.png", "-o", "b.png", *edits, "--resize", boat["id"], "1.2", "--repaint", "0,0,0.2,0.2")
    made = open_painting("b.png").recipe.edits
    assert [edit.action for edit in made] == ["recolor", "move", "reroll", "move", "repaint"]
    assert pixels("b.png").shape == pixels("a.png").shape
    run("paint", "mira-solen", "--recipe", run("recipe", "b.png"), "--size", "200x150", "-o", "c.png")
    assert np.array_equal(pixels("c.png"), pixels("b.png")) and not np.array_equal(pixels("a.png"), pixels("b.png"))


def test_things_are_arranged(run):
    run(*HARBOR, "--size", 40, "-o", "a.png")
    boat = next(thing.id for thing in painter.things(open_painting("a.png")) if thing.kind == "boat")
    edits = (
        f"--add rock 0.5,0.9 --add cloud auto --copy rock-1 0.01,0.01 --behind rock-2 rock-1 --flip {boat} --flip all"
    )
    run("edit", "a.png", "-o", "b.png", *f"{edits} --recolor sky-1 red --strength 0.4 --erase 0,0,0.2,0.2".split())
    edit = painter.Edit
    assert open_painting("b.png").recipe.edits == (
        edit.add("rock", 0.5, 0.9),
        edit.add("cloud"),
        edit.copy("rock-1", 0.01, 0.01),
        edit.behind("rock-2", "rock-1"),
        edit.flip(boat),
        edit.flip("all"),
        edit.recolor("sky-1", "red", 0.4),
        edit.erase(0, 0, 0.2, 0.2),
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ((), "name an edit"),
        (("--remove", "tree-1"), "a.png: this painting is in the layout weave"),
        (("--move", "tree-1", "left"), "--move takes numbers such as"),
        (("--move", "tree-1", "0.1"), "two numbers"),
        (("--strength", "0.5"), "after the --recolor"),
        (("--add", "dragon", "0.5,0.5"), "no kind of thing"),
        (("--repaint", "10,10,90,90"), "from 0 to 1"),
    ],
)
def test_a_bad_edit_writes_nothing(run, tmp_path, edit, cause):
    run("paint", "ada-strip", "--layout", "weave", "--size", "40x30", "-o", "a.png")
    assert cause in run("edit", "a.png", "-o", "b.png", *edit, fails=True)
    assert not (tmp_path / "b.png").exists()


def test_paint_takes_colors_a_sketch_and_a_photos_crop(run, tmp_path):
    picture = Image.new("RGB", (90, 60), "white")
    picture.paste("seagreen", (0, 35, 90, 60))
    picture.save("rough.png")
    (tmp_path / "two.gpl").write_text("GIMP Palette\n0 0 128\n255 127 80\n")
    paint = "paint", "ada-strip", "--size", 64, "--strokes", 300, "--force", "-o", "a.png"
    run(*paint, "--sketch", "rough.png", "--palette", "two.gpl", "--label", "sea=0.5,0.95")
    made = painter.open_painting("a.png")
    assert "water" in {thing.kind for thing in painter.things(made)}
    assert "give one with --sketch" in run(*paint, "--label", "sea=0.5,0.95", fails=True)
    assert made.layout == "sketch" and list(made.palette.hex.values()) == ["#000080", "#ff7f50"]
    run(
        *paint, "--photo", "rough.png", "--photo-crop", "0,0,0.5,1", "--more", "teal", "--more", "pink", "--less", "red"
    )
    made = painter.open_painting("a.png")
    assert (made.aspect, made.recipe.more, made.recipe.less) == (0.75, ("teal", "pink"), ("red",))
    assert "--photo" in run(*paint, "--photo-colors", 1, fails=True)
    assert "not from both" in run(*paint, "--photo", "rough.png", "--sketch", "rough.png", fails=True)


def test_a_saved_painting_says_what_its_page_and_options_do(run):
    run("paint", "ada-strip", "--layout", "hills", "--strokes", 300, "--size", "80x60", "-o", "a.png")
    assert not run("edit", "a.png", "--flip", "all", "-o", "b.png", notes=True)
    assert "is cropped" in run("edit", "a.png", "--flip", "all", "--size", "60x60", "-o", "c.png", notes=True)
    composing = "render", "a.png", "--fit", "compose", "--size", "40x30", "--artist", "nobody", "-o", "d.png"
    assert "--artist changes nothing" in run(*composing, notes=True)


def test_a_recipe_counts_among_the_options(run):
    paint = "paint", "ada-strip", "--size", 40, "--force", "-o", "a.png"
    assert "--detail would do nothing" in run(*paint, "--recipe", "strokes=50", "--detail", 0.9, fails=True)
    assert "--mood would do nothing" in run(*paint, "--recipe", "samples=[1]", "--mood", "all", fails=True)
    run(*paint, "--colors", 4, "--strokes", 300)
    recipe = run("recipe", "a.png")
    assert "another artist" not in run(*paint, "--recipe", recipe, "--colors", 4, notes=True)
    assert "another artist" in run(*paint, "--recipe", recipe, notes=True)


def test_a_layout_that_auto_chose_says_what_it_has_no_use_for(run):
    found = set()
    for seed in range(6):
        words = "--seed", seed, "--looseness", 0.9, "--strokes", 50, "--size", 40, "--force", "-o", "a.png"
        noted = "--looseness changes nothing" in run("paint", "oz", *words, notes=True)
        found.add((noted, open_painting("a.png").scene is None))
    assert found == {(True, True), (False, False)}
