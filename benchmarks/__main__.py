"""Runs Painter beside its peers and prints a table: python -m benchmarks [AREA...]"""

import sys
from importlib import import_module

AREAS = (
    "headline",
    "answering",
    "growth",
    "installed",
    "painting",
    "restyling",
    "drawing",
    "chain",
    "learning",
    "commands",
    "window",
)
VERDICTS = {True: "met", False: "**missed**", None: ""}


def main(areas: list[str]) -> int:
    if unknown := set(areas) - set(AREAS):
        print(f"There is no area {unknown.pop()!r}; choose from {', '.join(AREAS)}.", file=sys.stderr)
        return 2
    for area in areas or AREAS:
        print(f"\n## {area.capitalize()}\n\n| Work | Result | Target | |\n| --- | --- | --- | --- |")
        for row in import_module(f"benchmarks.{area}").measure():
            print(f"| {row.work} | {row.result} | {row.target} | {VERDICTS[row.met]} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
