import os
import pickle
from dataclasses import replace

import pytest

from painter.api.artists.learning import learn
from painter.api.artists.library import load_artist, save_artist
from painter.model.artist import Skipped
from painter.readers.paths import FileError
from painter.store.profile import PROFILE


def test_a_name_that_only_begins_like_a_note_is_read(write, tmp_path):
    names = ["about the harbor", "credits roll", "notes-friday", "notes", "source_2"]
    for name in names:
        write(f"days/{name}.txt", "gold navy" if name == "notes" else "walk rest walk")
    artist = learn(tmp_path / "days")
    assert ([sample.name for sample in artist.samples], artist.skipped) == (names, ())


def test_whatever_is_left_out_is_listed_with_its_cause(write, tmp_path, monkeypatch):
    for name in ("a.txt", ".old/b.txt", "locked/c.txt", "d.docx", "LICENSE.txt", "Thumbs.db", "../elsewhere/e.txt"):
        write(f"days/{name}", "red blue")
    write("days/notes.txt", "Buy more canvas")
    (tmp_path / "days/linked").symlink_to(tmp_path / "elsewhere")
    scandir = os.scandir

    def guarded(path):  # file modes would not stop a superuser
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    causes = {skip.file: skip.reason for skip in learn(tmp_path / "days").skipped}
    expected = {".old/": "hidden", "LICENSE.txt": "note", "d.docx": "not a picture", "linked/": "link to a folder"}
    expected |= {"locked/": "permission denied", "notes.txt": "note"}
    assert causes.keys() == expected.keys() and all(expected[name] in causes[name] for name in causes)
    both = learn(tmp_path / "days", tmp_path / "days/linked", tmp_path / "days/LICENSE.txt")
    assert [sample.name for sample in both.samples] == ["a", "e", "LICENSE"] and len(both.skipped) == 4


def test_a_profile_holds_no_name_or_content_of_what_was_skipped(write, tmp_path):
    write("works/a.txt", "red blue")
    write("works/secret client/pay.csv", "secret name,secret wage\nAl,10\nBo,20\n")
    write("works/secret client/typo.txt", "red blue gold secret")
    write("works/secret.pdf", "x")
    (tmp_path / "works/secret link").symlink_to(tmp_path)
    saved = load_artist(save_artist(learn(tmp_path / "works"), tmp_path / "a.artist"))
    assert saved.skipped == ()
    assert b"secret" not in pickle.dumps(saved)


def test_an_older_profile_loses_them_when_it_is_saved_again(write, tmp_path):
    leak = Skipped("secret/pay.csv", "it is a table; choose one of its columns with --column: secret, wage")
    old = load_artist(write("old.artist", PROFILE.pack(replace(learn(write("a.txt", "red blue")), skipped=(leak,)))))
    assert old.skipped == (leak,)
    assert load_artist(save_artist(old, tmp_path / "new.artist")).skipped == ()


def test_a_file_error_can_leave_a_worker_process(tmp_path):
    with pytest.raises(FileError) as caught:
        learn(tmp_path / "gone.txt")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.reason) == (FileError, str(caught.value), caught.value.reason)


def test_backups_are_listed_and_not_learned(write, mottled, tmp_path):
    backups = ["a.png~", "a.png.bak", "a.png.~1~", "a.kra-autosave.kra", "a.png_original", "b.jpg.crdownload"]
    for seed, name in enumerate(["a.png", *backups]):
        write(name, mottled(seed, (40, 30)), format="PNG")
    artist = learn(tmp_path)
    assert len(artist.samples) == 1 and {skip.file for skip in artist.skipped if "backup" in skip.reason} == {*backups}


def test_no_failure_in_one_file_ends_its_folder(write, tmp_path, monkeypatch):
    write("a.txt", "red blue")
    write("b.svg", "<svg/>")
    monkeypatch.setattr("painter.readers.svg.drawings.read_drawing", lambda *_: 1 / 0)
    assert [skip.file for skip in learn(tmp_path).skipped] == ["b.svg"]
