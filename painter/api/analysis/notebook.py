"""Artists, chains, analyses and comparisons as HTML, for a notebook to show. It needs no Qt."""

import base64
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
from PIL import Image

from painter.api.analysis import Analysis, analyze, tables, words
from painter.api.analysis.comparison import Comparison
from painter.api.analysis.identification import Ranking
from painter.api.analysis.numbers import chance, eigenvalue, figure, percent, readable, signed
from painter.base.arrays import Array
from painter.color.names import parse_color
from painter.markov.chain import Chain
from painter.model.artist import Artist

WIDEST_TABLE = 16  # states; a larger matrix is a picture
LONGEST_LIST = 12
THUMBNAILS = 10
THUMBNAIL_HEIGHT = 96
MAP_SIDE = 420
COMMON = 0.99  # the strongest shade is not left to a few cells
SHADE, NEGATIVE_SHADE = (221, 132, 80), (111, 163, 194)  # which read under both light and dark type
PAPER = (248, 247, 245)
Colors = Mapping[str, str]


def html_of(shown: object) -> str:
    if isinstance(shown, Artist):
        parts = [_thumbnails(shown), *_chain_parts(analyze(shown))]
    elif isinstance(shown, Chain):
        parts = _chain_parts(analyze(shown))[1:]
    elif isinstance(shown, Analysis):
        parts = [*_chain_parts(shown), *_solved_parts(shown)]
    elif isinstance(shown, Comparison):
        parts = _comparison_parts(shown)
    else:
        assert isinstance(shown, Ranking)
        rows = [[each.artist, f"{each.bits:.3f}", f"{each.share_bits:.3f}"] for each in shown]
        table = _table([["", "Bits a step", "By shares alone"], *rows], {})
        parts = [_paragraph(shown.summary), table, _paragraph(shown.smoothing)]
    # The class keeps MathJax from reading $ in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def png_of(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _chain_parts(analysis: Analysis) -> list[str]:
    chain, colors = analysis.chain, analysis.colors
    cells = readable(analysis.exact.matrix if analysis.exact else None, chain.matrix)
    shares = tables.readable_shares(analysis)
    shown = np.argsort(-analysis.shares, kind="stable")[:LONGEST_LIST] if len(shares) > WIDEST_TABLE else None
    rows = [
        [chain.names[place], chance(shares[place]), percent(analysis.shares[place])]
        for place in (range(len(shares)) if shown is None else shown)
    ]
    title = "Long-run shares" + ", without START and END" * chain.tokens + ": the largest" * (shown is not None)
    return [
        _paragraph(f"{analysis.artist.name}: {words.whose(analysis)[1]}", bold=True),
        _beside(
            {
                "Transition matrix": _matrix(chain.states, cells, colors),
                title: _table([["", "share", ""], *rows], colors),
            }
        ),
        _paragraph(" ".join([words.about_structure(analysis), words.about_start(analysis), *words.notices(analysis)])),
    ]


def _solved_parts(analysis: Analysis) -> list[str]:
    colors, parts = analysis.colors, []
    small = len(analysis.chain.states) <= WIDEST_TABLE
    if analysis.absorption:
        parts += [
            _paragraph("Absorption", bold=True),
            _paragraph(words.about_absorption(analysis, analysis.start_state)),
        ]
        parts += [_table(_figures(tables.absorption_table(analysis)), colors)] if small else []
    if small and analysis.has_passage_times:
        parts += [_paragraph("Mean first passage times", bold=True), _paragraph(words.about_passage(analysis))]
        parts.append(_table(_figures(tables.passage_table(analysis)), colors))
    values = tables.eigenvalues_of(analysis)
    listed = ", ".join(map(eigenvalue, values[:WIDEST_TABLE])) + ", …" * (not small)
    facts = [[fact.name, fact.figure, fact.meaning] for fact in words.facts(analysis)]
    return [
        *parts,
        _paragraph(f"Eigenvalues: {listed}", bold=True),
        _paragraph(words.about_eigenvalues(analysis)),
        _table([[], *facts], {}),
    ]


def _comparison_parts(comparison: Comparison) -> list[str]:
    colors, artists = comparison.palette.hex, comparison.artists
    matrices = {
        name: _matrix(comparison.states, m, colors) for name, m in zip(artists, comparison.matrices, strict=True)
    }
    shares = [
        [name, *map(percent, both)] for name, both in zip(comparison.names, comparison.steady_states.T, strict=True)
    ]
    steps = [[each.source, each.target, *map(percent, each.shares)] for each in comparison.telling[:LONGEST_LIST]]
    lists = {
        "Steady states": _table([["", *artists], *shares], colors),
        "Most telling, as shares of all steps": _table([["From", "To", *artists], *steps], colors, names=2),
    }
    matrices["The first minus the second"] = _matrix(comparison.states, comparison.difference, colors, difference=True)
    return [_paragraph(comparison.summary), _beside(matrices), _beside(lists)]


def _figures(table: tables.Table) -> list[list[str]]:
    return [["", *table[0][1:]], *([name, *map(figure, cells)] for name, *cells in table[1:])]


def _matrix(states: Sequence[str], cells: Array, colors: Colors, difference: bool = False) -> str:
    """A difference may be below 0, or NaN where there is none."""
    values = np.nan_to_num(cells.astype(float))
    if len(states) <= WIDEST_TABLE:
        written = (lambda cell: "" if np.isnan(cell) else signed(cell)) if difference else chance
        rows = [[state, *map(written, row)] for state, row in zip(states, cells, strict=True)]
        return _table([["", *states], *rows], colors, lambda row, column: values[row, column])
    swatches = np.array([parse_color(colors.get(state, "gray")) for state in states])
    top = np.quantile(np.abs(values), COMMON) or 1
    shades = np.where(values[..., None] < 0, NEGATIVE_SHADE, SHADE)
    pixels = np.full((len(states) + 2, len(states) + 2, 3), PAPER, np.uint8)
    pixels[2:, 2:] = PAPER + np.sqrt(np.abs(values) / top).clip(max=1)[..., None] * (shades - PAPER)
    pixels[0, 2:] = pixels[2:, 0] = swatches
    zoom = max(MAP_SIDE // len(pixels), 1)
    return _image(png_of(pixels.repeat(zoom, 0).repeat(zoom, 1)), "png", "The matrix, from rows to columns")


def _table(
    rows: Sequence[Sequence[str]], colors: Colors, shade: Callable[[int, int], Any] | None = None, names: int = 1
) -> str:
    """The first row, and the first `names` columns, are headings."""

    def heading(name: str) -> str:
        swatch = f'<span style="color:{colors[name]}">■</span>&nbsp;' if name in colors else ""
        return f'<th style="text-align:left">{swatch}{escape(name)}</th>'

    def cell(row: int, column: int, text: str) -> str:
        level = shade(row, column) if shade else 0
        rgba = (*(NEGATIVE_SHADE if level < 0 else SHADE), round(0.8 * abs(float(level)) ** 0.5, 2))
        style = f' style="background:rgba{rgba}"' if level else ""
        return f"<td{style}>{escape(text)}</td>"

    lines: list[Iterable[str]] = [map(heading, rows[0])]
    for number, row in enumerate(rows[1:]):
        lines.append([*map(heading, row[:names]), *(cell(number, n, text) for n, text in enumerate(row[names:]))])
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f'<table style="margin-left:0">{body}</table>'


def _thumbnails(artist: Artist) -> str:
    images = []
    for sample in [sample for sample in artist.samples if sample.features][:THUMBNAILS]:
        assert sample.features
        image, file = Image.fromarray(sample.features.thumbnail), io.BytesIO()
        image.thumbnail((3 * THUMBNAIL_HEIGHT, THUMBNAIL_HEIGHT))
        image.save(file, "JPEG", quality=85)
        images.append(_image(file.getvalue(), "jpeg", sample.name))
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px;align-items:center">{"".join(images)}</div>'


def _image(data: bytes, kind: str, description: str) -> str:
    encoded = base64.b64encode(data).decode()
    return f'<img style="margin:0" alt="{escape(description)}" src="data:image/{kind};base64,{encoded}">'


def _beside(parts: Mapping[str, str]) -> str:
    columns = "".join(f"<div>{_paragraph(title)}{part}</div>" for title, part in parts.items())
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 32px">{columns}</div>'


def _paragraph(text: str, bold: bool = False) -> str:
    return f'<p style="margin:8px 0;font-weight:{600 if bold else 400}">{escape(text)}</p>'
