"""Leaves out sample files that repeat a picture, since each copy would count again in the chain."""

from collections.abc import Sequence

from painter.learn.assembly import Seen
from painter.model.artist import Skipped
from painter.model.sample import Sample
from painter.readers.finding import SampleFile


def copies_among(files: dict[Seen, SampleFile], held: Sequence[Sample]) -> dict[Seen, Skipped]:
    """The pictures that repeat another, or a sample that is held already. The largest file of a set stays."""
    if not files:
        return {}
    from painter.readers.pictures.copies import originals

    ranked = sorted(files, key=lambda seen: (-files[seen].path.stat().st_size, len(files[seen].label)))
    known = [(f"the sample {sample.name}", sample.features) for sample in held if sample.features]
    names, pictures = zip(
        *known, *((files[seen].label.rpartition("/")[2], seen.features) for seen in ranked), strict=True
    )
    first = originals(pictures)
    return {
        seen: Skipped(files[seen].label, f"it is a copy of {names[first[place]]}")
        for place, seen in enumerate(ranked, len(known))
        if first[place] != place
    }
