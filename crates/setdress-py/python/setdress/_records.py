"""Plain answers. They hold nothing of the engine's, so they compare and pickle."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Triple = tuple[float, float, float]


class PieceName(NamedTuple):
    """A piece is known by its set, and by a path such as `Product/Mug/Plain`."""

    set: str
    name: str


class Strand(NamedTuple):
    """A cord or stem that was made for one spot."""

    radius: float
    colour: Triple
    """Linear RGB."""
    points: tuple[Triple, ...]
    """Along its middle. Its placement's transform applies to them."""


class Placement(NamedTuple):
    """One placed object or plant. Scale, rotate and then move its piece's mesh, as authored, to put it in the world."""

    id: str
    kind: str
    """`prop` indoors. Outdoors, such as `clutter`, `laundry` or `grass`."""
    set: str
    piece: str
    on: str
    """The id of what carries or owns it."""
    position: Triple
    rotation: tuple[float, float, float, float]
    """x, y, z, w."""
    scale: Triple
    item: str | None
    enclosed: bool
    """Behind opaque doors, or in a drawer."""
    colour: Triple | None
    """For a plant: what its piece's colours are multiplied by, in linear RGB."""
    strand: Strand | None
    """Its own geometry, if its piece is `Strand` of the set `generated`."""


@dataclass(frozen=True)
class Diff:
    """What changed. It is false if nothing did. Apply the removals first: an id can be removed and added."""

    removed: list[str]
    added: list[Placement]
    moved: list[Placement]
    removed_batches: list[str]
    """A plant's id is its batch's, `#` and a number."""
    added_plants: list[Placement]

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Explanation:
    """Why something is as it is. Print it, or read `data`, which is what `setdress explain --json` gives."""

    text: str
    data: dict[str, Any]

    def __str__(self) -> str:
        return self.text


class Carried(NamedTuple):
    """A thing that the player carries. What lies on or in it is not listed."""

    id: str
    set: str
    piece: str
    item: str | None
    in_hand: bool


class Item(NamedTuple):
    """What a shop sells."""

    id: str
    name: str
    price: float | None


class Level(NamedTuple):
    """A surface that things can stand on, in the units of `axes`."""

    height: float
    """Above the model's lowest point."""
    area: float
    headroom: float | None
    """`None` under open sky."""
    enclosed: bool
    top: bool
    """Whether it is the main surface: a desk's top, and not the roof of its hutch."""
    outlines: list[list[Triple]]
    """Its rims and holes, on the scaled model."""


class Measurement(NamedTuple):
    """A model, measured as furniture."""

    size: Triple
    """Along X, Y and Z."""
    levels: list[Level]
    """Highest first."""


class Part(NamedTuple):
    """The triangles of a model that share one material. Colours are linear, and textures are only in a GLB."""

    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]
    normals: NDArray[np.float32]
    """One for each vertex, or none if the part is flat-shaded."""
    colour: tuple[float, float, float, float]
    metallic: float
    roughness: float
    emissive: Triple
