"""Checks that `uv run painter` needs no compiler on any supported system. It needs uv and a package index.

    python scripts/check_wheels.py

uv picks one set of versions for all systems, with no regard to how old a system's macOS or glibc is. So this makes that
choice afresh, and then asks for wheels of exactly those versions on the oldest of each system.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
OLDEST_MACOS = "13.0"
SYSTEMS = {
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", PYTHONS),
    "macOS 13, Intel": ("x86_64-apple-darwin", PYTHONS[:-1]),  # Numba left it before Python 3.14
    "Windows x64": ("x86_64-pc-windows-msvc", PYTHONS),
    "Ubuntu 22.04": ("x86_64-manylinux_2_35", PYTHONS),
}


def uv(command: str, folder: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.run(
        ["uv", "--quiet", *command.split()], cwd=folder, env=environment, capture_output=True, text=True
    )


def main() -> int:
    failures = 0
    with TemporaryDirectory() as folder:
        shutil.copy(ROOT / "pyproject.toml", folder)
        if (locked := uv("export --all-extras --no-emit-project --no-hashes -o chosen.txt", folder)).returncode:
            sys.exit(locked.stderr)
        for system, (platform, pythons) in SYSTEMS.items():
            for python in pythons:
                result = uv(
                    f"pip compile chosen.txt --no-build --python-platform {platform} --python-version {python}", folder
                )
                print(f"{system}, Python {python}: {result.stderr if result.returncode else 'wheels for all'}")
                failures += result.returncode != 0
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
