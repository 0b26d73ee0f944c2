"""Mods: folders, files in memory and pieces from arrays."""

import functools
import operator
import os
import uuid
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex
from weakref import WeakValueDictionary

from numpy.typing import ArrayLike

from . import _native
from ._geometry import checked_mesh, checked_scale
from ._inputs import Axes, Source, StrPath, checked_axes, existing, recipe, to_json
from ._records import Part, PieceName
from .errors import Error, Problem, warn

_SIDES = {"+x": (1, 0, 0), "-x": (-1, 0, 0), "+y": (0, 1, 0), "-y": (0, -1, 0), "+z": (0, 0, 1), "-z": (0, 0, -1)}


class Piece:
    """Furniture or a prop, from arrays of shape `(n, 3)`. Rules choose it by `name`, a path such as `Desk/Oak`.

    `glass` is further triangles, which hide nothing. `front` is a side such as `"-x"` in its set's axes, by default the
    one that is +Z in glTF. The other keywords are as in a set's file. An export draws the piece in plain grey.
    """

    def __init__(
        self,
        name: str,
        vertices: ArrayLike,
        triangles: ArrayLike,
        *,
        glass: ArrayLike | None = None,
        scale: float = 1,
        front: str | None = None,
        tags: Iterable[str] = (),
        handheld: bool = False,
        wall_hung: bool = False,
        legacy: bool = False,
    ) -> None:
        if front is not None and front not in _SIDES:
            raise ValueError(f"front is one of {', '.join(_SIDES)}, not {front!r}")
        self.name = _checked_name(name)
        self.mesh = checked_mesh(vertices, triangles, glass)
        self.scale = checked_scale(scale)
        self.tags = [_checked_name(tag) for tag in ([tags] if isinstance(tags, str) else tags)]
        self.handheld, self.wall_hung, self.legacy = bool(handheld), bool(wall_hung), bool(legacy)
        self._front = None if front is None else _SIDES[front]

    def __repr__(self) -> str:
        return f"<Piece {self.name!r} of {len(self.mesh.triangles) + len(self.mesh.glass)} triangles>"


class Set:
    """A mod that is one set of pieces, whose vertices are in the axes and units of `axes`."""

    def __init__(self, name: str, pieces: Iterable[Piece], *, axes: Axes = "gltf") -> None:
        self.name, self.pieces, self.axes = _checked_name(name), tuple(pieces), checked_axes(axes)
        names = set()
        for piece in self.pieces:
            if not isinstance(piece, Piece):
                raise TypeError(f"a set holds pieces, not {type(piece).__name__}")
            if piece.name.lower() in names:
                raise ValueError(f"two pieces are called {piece.name!r}")
            names.add(piece.name.lower())

    def __repr__(self) -> str:
        return f"<Set {self.name!r} of {len(self.pieces)} pieces>"


def _checked_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name or tag is a str, not {type(name).__name__}")
    if not name.strip().encode():
        raise ValueError("a name or tag cannot be empty")
    return name


Mod = StrPath | Mapping[str, str | bytes | Mapping[str, Any]] | Set
"""A folder, a set, or a folder's files by path: text, bytes, or a dict for JSON."""

PlainMod = str | tuple[str, list[tuple[str, bytes]]] | Set
_Arguments = tuple[list[PlainMod], bool, str | None]


def _plain(mods: Mod | Iterable[Mod]) -> list[PlainMod]:
    listed = [mods] if isinstance(mods, str | os.PathLike | Mapping | Set) else mods
    return [_plain_mod(mod, number) for number, mod in enumerate(listed, 1)]


def _plain_mod(mod: Mod, number: int) -> PlainMod:
    if isinstance(mod, Set):
        return mod
    if isinstance(mod, str | os.PathLike):
        # Models are read when they are first used, perhaps from another working folder or process.
        return os.path.abspath(existing(mod))
    if isinstance(mod, Mapping):
        paths = (_checked_name(os.fspath(path)).replace("\\", "/") for path in mod)
        return f"<mod {number}>", [(path, _contents(path, contents)) for path, contents in zip(paths, mod.values())]
    raise TypeError(f"a mod is a folder, a dict of files or a Set, not {type(mod).__name__}")


def _contents(path: str, contents: str | bytes | Mapping[str, Any]) -> bytes:
    if isinstance(contents, Mapping):
        contents = to_json(contents)
    if not isinstance(contents, str | bytes):
        raise TypeError(f"the file {path!r} must be text, bytes or a dict, not {type(contents).__name__}")
    return contents.encode() if isinstance(contents, str) else contents


class Assets:
    """Mods that are loaded once, to dress any number of scenes. Each model is measured when it is first used.

    They load in order, after the built-in mod unless `builtin` is false. What is measured of model files is kept in
    the folder `cache`, if one is given, for other processes and later runs.

    A pickle holds the paths of folders, and all of the other mods. Each process loads them once, however often they
    are sent to it.
    """

    def __init__(self, mods: Mod | Iterable[Mod] = (), *, builtin: bool = True, cache: StrPath | None = None) -> None:
        self._remember(uuid.uuid4(), (_plain(mods), bool(builtin), None if cache is None else os.path.abspath(cache)))
        self._loaded: _native.Assets | None = _native.Assets(*self._arguments)
        self._warn()

    def _remember(self, token: uuid.UUID, arguments: _Arguments) -> None:
        self._token, self._arguments = token, arguments
        self._loaded = None
        self._pieces: tuple[PieceName, ...] = ()
        _alive[token] = self

    @property
    def _engine(self) -> _native.Assets:
        # Unpickling loads nothing, since a pool of processes loses a task that raises there.
        if self._loaded is None:
            self._loaded = _native.Assets(*self._arguments)
            self._loaded.fresh_warnings()  # The first process has given them.
        return self._loaded

    def _warn(self) -> None:
        warn(self._engine.fresh_warnings())

    @property
    def pieces(self) -> tuple[PieceName, ...]:
        """Every piece, by set and name. The last is `generated`'s `Strand`, which stands for cords and stems."""
        if not self._pieces:
            self._pieces = (*map(PieceName._make, self._engine.pieces()), PieceName("generated", "Strand"))
        return self._pieces

    def model(self, piece: SupportsIndex, *, axes: Axes = "gltf") -> list[Part]:
        """The mesh of the piece at this index of `pieces`, as authored."""
        if not 0 <= operator.index(piece) < len(self.pieces) - 1:
            raise IndexError(f"no piece with a model has the index {piece}")
        parts = self._engine.model(operator.index(piece), checked_axes(axes))
        self._warn()
        return [Part(*part) for part in parts]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._token, self._arguments)

    def __repr__(self) -> str:
        return f"<Assets of {len(self.pieces) - 1} pieces>"


_alive: WeakValueDictionary[uuid.UUID, Assets] = WeakValueDictionary()
# A worker drops its arguments after each task, and would otherwise load and measure them again for the next.
_received: deque[Assets] = deque(maxlen=4)


def _unpickle(token: uuid.UUID, arguments: _Arguments) -> Assets:
    assets = _alive.get(token)
    if assets is None:
        assets = Assets.__new__(Assets)
        assets._remember(token, arguments)
        _received.append(assets)
    return assets


Mods = Assets | Mod | Iterable[Mod]


def assets_of(mods: Mods) -> Assets:
    if isinstance(mods, Assets):
        return mods
    return _builtin() if mods in ((), []) else Assets(mods)


@functools.cache
def _builtin() -> Assets:
    return Assets()


def check(
    scene: Source | None = None, mods: Mods = (), seed: SupportsIndex = 0, *, save: Source | None = None
) -> list[Problem]:
    """Everything that looks like a mistake in the mods, and in a scene if one is given. Errors come first."""
    try:
        engine = mods._engine if isinstance(mods, Assets) else _native.Assets(_plain(mods), True, None)
        problems = engine.check(None if scene is None else recipe(scene, save, seed, 1))
    except Error as refusal:
        return list(refusal.problems)
    warn(blemish for blemish in engine.fresh_warnings() if blemish not in problems)
    return problems
