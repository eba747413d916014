"""Writes a kernel's argument types as JSON, and compiles a kernel from them with no need for real arguments.

Run as a program, it takes the path of a listing and the names of the kernels in it to compile.
"""

import ast
import gc
import json
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numba import from_dtype, types


def describe(kind: Any) -> Any:
    if isinstance(kind, types.Array):
        return ["array", describe(kind.dtype), kind.ndim, kind.layout, not kind.mutable]
    if isinstance(kind, types.BaseTuple):
        named = getattr(kind, "instance_class", None)
        return ["tuple", named and f"{named.__module__}:{named.__qualname__}", *map(describe, kind.types)]  # type: ignore[attr-defined]
    return ["record", str(kind.dtype)] if isinstance(kind, types.Record) else str(kind)


def restore(description: Any) -> Any:
    """The inverse of `describe`."""
    match description:
        case "array", element, *layout:
            return types.Array(restore(element), *layout)
        case "tuple", name, *items:
            return types.BaseTuple.from_types([*map(restore, items)], name and resolve_name(name))
        case "record", fields:
            description = ast.literal_eval(fields)
    return from_dtype(np.dtype(description))


if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and searching the compiler's many objects is slow
    listing = json.loads(Path(sys.argv[1]).read_bytes())
    for name in sys.argv[2:]:
        with suppress(Exception):  # the process that needs the kernel will compile it, and report any real fault
            for signature in listing[name]:
                resolve_name(name).compile(tuple(map(restore, signature)))
