"""Makes game worlds look lived in: the same props on every visit and machine.

>>> import setdress
>>> result = setdress.dress(setdress.demo("pub"), seed=7)
>>> result.positions.shape == (len(result.placements), 3)
True
"""

from . import _native
from ._assets import Assets, Piece, Set, check
from ._dresser import Dresser
from ._geometry import measure, pose
from ._inputs import Axes, demo
from ._records import Carried, Diff, Explanation, Item, Level, Measurement, Part, PieceName, Placement, Strand
from ._result import Result, dress
from ._view import Camera, Dressed
from .errors import (
    EditError,
    Error,
    ExportError,
    MissingFileError,
    ModelError,
    ModError,
    Problem,
    SaveError,
    SceneError,
    SetdressWarning,
)

__version__: str = _native.VERSION

__all__ = [
    "Assets",
    "Axes",
    "Camera",
    "Carried",
    "Diff",
    "Dressed",
    "Dresser",
    "EditError",
    "Error",
    "Explanation",
    "ExportError",
    "Item",
    "Level",
    "Measurement",
    "MissingFileError",
    "ModError",
    "ModelError",
    "Part",
    "Piece",
    "PieceName",
    "Placement",
    "Problem",
    "Result",
    "SaveError",
    "SceneError",
    "Set",
    "SetdressWarning",
    "Strand",
    "check",
    "demo",
    "dress",
    "measure",
    "pose",
]
