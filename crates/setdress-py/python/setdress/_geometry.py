"""Meshes and poses that come from the caller's own engine."""

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._inputs import Axes, StrPath, checked_axes, existing
from ._records import Level, Measurement
from .errors import warn

FARTHEST = 1e6
"""The greatest coordinate of a vertex, and the greatest scale."""


class Mesh(NamedTuple):
    """Arrays of shape `(n, 3)`, whose indices are all in range."""

    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]
    glass: NDArray[np.uint32]


def checked_mesh(vertices: ArrayLike, triangles: ArrayLike, glass: ArrayLike | None) -> Mesh:
    """Makes copies, so the caller's arrays may change afterwards."""
    corners = _rows("vertices", vertices, "iuf", "real numbers")
    if not (abs(corners.astype(float)) <= FARTHEST).all():
        raise ValueError(f"vertices must be finite, and within {FARTHEST:,.0f} of the pivot")
    opaque = _faces("triangles", triangles, len(corners))
    clear = _faces("glass", [] if glass is None else glass, len(corners))
    if not len(opaque) + len(clear):
        raise ValueError("there are no triangles")
    return Mesh(corners.astype(np.float32), opaque, clear)


def _faces(name: str, value: ArrayLike, corners: int) -> NDArray[np.uint32]:
    faces = _rows(name, value, "iu", "integers")
    stray = faces[(faces < 0) | (faces >= corners)]
    if len(stray):
        raise ValueError(f"{name} has the index {stray[0]}, but there are {corners} vertices")
    return faces.astype(np.uint32)


def _rows(name: str, value: ArrayLike, kinds: str, noun: str) -> NDArray[Any]:
    array = np.asarray(value)
    if array.shape in [(0,), (0, 3)]:
        return np.empty((0, 3), int)
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {noun}, not {array.dtype}")
    if array.shape[1:] != (3,):
        raise ValueError(f"{name} must have the shape (n, 3), not {array.shape}")
    return array


def checked_scale(scale: float) -> float:
    if not 1 / FARTHEST <= scale <= FARTHEST:
        raise ValueError(f"scale is from {1 / FARTHEST:f} to {FARTHEST:,.0f}, not {scale!r}")
    return float(scale)


def measure(
    model: StrPath | ArrayLike,
    triangles: ArrayLike | None = None,
    *,
    glass: ArrayLike | None = None,
    scale: float = 1,
    axes: Axes = "gltf",
) -> Measurement:
    """Finds the levels of a glTF, GLB or OBJ file, or of vertices and `triangles` in arrays of shape `(n, 3)`.

    `glass` is further triangles, which hide nothing. Arrays times `scale` are in the axes and units of `axes`, and so is
    the result. A file has +Y up, and `scale` turns its units into metres.
    """
    subject: StrPath | Mesh
    if isinstance(model, str | os.PathLike):
        if triangles is not None or glass is not None:
            raise TypeError("a file has its own triangles")
        subject = existing(model)
    elif triangles is None:
        raise TypeError("give a path, or both vertices and triangles")
    else:
        subject = checked_mesh(model, triangles, glass)
    size, levels, warnings = _native.measure(subject, checked_scale(scale), checked_axes(axes))
    warn(warnings)
    return Measurement(size, [Level(*level) for level in levels])


def pose(position: ArrayLike, yaw: float = 0, *, axes: Axes) -> dict[str, Any]:
    """The `at` and `yaw` of a scene or an edit, from an engine's position and its degrees about the upright axis."""
    point = np.asarray(position, float)
    if point.shape != (3,):
        raise ValueError(f"position must have the shape (3,), not {point.shape}")
    at, yaw = _native.pose(point.tolist(), yaw, checked_axes(axes))
    return {"at": list(at), "yaw": yaw}
