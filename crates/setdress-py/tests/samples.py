"""Scenes and meshes that several tests use."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
DEMOS = ROOT / "crates/setdress-kit/demos"
MODELS = ROOT / "target/models"  # Written by `cargo run --bin models`.

DESK = "home/study/desk"
FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
TRIANGLES = np.array([corners for a, b, c, d in FACES for corners in ([a, b, c], [a, c, d])])


def box(*size):
    """The vertices of `TRIANGLES`, from the origin to `size`."""
    return np.array([[i & 1, i >> 1 & 1, i >> 2] for i in range(8)]) * size


def obj(vertices):
    return "".join(f"v {x} {y} {z}\n" for x, y, z in vertices) + "".join(
        f"f {a} {b} {c}\n" for a, b, c in TRIANGLES + 1
    )


def study(piece="Desk/Office", **fields):
    desk = {"id": "desk", "piece": piece, "at": [2, 0, 0.5], **fields}
    return {"buildings": [{"id": "home", "rooms": [{"id": "study", "venue": "office", "furniture": [desk]}]}]}


def rooms(count):
    """Over 64 are dressed on several threads."""
    room = study()["buildings"][0]["rooms"][0]
    return {"buildings": [{"id": f"b{i}", "at": [10 * i, 0, 0], "rooms": [room]} for i in range(count)]}


def rule(fields="", lead="Product/Mug"):
    """A mod that puts three of `lead` on each bench."""
    text = f'return {{ RULES = {{\n{{ ID = "b", ON = "Bench", COUNT = 3, {fields} PROPS = {{ {{ LEAD = "{lead}" }} }} }},\n}} }}'
    return {"Rooms/Dressing/bench.uldressing": text}
