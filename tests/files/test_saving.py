import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from painter.base.errors import PainterError
from painter.store import folders
from painter.store.atomic import replacing
from painter.store.profile import write_profile

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")
NOBODY = 65534


def save(path, data, force=False):
    with replacing(path, force) as file:
        file.write(data)


def test_a_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "a"
    save(path, b"old")
    with pytest.raises(PainterError, match="already exists"):
        save(path, b"new")
    assert path.read_bytes() == b"old"
    save(path, b"new", force=True)
    assert path.read_bytes() == b"new" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("links", [True, False])
def test_a_name_taken_during_the_save_is_not_overwritten(tmp_path, monkeypatch, links):
    def refuse(*_):
        raise PermissionError

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(PainterError, match="already exists"), replacing(tmp_path / "a") as file:
        file.write(b"slow")
        save(tmp_path / "a", b"quick")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"quick", "a (2)": b"slow"}


@pytest.mark.parametrize(("name", "cause"), [("none/a", "no folder"), (".", "is a folder"), ("a" * 300, "too long")])
def test_a_bad_target_is_explained(tmp_path, name, cause):
    with pytest.raises(PainterError, match=cause):
        save(tmp_path / name, b"", force=True)


@posix
def test_replacing_keeps_a_link_and_a_private_mode(tmp_path):
    save(tmp_path / "real", b"old")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    save(tmp_path / "link", b"new", force=True)
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tif", "a.svg", "a.json", "a.webp", "a.gif", "a.artist"])
def test_a_full_disk_leaves_the_old_file(artwork, artist, tmp_path, name):
    import resource

    def write():
        if name == "a.artist":
            write_profile(artist, path, force=True)
        else:
            artwork.save(path, size=(150, 100), force=True)

    path = tmp_path / name
    write()
    old, room = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) // 2, room[1]))
    try:
        with pytest.raises(PainterError, match=f"cannot write .*{name}: file too large"):
            write()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
    assert path.read_bytes() == old and list(tmp_path.iterdir()) == [path]


@posix
def test_a_read_only_folder_leaves_the_old_file():
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a")
        save(path, b"old")
        path.parent.chmod(0o555)
        os.seteuid(user or NOBODY)  # nothing is read-only to root
        try:
            with pytest.raises(PainterError, match=r"read-only|permission denied"):
                save(path, b"new", force=True)
        finally:
            os.seteuid(user)
        assert path.read_bytes() == b"old"


@given(st.text(st.characters()))
@example("../../etc/passwd")
@example("C:\\a\\..")
@example("..")
@example("🎨" * 300)
def test_no_name_leaves_its_folder(name):
    stem = folders.file_stem(name)
    assert Path(stem).name == stem and not stem.startswith(".") and not set(stem) & set('\\:*?"<>|\0')
    assert 0 < len(stem.encode()) < 210


def test_file_names_stay_readable_and_avoid_windows_devices():
    assert [folders.file_stem(name) for name in ("Zoë 北斎", "NUL", "a/b")] == ["Zoë 北斎", "_NUL", "a-b"]


@pytest.mark.long
def test_processes_that_save_at_once_and_are_killed_lose_nothing():
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "4"]
    ended = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ended.returncode == 0 and "0 damaged, 0 lost" in ended.stdout, ended.stdout + ended.stderr
