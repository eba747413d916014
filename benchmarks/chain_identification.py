"""How often `identify` names the right artist: python -m benchmarks.chain_identification FOLDER

FOLDER holds a folder of pictures for each artist. The 1st, 3rd, ... are learned, and the rest are identified.
"""

import sys
from pathlib import Path

import painter
from painter.readers.kinds import is_picture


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


if __name__ == "__main__":
    main(Path(sys.argv[1]))
