"""Arguments, checked and made plain enough for the engine and for pickle."""

import json
import operator
import os
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np

from . import _native
from .errors import MissingFileError, error

Axes = Literal["gltf", "godot", "blender", "unity", "unreal"]
"""An engine's axes and units, as its glTF importer lays them. `gltf` and `godot` are setdress's own."""

StrPath = str | os.PathLike[str]

Source = StrPath | Mapping[str, Any]
"""A scene or a save: a path, a dict, or JSON in a string that begins with `{` or has several lines."""


class Document(NamedTuple):
    """The text of a scene or a save."""

    name: str
    """What messages call it."""
    text: str
    path: str | None
    """Absolute, so that it outlasts a change of the working folder."""


class Recipe(NamedTuple):
    """All that decides a world, besides its mods."""

    scene: Document
    save: Document | None
    seed: int
    plants: float


def recipe(scene: Source, save: Source | None, seed: SupportsIndex, plants: float) -> Recipe:
    if not 0 <= plants <= 1:
        raise ValueError(f"plants is a share from 0 to 1, not {plants!r}")
    of_scene = _document("scene", scene, lambda path: _native.read_scene(existing(path)))
    of_save = None if save is None else _document("save", save, _native.read_save)
    return Recipe(of_scene, of_save, operator.index(seed) % 2**64, float(plants))


def _document(noun: str, source: Source, read: Callable[[StrPath], str]) -> Document:
    if isinstance(source, Mapping):
        return Document(f"<{noun}>", to_json(source), None)
    if isinstance(source, str) and (source.lstrip("\ufeff \t").startswith("{") or "\n" in source):
        source.encode()  # Refuses a lone surrogate, and says where it is.
        return Document(f"<{noun}>", source, None)
    if isinstance(source, str | os.PathLike):
        return Document(_shown(source), read(source), os.path.abspath(source))
    raise TypeError(f"a {noun} is a path, a dict or JSON text, not {type(source).__name__}")


def _shown(path: StrPath) -> str:
    return os.fsencode(path).decode(errors="replace")


def existing(path: StrPath) -> StrPath:
    if not os.path.exists(path):
        raise MissingFileError(error("there is no such file or folder", file=_shown(path)))
    return path


def to_json(value: Mapping[str, Any]) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


def checked_axes(axes: Axes) -> Axes:
    if axes not in _native.AXES:
        raise ValueError(f"axes is one of {', '.join(_native.AXES)}, not {axes!r}")
    return axes


def demo(name: str) -> dict[str, Any]:
    """A built-in scene, such as `home`, `pub`, `grocer` or `village`."""
    demos = _native.demos()
    if name not in demos:
        raise ValueError(f"the demos are {', '.join(demos)}, and not {name!r}")
    return dict(json.loads(demos[name]))
