"""Dresses the furniture of the open Blender scene.

Install setdress in Blender's own Python. Then run this from the text editor, or with
`blender room.blend --python dress_in_blender.py`. Each run replaces the collection `setdress props`.

An object is furniture if its name ends in one of the words below, as `Oak desk.001` does, or if it has the custom
property `piece` with a path such as `Storage/Wardrobe`. Its children are part of it, and its front is its own -Y.
Anything else is only in the way.
"""

import math
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

import bpy
import numpy as np
import setdress
from mathutils import Matrix
from numpy.typing import NDArray

COLLECTION = "setdress props"

# The rules choose what goes on a piece by the start of its path.
PATHS = {
    "bookcase": "Storage/Bookcase",
    "chair": "Seat/Chair",
    "counter": "Counter",
    "cupboard": "Storage/Cupboard",
    "desk": "Desk",
    "shelf": "Storage/Shelf",
    "sideboard": "Storage/Sideboard",
    "table": "Table",
}

Meshes = dict[bpy.types.Object, NDArray[Any]]


def path_of(thing: bpy.types.Object) -> str | None:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", thing.name)
    path: str | None = thing.get("piece") or (PATHS.get(words[-1].lower()) if words else None)
    return path


def whole_of(thing: bpy.types.Object) -> bpy.types.Object:
    """The furniture that an object is part of, or else itself."""
    above = whole_of(thing.parent) if thing.parent else None
    return above if above and path_of(above) and path_of(thing) in (None, path_of(above)) else thing


def visible_meshes() -> Meshes:
    """The corners of each thing's triangles in the world, after modifiers, parents and instancing."""
    found = defaultdict(list)
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        mesh = instance.object.data
        if instance.object.type == "MESH" and instance.show_self and mesh.loop_triangles:
            vertices, corners = np.empty((len(mesh.vertices), 3), "f"), np.empty((len(mesh.loop_triangles), 3), "i")
            mesh.vertices.foreach_get("co", vertices.ravel())
            mesh.loop_triangles.foreach_get("vertices", corners.ravel())
            if instance.matrix_world.is_negative:
                corners = corners[:, ::-1]
            owner = whole_of((instance.parent or instance.object).original)
            found[owner].append(moved(vertices, instance.matrix_world)[corners.ravel()])
    return {thing: np.concatenate(parts) for thing, parts in found.items()}


def moved(points: NDArray[Any], matrix: Matrix) -> NDArray[Any]:
    rows = np.array(matrix)[:3]
    return np.asarray(points @ rows[:, :3].T + rows[:, 3])


def without_rooms(meshes: Meshes) -> Meshes:
    """Leaves out an obstacle that has furniture inside it, since it would count as solid."""
    middles = np.reshape([corners.mean(0) for thing, corners in meshes.items() if path_of(thing)], (-1, 3))
    return {
        thing: corners
        for thing, corners in meshes.items()
        if path_of(thing) or not ((corners.min(0) < middles) & (middles < corners.max(0))).all(1).any()
    }


def furniture(thing: bpy.types.Object, corners: NDArray[Any]) -> tuple[setdress.Piece, dict[str, Any]]:
    """Its piece, and its entry in a room. Only its place and yaw are left out of the mesh, so props follow a move."""
    position, yaw = thing.matrix_world.translation, thing.matrix_world.to_euler().z
    frame = Matrix.Translation(position) @ Matrix.Rotation(yaw, 4, "Z")
    vertices, triangles = moved(corners, frame.inverted()), np.arange(len(corners)).reshape(-1, 3)
    name, path = quote(thing.name, safe=""), path_of(thing)
    piece = setdress.Piece(f"{path or 'Obstacle'}/{name}", vertices, triangles, legacy=not path)
    return piece, {"id": name, "piece": piece.name, **setdress.pose(position, math.degrees(yaw), axes="blender")}


def clear_dressing() -> None:
    if old := bpy.data.collections.get(COLLECTION):
        meshes = {prop.data for prop in old.objects if prop.type == "MESH"}
        bpy.data.batch_remove([*old.objects, old])
        materials = {material for mesh in meshes for material in mesh.materials if material}
        bpy.data.batch_remove([mesh for mesh in meshes if not mesh.users])
        bpy.data.batch_remove([material for material in materials if not material.users])


def add_dressing(result: setdress.Result) -> None:
    """By way of glTF, whose importer makes the materials, and one mesh that all copies of a piece share."""
    layer, collection = bpy.context.view_layer, bpy.data.collections.new(COLLECTION)
    bpy.context.scene.collection.children.link(collection)
    active, layer.active_layer_collection = layer.active_layer_collection, layer.layer_collection.children[COLLECTION]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "dressing.glb")
        result.write_glb(file, fixed=False)
        bpy.ops.import_scene.gltf(filepath=str(file))
    layer.active_layer_collection = active


def dress_open_scene(seed: int = 0, venue: str = "office") -> setdress.Result:
    clear_dressing()
    things = [furniture(thing, corners) for thing, corners in without_rooms(visible_meshes()).items()]
    pieces = setdress.Set("blender", [piece for piece, _ in things], axes="blender")
    room = {"id": "room", "venue": venue, "furniture": [entry for _, entry in things]}
    result = setdress.dress({"buildings": [{"id": "scene", "rooms": [room]}]}, [pieces], seed, axes="blender")
    add_dressing(result)
    return result


if __name__ == "__main__":
    print(dress_open_scene())
