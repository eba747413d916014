import configparser
import shlex
import sys
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest

from painter.cli import main
from painter.gui.shell import desktop


def test_an_icon_has_a_program_with_no_console_to_start():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert callable(resolve_name(project["gui-scripts"]["painter-studio"]))


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_wayland_finds_a_name_and_icon_and_the_menu_is_joined_only_when_asked(qapp, tmp_path, monkeypatch):
    def entry():
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(tmp_path / "applications" / f"{qapp.desktopFileName()}.desktop")
        return parser["Desktop Entry"]

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/opt/my art/python")
    monkeypatch.setattr(type(qapp), "platformName", lambda _: "wayland")
    desktop.introduce(qapp)
    assert (entry()["Name"], entry()["NoDisplay"]) == ("Painter", "true") and Path(entry()["Icon"]).is_file()
    assert shlex.split(entry()["Exec"])[0] == "/opt/my art/python"
    with pytest.raises(SystemExit):
        main(["launcher"])
    desktop.introduce(qapp)
    assert entry()["NoDisplay"] == "false"
