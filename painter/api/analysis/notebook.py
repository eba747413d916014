"""Lays out a report as HTML, for a notebook to show. It needs no Qt."""

import base64
import io
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np
from PIL import Image

from painter.api.analysis import Analysis, analyze
from painter.api.analysis.report import Block, HeatMap, Kind, Section
from painter.api.analysis.sections import chain_report
from painter.base.arrays import Array
from painter.color.names import parse_color

WIDEST_TABLE = 16  # states; a larger matrix is a picture
THUMBNAILS = 10
THUMBNAIL_HEIGHT = 96
MAP_SIDE = 420
SHADES = np.array([(221, 132, 80), (111, 163, 194)])  # above 0 and below, which read under both light and dark type
BRIEF = ("Transition matrix", "Pairwise summary", "Steady state")  # all that an artist or a bare chain shows
Colors = Mapping[str, str]


def html_of(shown: Any) -> str:
    """Of an artist, a chain, an analysis, a comparison or a ranking."""
    if hasattr(shown, "section"):
        parts = [_section(section := shown.section(), section.colors)]
    else:
        analysis = shown if isinstance(shown, Analysis) else analyze(shown)
        first, *rest = chain_report(analysis, rows=WIDEST_TABLE)
        parts = [_section(each, analysis.colors) for each in rest if shown is analysis or each.title in BRIEF]
        pictures = [(each.name, each.features.thumbnail) for each in analysis.samples if each.features][:THUMBNAILS]
        thumbnails = [_image(name, pixels, THUMBNAIL_HEIGHT, "JPEG") for name, pixels in pictures]
        parts[:0] = _section(first, {}), _beside(thumbnails)
    # The class keeps MathJax from reading $ in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _section(section: Section, colors: Colors) -> str:
    lines = "".join(_beside([_block(block, colors) for block in line]) for line in section.blocks)
    return f"<h4>{escape(section.title)}</h4><p>{escape(section.words)}</p>{lines}<p>{escape(section.foot)}</p>"


def _block(block: Block, colors: Colors) -> str:
    title, tints = f"<b>{escape(block.title)}</b> {escape(block.note)}<br>", None
    if isinstance(block, HeatMap):
        levels = np.sqrt(abs(block.shades) / block.strongest).clip(max=1)
        tints = np.dstack([SHADES[(block.shades < 0) * 1], 204 * levels]).astype(np.uint8)
        if len(block.columns) > WIDEST_TABLE:
            pixels = np.pad(tints, [(2, 0), (2, 0), (0, 0)])
            for edge, states in ((pixels[2:, 0], block.rows), (pixels[0, 2:], block.columns)):
                edge[:] = [(*(parse_color(colors.get(state, "gray")) or ()), 255) for state in states]
            return f"<div>{title}{_image('From rows to columns', pixels, MAP_SIDE, 'PNG')}</div>"
        block = block.table()

    def name(state: str, text: str) -> str:
        return (f'<span style="color:{colors[state]}">■</span>&nbsp;' if state in colors else "") + escape(text)

    lines = ["".join(f"<th>{name(column.title, column.heading)}</th>" for column in block.columns)]
    for row in range(len(block.columns[0].values)):
        lines.append("")
        for place, column in enumerate(block.columns):
            value, text = column.values[row], column.brief_texts[row]
            style = "" if column.kind in (Kind.FIGURES, Kind.BARS) else "text-align:left"
            if tints is not None and place:
                style = f"background:#{tints[row, place - 1].tobytes().hex()}"
            lines[-1] += f'<td style="{style}">{name(value if column.kind is Kind.STATES else "", text)}</td>'
    table = f'<table style="margin-left:0"><tr>{"</tr><tr>".join(lines)}</tr></table>'
    return f'<div style="max-height:36em;overflow:auto">{title}{table}</div>'


def _image(description: str, pixels: Array, height: int, kind: str) -> str:
    image, file = Image.fromarray(pixels), io.BytesIO()
    size = max(height * image.width // image.height, 1), height
    image.resize(size, Image.Resampling.BOX).save(file, kind)
    data = base64.b64encode(file.getvalue()).decode()
    return f'<img alt="{escape(description)}" src="data:image/{kind.lower()};base64,{data}">'


def _beside(parts: list[str]) -> str:
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px 16px;align-items:start">{"".join(parts)}</div>'
