"""A scene, dressed once."""

from typing import Any, SupportsIndex

from . import _native
from ._assets import Mods, assets_of
from ._inputs import Axes, Source, recipe
from ._view import Dressed, read_only
from .errors import ModError


class Result(Dressed):
    """What `dress` returns. It never changes.

    A pickle holds the hash, the arrays, the pieces' names and the inputs. For `placements`, `explain` or an export, the
    receiver dresses the scene again, which costs less than sending them would.
    """

    def _open(self) -> _native.World:
        world = super()._open()
        world.enter_all()
        if "hash" in self._known and world.hash() != self.hash:
            raise ModError("the mods, or setdress itself, have changed since this result was pickled")
        return world

    def __getstate__(self) -> dict[str, Any]:
        known = {"hash": self.hash, "columns": self._columns, "pieces": self.pieces, "warnings": self.warnings}
        return {**vars(self), "_known": known, "_opened": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        for column in self._columns.values():
            read_only(column)

    def __repr__(self) -> str:
        return f"<Result {self.hash} of {len(self.positions)} placements>"


def dress(
    scene: Source,
    mods: Mods = (),
    seed: SupportsIndex = 0,
    *,
    save: Source | None = None,
    plants: float = 1,
    axes: Axes = "gltf",
) -> Result:
    """Dresses all of a scene, which is a path, a dict or JSON text.

    Args:
        mods: Loaded in order after the built-in mod. To load them only once, or without that one, pass `Assets`.
        seed: Any integer. It is mixed into every seed of the scene.
        save: The player's changes, given as a scene is. A file that does not exist holds none.
        plants: The share of plants to grow, from 0 to 1. Nothing else changes.
        axes: Those of the transforms that are read from the result. The scene is always in setdress's own.
    """
    result = Result(assets_of(mods), recipe(scene, save, seed, plants), axes)
    result._warn(result.warnings)
    return result
