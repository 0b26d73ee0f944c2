import math
import runpy

import numpy as np
import pytest
from samples import ROOT

bpy = pytest.importorskip("bpy")
Vector = pytest.importorskip("mathutils").Vector

EXAMPLE = ROOT / "crates/setdress-py/examples/dress_in_blender.py"


def block(name, size, at, parent=None):
    """`at` is the middle of its base. The size is in the object's scale, as it is after Add Cube."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=(at[0], at[1], at[2] + size[2] / 2))
    thing = bpy.context.object
    thing.name, thing.scale, thing.parent = name, size, parent
    return thing


def empty(name, at, degrees, parent=None):
    bpy.ops.object.empty_add(location=at, rotation=(0, 0, math.radians(degrees)))
    bpy.context.object.name, bpy.context.object.parent = name, parent
    return bpy.context.object


def legged(name, size, at, degrees, parent):
    whole, (width, depth, height) = empty(name, at, degrees, parent), size
    block("top", (width, depth, 0.04), (0, 0, height - 0.04), whole).modifiers.new("", "BEVEL").width = 0.005
    for side in (1, -1):
        leg = block("leg", (0.05, 0.05, height - 0.04), (width / 2 - 0.05, side * (depth / 2 - 0.05), 0), whole)
        leg.modifiers.new("", "MIRROR").mirror_object = whole
    return whole


def build_office():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    room = empty("Room", (3, -2, 0.5), 25)
    block("Floor", (4.4, 3.6, 0.1), (0, 0, -0.1), room)
    block("Wall", (4.4, 0.1, 2.4), (0, 1.85, 0), room)
    legged("Oak desk.001", (1.7, 0.8, 0.75), (-0.9, 1.35, 0), 0, room)
    block("Printer", (0.35, 0.4, 0.25), (-1.5, 1.45, 0.75), room)
    chair = legged("DeskChair", (0.45, 0.45, 0.45), (-0.8, 0.65, 0), 170, room)
    block("back", (0.45, 0.04, 0.45), (0, 0.2, 0.45), chair)
    mirrored = legged("Thing/1", (1.1, 0.6, 0.42), (0.9, -0.4, 0), 40, room)
    mirrored["piece"], mirrored.scale = "Table/Coffee", (-1.2, 1, 1)
    case = empty("Bookcase", (1.1, 1.62, 0), 0, room)
    shelves = block("board", (1, 0.32, 0.03), (0, 0, 0.05), case).modifiers.new("", "ARRAY")
    shelves.count, shelves.relative_offset_displace = 5, (0, 0, 13)
    block("side", (0.03, 0.32, 1.64), (0.515, 0, 0), case).modifiers.new("", "MIRROR").mirror_object = case
    block("back", (1.06, 0.02, 1.64), (0, 0.17, 0), case)
    hidden = block("Hidden table", (1, 1, 0.7), (-1, -1, 0), room)
    hidden.hide_viewport = hidden.hide_render = True


@pytest.fixture
def dress():
    build_office()
    return runpy.run_path(str(EXAMPLE))["dress_open_scene"]


def corners(thing):
    return np.array([thing.matrix_world @ vertex.co for vertex in thing.data.vertices])


def test_props_stand_on_the_users_furniture(dress):
    result = dress()
    props = list(bpy.data.collections["setdress props"].objects)
    hosts = {placed.id.split("/")[2] for placed in result.placements}
    assert hosts == {"Oak%20desk.001", "Thing%2F1", "Bookcase"}
    assert len(props) == len(result.placements) > 30
    assert len({prop.data for prop in props}) == len(set(result.piece_indices)) < len(props)
    assert all(prop.data.materials and all(prop.data.materials) for prop in props)

    matrices = {placed.id: matrix for placed, matrix in zip(result.placements, result.matrices)}
    for prop in props:
        assert np.allclose(prop.matrix_world, matrices[prop["id"]], atol=1e-5)

    # Blender's own rays, cast at the furniture alone.
    standing = [corners(prop) for prop in props if prop["on"].count("/") == 2]
    bpy.data.collections["setdress props"].hide_viewport = True
    graph = bpy.context.evaluated_depsgraph_get()
    for points in standing:
        base = points[:, 2].min()
        for x, y, _ in points[:: max(1, len(points) // 8)]:
            _, hit, _, _, under, _ = bpy.context.scene.ray_cast(graph, Vector((x, y, base + 0.01)), Vector((0, 0, -1)))
            assert under.name.startswith(("top", "board", "side", "back"))
            assert hit.z == pytest.approx(base, abs=0.003)


def test_a_second_run_replaces_the_first(dress):
    def census():
        return [len(blocks) for blocks in (bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.collections)]

    first, before = dress(), census()
    assert dress(seed=1).hash != first.hash
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert (dress().hash, census()) == (first.hash, before)


def test_instances_and_curves_inside_a_room_of_one_mesh():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    block("Room", (6, 5, 2.6), (0, 0, 0))
    bpy.ops.mesh.primitive_plane_add(size=200)
    bpy.ops.object.text_add(location=(2, 2, 1))
    original = block("Slab", (1.5, 0.8, 0.75), (0, 0, 0))
    library = bpy.data.collections.new("Library")
    library.objects.link(original)
    bpy.context.scene.collection.objects.unlink(original)
    for name, x in [("Table", -1.5), ("Table.001", 1.5)]:
        copy = empty(name, (x, 0, 0), 10)
        copy.instance_type, copy.instance_collection = "COLLECTION", library
    bpy.ops.curve.primitive_bezier_circle_add(radius=0.6, location=(0, 1.5, 0.35))
    disc = bpy.context.object
    disc.name, disc.data.dimensions, disc.data.fill_mode, disc.data.extrude = "Round table", "2D", "BOTH", 0.35

    result = runpy.run_path(str(EXAMPLE))["dress_open_scene"]()
    heights = {it.on.split("/")[2]: it.position[2] for it in result.placements if it.on.count("/") == 2}
    assert heights == pytest.approx({"Table": 0.75, "Table.001": 0.75, "Round%20table": 0.7}, abs=0.02)


def test_a_scene_with_no_furniture():
    bpy.ops.wm.read_factory_settings()
    assert runpy.run_path(str(EXAMPLE))["dress_open_scene"]().placements == ()
