import contextlib
import gzip
import io
import json
import os
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from painter.api.artists.learning import learn
from painter.api.paintings.artwork import Artwork, open_painting
from painter.api.paintings.painting import paint
from painter.base.errors import PainterError
from painter.store.document import PAINTING
from painter.store.profile import PROFILE, read_profile, write_profile
from painter.store.stored import HEADER

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 120))


@pytest.fixture(scope="module")
def rich_artist(picture, sequences):
    artist = learn(picture, sequences, order=2, name="Zoë 🎨 \udce9")
    return replace(artist, edited_chain=artist.chain, edited_palette=artist.palette)


@pytest.fixture(params=["profile", "painting"])
def stored(request, artist, artwork, tmp_path):
    """A file, its reader, and the place of its header."""
    if request.param == "profile":
        write_profile(artist, tmp_path / "a.artist")
        return tmp_path / "a.artist", read_profile, 0
    path = artwork.save(tmp_path / "a.png", size=(3, 2))
    return path, open_painting, path.read_bytes().index(PAINTING.signature)


def test_a_profile_holds_the_whole_artist(rich_artist, tmp_path, same):
    write_profile(rich_artist, tmp_path / "a.artist")
    assert same(read_profile(tmp_path / "a.artist"), rich_artist)


def test_a_cut_off_file_says_so(stored):
    path, read, _ = stored
    whole = path.read_bytes()
    for length in (0, 5, 20, 50, len(whole) // 2):
        path.write_bytes(whole[:length])
        with pytest.raises(PainterError, match=f"{path.name} is cut off"):
            read(path)
        assert path.read_bytes() == whole[:length]


@pytest.mark.parametrize(
    ("place", "change", "cause"),
    [
        (8, (99).to_bytes(4), "newer release"),
        (8, bytes(4), "damaged"),
        (12, b"\x7f" * 8, "damaged"),
        (20, (10**8).to_bytes(8), "too large"),
        (28, (10**12).to_bytes(8), "too large"),
        (28, (1).to_bytes(8), "damaged"),
        (100, b"abcd", "damaged"),
        (0, b"GIF89a", "not a Painter"),
    ],
)
def test_a_changed_file_is_refused_with_the_cause(stored, place, change, cause):
    path, read, start = stored
    with path.open("r+b") as file:
        file.seek(start + place)
        file.write(change)
    with pytest.raises(PainterError, match=cause):
        read(path)


@pytest.mark.parametrize("read", [read_profile, open_painting])
def test_a_missing_file_or_a_folder_is_named(read, tmp_path):
    for path in (tmp_path / "nowhere", tmp_path):
        with pytest.raises(PainterError, match=f"cannot read .*{path.name}"):
            read(path)


def test_an_older_version_passes_through_the_migrations(artist, tmp_path):
    def renamed(suffix):
        return lambda columns, arrays: columns.update(name=[columns["name"][0] + suffix])

    first = replace(PROFILE, migrations=())
    second = replace(PROFILE, migrations=(renamed(" 2"),))
    third = replace(PROFILE, migrations=(renamed(" 2"), renamed(" 3")))
    for writer, name in ((first, "flags 2 3"), (second, "flags 3"), (third, "flags")):
        assert third.unpack(io.BytesIO(writer.pack(artist)), "a").name == name


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    255,
    10**9,
    10**30,
    -0.5,
    1e308,
    float("nan"),
    "",
    "START",
    "object",
    "int32",
    "float32",
    [],
    {},
]


def mutated(packed, rng):
    """A file with a valid envelope and checksum, but a wrong value, shape or type inside."""
    signature, version, _, text_size, _ = HEADER.unpack_from(packed)
    data = gzip.decompress(packed[HEADER.size :])
    contents, raw = json.loads(data[:text_size]), bytearray(data[text_size:])
    if rng.random() < 0.3:
        ends = np.cumsum([0] + [np.dtype(kind).itemsize * count for kind, count in contents["arrays"]]).tolist()
        start, stop = rng.choice([(start, stop) for start, stop in pairwise(ends) if start < stop])
        for _ in range(rng.choice([1, 1, 20])):
            raw[rng.randrange(start, stop)] = rng.choice([0, 1, 2, 64, 127, 255])
    else:
        node, key = contents, rng.choice(["columns"] * 9 + ["arrays"])
        while isinstance(node[key], dict | list) and node[key] and rng.random() < 0.9:
            node = node[key]
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node[key] = rng.choice(ODD_VALUES + ([node[key] + 1, node[key] - 1] * 5 if type(node[key]) is int else []))
        if rng.random() < 0.15:
            del node[key]
    text = json.dumps(contents).encode()
    body = gzip.compress(text + raw, 1)
    return HEADER.pack(signature, version, len(body), len(text), len(raw)) + body


def opened_mutants(kind, value):
    rng, packed = random.Random(0), kind.pack(value)
    for _ in range(ROUNDS):
        with contextlib.suppress(PainterError):
            yield kind.unpack(io.BytesIO(mutated(packed, rng)), "mutant")


def test_a_fuzzed_painting_is_refused_or_exports(artwork, tmp_path):
    small = replace(artwork, strokes=artwork.strokes[:9], state=artwork.state[:9], walk=artwork.walk[:9])
    opened = list(opened_mutants(PAINTING, small))
    assert 0 < len(opened) < ROUNDS / 2
    for painting in opened:
        assert np.isfinite(painting.chain.shares).all()
        for name in ("a.png", "a.svg", "a.json"):
            with contextlib.suppress(PainterError):
                Artwork.of(painting).save(tmp_path / name, size=(30, 20), force=True)


@pytest.mark.long
def test_a_fuzzed_profile_is_refused_or_paints(rich_artist):
    opened = list(opened_mutants(PROFILE, rich_artist))
    assert 0 < len(opened) < ROUNDS / 2
    for seed, artist in enumerate(opened):
        with contextlib.suppress(PainterError):
            assert np.isfinite(artist.learned_chain.shares).all()
            assert len(paint(artist, seed=seed, strokes=40, style=0).strokes)
