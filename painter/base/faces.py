"""Finds faces, with the cascade of Viola and Jones (2001) that ships inside OpenCV."""

import threading
from pathlib import Path

import cv2
import numpy as np

from painter.base.arrays import Array

SURE = 4  # overlapping detections; fewer are as often foliage or cloud
SMALLEST, GROWTH = 46, 1.25  # pixels; a smaller face is left to the search for lone figures
_loaded = threading.local()  # a cascade cannot serve two threads


def find_faces(pixels: Array) -> tuple[Array, Array]:
    """The left, top, width and height of all that may be a face, and whether each surely is one."""
    if not hasattr(_loaded, "cascade"):
        # Read here, since OpenCV cannot open a path with letters outside ASCII on Windows.
        text = (Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_alt2.xml").read_text("utf-8")
        storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        _loaded.cascade = cv2.CascadeClassifier()
        _loaded.cascade.read(storage.getFirstTopLevelNode())
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    boxes, votes = _loaded.cascade.detectMultiScale2(gray, GROWTH, 1, minSize=(SMALLEST - 2,) * 2)
    return np.reshape(boxes, (-1, 4)).astype(int), np.reshape(votes, -1) >= SURE
