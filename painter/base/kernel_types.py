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
        return {"array": describe(kind.dtype), "ndim": kind.ndim, "layout": kind.layout, "readonly": not kind.mutable}
    if isinstance(kind, types.NamedTuple | types.NamedUniTuple):
        named = kind.instance_class
        return {"class": f"{named.__module__}:{named.__qualname__}", "items": [describe(item) for item in kind]}
    if isinstance(kind, types.Tuple | types.UniTuple):
        return {"items": [describe(item) for item in kind]}
    return {"record": str(kind.dtype)} if isinstance(kind, types.Record) else str(kind)


def restore(description: Any) -> Any:
    """The inverse of `describe`."""
    if isinstance(description, str):
        return from_dtype(np.dtype(description))
    if "record" in description:
        return from_dtype(np.dtype(ast.literal_eval(description["record"])))
    if "array" in description:
        element = restore(description["array"])
        return types.Array(element, description["ndim"], description["layout"], description["readonly"])
    named = resolve_name(description["class"]) if "class" in description else None
    return types.BaseTuple.from_types([restore(item) for item in description["items"]], named)


if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and searching the compiler's many objects is slow
    listing = json.loads(Path(sys.argv[1]).read_bytes())
    for name in sys.argv[2:]:
        with suppress(Exception):  # the process that needs the kernel will compile it, and report any real fault
            for signature in listing[name]:
                resolve_name(name).compile(tuple(map(restore, signature)))
