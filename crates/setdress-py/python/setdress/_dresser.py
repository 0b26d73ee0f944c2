"""A scene that stays dressed through edits."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex

from . import _native
from ._assets import Mods, assets_of
from ._inputs import Axes, Document, Source, StrPath, recipe, to_json
from ._records import Carried, Diff, Item
from ._view import Dressed
from .errors import Problem


class Dresser(Dressed):
    """Keeps a scene dressed through edits. It reads as a `Result` does, and always shows the present state.

    The arguments are those of `dress`. With `enter=False` nothing is dressed until it is entered, so a room of a large
    world costs that room alone. A pickle holds the scene, the save and what is entered, but not the undo history.
    """

    def __init__(
        self,
        scene: Source,
        mods: Mods = (),
        seed: SupportsIndex = 0,
        *,
        save: Source | None = None,
        plants: float = 1,
        axes: Axes = "gltf",
        enter: bool = True,
    ) -> None:
        super().__init__(assets_of(mods), recipe(scene, save, seed, plants), axes)
        self._warned: set[Problem] = set()
        self._enters_all = self._outdoors = False
        # Those that `_open` enters after a pickle.
        self._rooms: list[str] = []
        if enter:
            self.enter_all()
        else:
            self._warn(self._world.scene_warnings())

    def _open(self) -> _native.World:
        world = super()._open()
        if self._enters_all:
            world.enter_all()
        elif self._outdoors:
            world.enter_outdoors()
        for room in self._rooms:
            world.enter(room)
        return world

    def _warn(self, problems: Iterable[Problem]) -> None:
        fresh = [problem for problem in problems if problem not in self._warned]
        self._warned.update(fresh)
        super()._warn(fresh)

    def _change(self, change: Callable[..., "_native._Changes"], *arguments: str) -> Diff:
        try:
            return Diff(*change(*arguments))
        finally:
            self._known = {}

    def apply(self, edit: Mapping[str, Any] | str) -> Diff:
        """Carries out an edit such as `{"op": "take", "id": ...}`, as a dict or as JSON. See `pose` for other axes."""
        if not isinstance(edit, Mapping | str):
            raise TypeError(f"an edit is a dict or JSON text, not {type(edit).__name__}")
        return self._change(self._world.apply, edit if isinstance(edit, str) else to_json(edit))

    def enter(self, room: str) -> Diff:
        """Dresses one room, such as `house/study`."""
        return self._change(self._world.enter, room)

    def leave(self, room: str) -> Diff:
        """Drops one room's dressing. The player's changes to it stay in the save."""
        diff = self._change(self._world.leave, room)
        self._enters_all = False
        return diff

    def enter_outdoors(self) -> Diff:
        """Dresses and plants all that is outside."""
        diff = self._change(self._world.enter_outdoors)
        self._outdoors = True
        return diff

    def enter_all(self) -> None:
        """Dresses the outdoors and every room, and from then on each room that is added."""
        try:
            self._world.enter_all()
        finally:
            # The outdoors comes first, so it is entered even if Ctrl-C stops the rooms.
            self._known, self._outdoors = {}, True
        self._enters_all = True
        self._warn(self.warnings)

    @property
    def rooms(self) -> dict[str, bool]:
        """The id of each room, and whether it is entered."""
        return dict(self._world.rooms())

    def stock(self, id: str, item: str) -> int | None:
        """How many of an item the shops of a building or room have left, or `None` if there is no limit."""
        return self._world.stock(id, item)

    @property
    def inventory(self) -> list[Carried]:
        """What the player carries, oldest first. What is in the hand is last."""
        return [Carried(*thing) for thing in self._world.inventory()]

    def for_sale(self, id: str) -> Item | None:
        """The item that a placement is, if it is a shop's stock."""
        item = self._world.for_sale(id)
        return Item(*item) if item else None

    def scene_text(self) -> str:
        """The scene's JSON with all edits made. Its comments and layout are kept."""
        return self._world.scene_text()

    def save_text(self) -> str:
        """The player's changes, as one line of JSON that `save=` takes."""
        return self._world.save_text()

    def write_scene(self, path: StrPath) -> None:
        """Replaces a file with `scene_text()`, in one step."""
        self._world.write_scene(self._output(path, own=self._recipe.scene))

    def write_save(self, path: StrPath) -> None:
        """Replaces a file with `save_text()`, in one step."""
        self._world.write_save(self._output(path, own=self._recipe.save))

    def __getstate__(self) -> dict[str, Any]:
        scene, save = self._recipe.scene, self._recipe.save or Document("<save>", "", None)
        scene, save = scene._replace(text=self.scene_text()), save._replace(text=self.save_text())
        rooms = [] if self._enters_all else [room for room, is_entered in self.rooms.items() if is_entered]
        inputs = self._recipe._replace(scene=scene, save=save)
        return {**vars(self), "_recipe": inputs, "_rooms": rooms, "_known": {}, "_opened": {}}

    def __repr__(self) -> str:
        return f"<Dresser of {self._recipe.scene.name}>"
