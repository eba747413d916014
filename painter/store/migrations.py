"""Brings the columns of an older file up to the next version, in place. A field that is missing takes its default."""

from dataclasses import replace
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, to_lab
from painter.model.artist import PAINTED
from painter.model.flat_art import FLAT_LENDERS
from painter.model.painting import Painting
from painter.model.scene import PHOTO
from painter.model.strokes import FREE, SCRAPED

SHAPE_2_COLUMNS = 24


def profile_2(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 2 gives two fields plain names."""
    if samples := columns["samples"]["items"]:
        samples["features"] = samples.pop("look")
        if features := samples["features"]["items"]:
            features["color_areas"] = features.pop("passages")


def profile_3(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 3 adds each sample's picture, which `learn/upgrading.py` makes once the profile is open.

    It keeps no swatches of a sample's marks, and a painted sample's forms are found again.
    """
    if (samples := columns["samples"]["items"]) and (features := samples["features"]["items"]):
        features["color_areas"].pop("swatch", None)
        if forms := features.get("forms", {}).get("items"):
            forms["kind"] = [kind if kind in FLAT_LENDERS else PAINTED for kind in forms["kind"]]
            forms["objection"] = forms.pop("doubt")
            del forms["jpeg"], forms["skyline"], forms["cells"]
            if art := forms["art"]["items"]:
                del art["wash"]
                (art["motifs"]["items"] or {}).pop("jpeg", None)


def painting_2(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 2 only adds fields, such as the scene, so nothing needs changing."""


def painting_3(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 3 moves scraped strokes off the canvas, and its scene holds no swatch or picture, which were a sample's.

    The scene is in the painting's own colors, where it was in the artist's learned ones.
    """

    def array(column: dict[str, Any]) -> Array:
        return arrays[column["array"]]

    strokes, regions = columns["strokes"], array(columns["regions"]["region"])
    if columns.get("retouches", {}).get("items") and len(regions):  # the last region held them
        scraped = array(strokes["region"]) == regions[-1]
        array(strokes["points"]).reshape(len(scraped), -1)[scraped], array(strokes["region"])[scraped] = SCRAPED, FREE
    learned = columns.pop("scene_colors", {}).get("items")
    if scene := columns.get("scene", {}).get("items"):
        things, table = scene["things"]["items"], array(scene["things"]["items"]["table"]).reshape(-1, SHAPE_2_COLUMNS)
        del scene["swatches"], things["picture"]
        if learned:
            shown, learned = to_lab(array(columns["palette"]["rgb"]).reshape(-1, 3)), array(learned).reshape(-1, 3)
            paints = table[:, 6:12].reshape(-1, 3)
            table[:, 6:12] = (paints + (shown - learned)[nearest(paints, learned)]).reshape(-1, 6)
        table = np.column_stack([table[:, :19], table[:, 22:], np.zeros(len(table), np.float32)])
        arrays[things["table"]["array"]] = table.ravel()
        things["table"]["shapes"] = [[rows, table.shape[1]] for rows, _ in things["table"]["shapes"]]


def completed(painting: Painting) -> Painting:
    """Version 3's scene also names its source, says if it is flat art, and holds the clear part of a photo."""
    if (scene := painting.scene) is None or scene.source:
        return painting
    things, regions, used = scene.things, painting.regions, painting.strokes.region[~painting.scraped]
    top = len(regions.region) - 1 - bool(painting.retouches)  # under the one that held the scraped strokes
    if painting.layout == PHOTO and top >= 0 and FREE not in used[:100] and regions.region[top] not in used:
        from painter.scenes.photo import clear_paper

        things += (clear_paper(regions.polygons()[top]),)
    flat = painting.layout == "own" and scene.crisp == 1
    return replace(painting, scene=replace(scene, things=things, source=painting.layout, flat=flat))
