"""How often `identify` names the right artist: python -m benchmarks.chain_identification FOLDER

FOLDER holds a folder of pictures for each artist. The 1st, 3rd, ... are learned, and the rest are identified.
"""

import sys
from dataclasses import replace
from pathlib import Path

import painter
from painter.api.analysis.comparison import LIKELIEST, NONE, TOO_CLOSE
from painter.readers.paths import is_picture


def main(root: Path) -> None:
    works = {folder.name: sorted(filter(is_picture, folder.iterdir())) for folder in sorted(root.glob("*/"))}
    artists = [painter.learn(*paths[::2], name=name) for name, paths in works.items()]
    unseen = [(name, painter.identify(path, artists)) for name, paths in works.items() for path in paths[1::2]]
    for method, key in (("The chain", "bits"), ("Color shares alone", "share_bits")):
        places = [
            [each.artist for each in sorted(ranking, key=lambda each: getattr(each, key))].index(name)
            for name, ranking in unseen
        ]
        first, three = (sum(place < top for place in places) for top in (1, 3))
        print(f"{method}: first for {first} of {len(unseen)} ({first / len(unseen):.0%}), in the top three for {three}")
    for verdict in (LIKELIEST, TOO_CLOSE, NONE):
        right = [ranking[0].artist == name for name, ranking in unseen if ranking.verdict == verdict]
        print(f"{verdict.capitalize()}: the first was right {sum(right)} times in {len(right)}")
    others = [
        replace(ranking, candidates=[each for each in ranking if each.artist != name]) for name, ranking in unseen
    ]
    print(f"Called likeliest with the true artist left out: {sum(each.verdict == LIKELIEST for each in others)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
