"""What results and dressers have in common: reading the dressing, and exporting it."""

import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._assets import Assets
from ._inputs import Axes, Document, Recipe, StrPath, checked_axes
from ._records import Explanation, PieceName, Placement
from .errors import ExportError, Problem, error, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


class Camera(TypedDict, total=False):
    """The keywords of a picture. Points are in the scene's own axes, and angles in degrees."""

    size: tuple[int, int]
    focus: str
    azimuth: float
    elevation: float
    eye: tuple[float, float, float]
    look_at: tuple[float, float, float]
    zoom: float
    quality: Literal["draft", "normal", "fine"]


class Dressed:
    """The base of `Result` and `Dresser`. Nothing is worked out until it is asked for, and then only once.

    Row `i` of each array is `placements[i]`, plants included. Arrays are read-only, and no later edit changes them.
    """

    def __init__(self, assets: Assets, recipe: Recipe, axes: Axes) -> None:
        self.assets, self._recipe, self._axes = assets, recipe, checked_axes(axes)
        # An edit replaces this dict, so a slower thread cannot store a stale answer in the new one.
        self._known: dict[str, Any] = {}
        self._opened: dict[str, _native.World] = {}

    @property
    def _world(self) -> _native.World:
        return self._opened.get("world") or self._opened.setdefault("world", self._open())

    def _open(self) -> _native.World:
        return _native.World(self.assets._engine, self._recipe, self._axes)

    def _once(self, name: str, make: Callable[[], T]) -> T:
        known = self._known
        value: T = known[name] if name in known else known.setdefault(name, make())
        return value

    @property
    def _columns(self) -> dict[str, NDArray[Any]]:
        return self._once("columns", lambda: self._world.columns())

    @property
    def hash(self) -> str:
        """16 hex digits over every id, piece and transform. It is the command line's, on any machine and in any axes."""
        return self._once("hash", lambda: self._world.hash())

    @property
    def placements(self) -> tuple[Placement, ...]:
        """Every object and then every plant, in the order of the JSON. The arrays are far cheaper."""
        return self._once("placements", lambda: tuple(self._world.placements()))

    @property
    def positions(self) -> NDArray[np.float64]:
        """Shape `(n, 3)`, in the world."""
        return self._columns["positions"]

    @property
    def rotations(self) -> NDArray[np.float64]:
        """Shape `(n, 4)`: quaternions as x, y, z, w."""
        return self._columns["rotations"]

    @property
    def scales(self) -> NDArray[np.float32]:
        """Shape `(n, 3)`. They apply before the rotation."""
        return self._columns["scales"]

    @property
    def matrices(self) -> NDArray[np.float64]:
        """Shape `(n, 4, 4)`: the three above as one. `matrices[i] @ [x, y, z, 1]` is a vertex in the world."""
        return self._once("matrices", lambda: read_only(_matrices(self.positions, self.rotations, self.scales)))

    @property
    def piece_indices(self) -> NDArray[np.uint32]:
        """Shape `(n,)`: indices into `pieces`. With the same mods, they mean the same for every scene and seed."""
        return self._columns["piece_indices"]

    @property
    def pieces(self) -> tuple[PieceName, ...]:
        """Every piece of the mods, placed or not."""
        return self._once("pieces", lambda: self.assets.pieces)

    @property
    def kinds(self) -> NDArray[np.str_]:
        """Shape `(n,)`: `prop`, `clutter`, `grass` and so on."""
        return self._once("kinds", lambda: read_only(np.array(_native.KINDS)[self._columns["kind_indices"]]))

    @property
    def colours(self) -> NDArray[np.float32]:
        """Shape `(n, 3)`: what a piece's colours are multiplied by, in linear RGB. Only plants are not white."""
        return self._columns["colours"]

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """What is wanting in the scene, in the rules that it has used, and in the save."""
        return self._once("warnings", lambda: tuple(self._world.warnings()))

    def explain(self, id: str) -> Explanation:
        """Why an object, a host, a group, a room or a building is as it is."""
        text, data = self._world.explain(id)
        return Explanation(text, json.loads(data))

    def write_json(self, path: StrPath) -> None:
        """Writes the placements, as the command line does. Files are always in setdress's own axes."""
        self._world.write_json(self._output(path))

    def write_glb(self, path: StrPath, *, fixed: bool = True, instancing: bool = False) -> None:
        """Writes binary glTF. Without `fixed` it has only the dressing, and no furniture, buildings or ground.

        With `instancing` plants use `EXT_mesh_gpu_instancing`, which is far smaller but which Godot does not read.
        """
        self._warn(self._world.write_glb(self._output(path), bool(instancing), bool(fixed)))

    def write_png(self, path: StrPath, **camera: "Unpack[Camera]") -> None:
        """Draws a picture on the CPU, and writes it."""
        self._warn(self._world.write_png(self._output(path), camera))

    def render(self, **camera: "Unpack[Camera]") -> NDArray[np.uint8]:
        """Draws a picture on the CPU: sRGB of shape `(height, width, 3)`."""
        pixels, width, warnings = self._world.render(camera)
        self._warn(warnings)
        return pixels.reshape(-1, width, 3)

    def _warn(self, problems: Iterable[Problem]) -> None:
        warn(problems)
        self.assets._warn()

    def _output(self, path: StrPath, own: Document | None = None) -> StrPath:
        others = [document for document in (self._recipe.scene, self._recipe.save) if document is not own]
        inputs = [document.path for document in others if document and document.path]
        if os.path.realpath(path) in map(os.path.realpath, inputs):
            raise ExportError(error("this file is an input, and would be overwritten", file=os.fspath(path)))
        return path


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def _matrices(positions: NDArray[Any], rotations: NDArray[Any], scales: NDArray[Any]) -> NDArray[np.float64]:
    matrices = np.zeros((len(positions), 4, 4))
    axis, w = rotations[:, :3], rotations[:, 3:]
    for column, unit in enumerate(np.eye(3)):
        across = 2 * np.cross(axis, unit)
        matrices[:, :3, column] = (unit + w * across + np.cross(axis, across)) * scales[:, column, None]
    matrices[:, :3, 3], matrices[:, 3, 3] = positions, 1
    return matrices
