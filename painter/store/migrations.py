"""Brings the columns of an older file up to the next version, in place. A field that is missing takes its default."""

from typing import Any

from painter.base.arrays import Array


def profile_2(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 2 gives two fields plain names."""
    if samples := columns["samples"]["items"]:
        samples["features"] = samples.pop("look")
        if features := samples["features"]["items"]:
            features["color_areas"] = features.pop("passages")


def profile_3(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 3 adds each sample's picture, which `learn/upgrading.py` makes once the profile is open."""


def painting_2(columns: dict[str, Any], arrays: list[Array]) -> None:
    """Version 2 only adds fields, such as the scene, so nothing needs changing."""
