from painter.gui.chain.importing import ReadingDialog


def test_the_dialog_asks_what_is_in_doubt_and_the_window_says_what_was_read(user, tmp_path, qtbot):
    (path := tmp_path / "peas.txt").write_text("# first cross\nRr RR rr Rr\n")

    def answer(dialog):
        qtbot.waitUntil(lambda: "set Names to “Exact”" in dialog.outcome.text())
        assert not dialog.accept_button.isEnabled()
        dialog.fields["exact_names"].setCurrentText("Exact")
        qtbot.waitUntil(dialog.accept_button.isEnabled)
        dialog.accept()

    user.will(answer)
    user.drop(path)
    assert set(user.workspace.artist.chain.names) == {"RR", "Rr", "rr"}
    assert user.studio.artist.account.text() == "Read peas.txt: 1 line, 3 states; passed over line 1 as a comment."


def test_another_encoding_spells_the_chosen_column_anew(tmp_path, qtbot):
    (path := tmp_path / "days.csv").write_bytes("n,été\n1,gelée\n2,rosée\n3,gelée\n".encode("mac_roman"))
    qtbot.addWidget(dialog := ReadingDialog(None, path))
    qtbot.waitUntil(lambda: "choose the column" in dialog.outcome.text())
    dialog.fields["column"].setCurrentIndex(2)
    dialog.fields["encoding"].setCurrentText("mac_roman")
    qtbot.waitUntil(dialog.accept_button.isEnabled)
    assert (dialog.reading()["column"], dialog.reading()["encoding"]) == ("été", "mac_roman")
    assert dialog.outcome.text().startswith("3 rows, 2 states; decoded as mac_roman")
    dialog.reject()


def test_a_folder_of_tables_is_asked_about_once(bare, tmp_path):
    (folder := tmp_path / "months").mkdir()
    for month in ("may", "june"):
        (folder / f"{month}.csv").write_text("day,sky\n1,sun\n2,rain\n")

    def answer(dialog):
        bare.settle()
        bare.pick(dialog.fields["column"], "sky")
        dialog.accept()

    bare.will(answer)
    bare.drop(folder)
    assert [sample.name for sample in bare.workspace.artist.samples] == ["june", "may"]
