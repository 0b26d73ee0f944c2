import json
from pathlib import Path

import numpy as np
import pytest
import setdress
from samples import DEMOS, DESK, MODELS, ROOT, study

PINNED = dict(line.split() for line in (ROOT / "crates/setdress-bench/pinned.txt").read_text().splitlines())
SCENES = {path.stem: (path, []) for path in DEMOS.glob("*.json")} | {"models": (MODELS / "scene.json", [MODELS])}


def single(numbers):
    return np.float32(numbers).tolist()


def from_json(line):
    strand = line.get("strand")
    if strand:
        points = tuple(map(tuple, single(strand["points"])))
        strand = setdress.Strand(single(strand["radius"]), tuple(single(strand["colour"])), points)
    names = [line[field] for field in ("id", "kind", "set", "piece", "on")]
    transform = map(tuple, (line["position"], line["rotation"], single(line["scale"])))
    colour = tuple(single(line["colour"])) if "colour" in line else None
    return setdress.Placement(*names, *transform, line.get("item"), line.get("enclosed", False), colour, strand)


@pytest.mark.parametrize("name", sorted(SCENES))
def test_pinned_hashes_and_the_command_lines_placements(name, command):
    scene, mods = SCENES[name]
    result = setdress.dress(scene, mods=mods)
    printed = json.loads(command("dress", scene, *(f"--mod={mod}" for mod in mods), "--out", "-"))
    for ours, theirs in zip(result.placements, printed["placements"], strict=True):
        assert ours == from_json(theirs)
    assert result.hash == PINNED[name]


@pytest.mark.parametrize("seed", [7, -1, 2**70 + 3, np.int64(5)])
def test_a_seed_means_what_it_does_on_the_command_line(seed, command):
    printed = json.loads(command("dress", DEMOS / "pub.json", "--seed", seed, "--out", "-"))
    assert setdress.dress(DEMOS / "pub.json", seed=seed).hash == printed["hash"] != PINNED["pub"]


def test_every_way_to_give_a_scene():
    text = json.dumps(study())
    Path("é b.json").write_text(f"// A study.\r\n{text}", encoding="utf-16")
    numeric = study(at=np.array([2, 0, 0.5]), yaw=np.float32(0))
    ways = [study(), numeric, text, "\ufeff" + text, f"// A study.\n{text}", "é b.json", Path("é b.json")]
    results = [setdress.dress(scene) for scene in ways]
    assert results[0].placements
    assert len({result.hash for result in results}) == 1
    assert setdress.dress(setdress.demo("pub")).hash == PINNED["pub"]


@pytest.mark.parametrize("axes", ["gltf", "unreal"])
def test_arrays_hold_the_placements_with_their_plants(axes):
    result = setdress.dress(DEMOS / "village.json", plants=0.1, axes=axes)
    placed = result.placements
    assert {"grass", "laundry", "ivy"} <= set(result.kinds)
    assert result.kinds.tolist() == [it.kind for it in placed]
    assert [result.pieces[index] for index in result.piece_indices] == [(it.set, it.piece) for it in placed]
    assert np.array_equal(result.positions, [it.position for it in placed])
    assert np.array_equal(result.rotations, [it.rotation for it in placed])
    assert np.array_equal(result.scales, [it.scale for it in placed])
    assert np.array_equal(result.colours, [it.colour or (1, 1, 1) for it in placed])
    assert len(placed) < len(setdress.dress(DEMOS / "village.json").positions)


@pytest.mark.parametrize("name", ["positions", "rotations", "scales", "matrices", "piece_indices", "kinds", "colours"])
def test_arrays_are_read_only_and_outlive_their_result(name):
    result = setdress.dress(study())
    array = getattr(result, name)
    assert getattr(result, name) is array
    assert array.flags.c_contiguous
    with pytest.raises(ValueError, match="read-only"):
        array[0] = array[1]
    before = array.copy()
    del result
    getattr(setdress.dress(study(), seed=1), name)
    assert np.array_equal(array, before)


def test_an_empty_scene_has_empty_arrays():
    result = setdress.dress({})
    assert (result.placements, result.positions.shape, result.matrices.shape) == ((), (0, 3), (0, 4, 4))
    assert result.kinds.shape == (0,)


@pytest.mark.parametrize(
    ("axes", "basis"),
    [
        ("godot", [[1, 0, 0], [0, 1, 0], [0, 0, 1]]),
        ("blender", [[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
        ("unity", [[-1, 0, 0], [0, 1, 0], [0, 0, 1]]),
        ("unreal", [[100, 0, 0], [0, 0, 100], [0, 100, 0]]),
    ],
)
def test_a_model_under_its_matrix_stands_on_the_desk_in_any_axes(axes, basis):
    def corners(axes):
        result = setdress.dress(study(yaw=30), axes=axes)
        on_desk = next(row for row, it in enumerate(result.placements) if it.on == DESK)
        vertices = np.concatenate(
            [part.vertices for part in result.assets.model(result.piece_indices[on_desk], axes=axes)]
        )
        return vertices @ result.matrices[on_desk, :3, :3].T + result.matrices[on_desk, :3, 3]

    top = next(level for level in setdress.dress(study()).explain(DESK).data["hosts"][0]["levels"] if level["top"])
    assert corners("gltf")[:, 1].min() == pytest.approx(top["height"], abs=0.002)
    assert np.allclose(corners(axes) @ np.linalg.inv(basis).T, corners("gltf"), atol=1e-5)
    assert setdress.pose(np.array(basis) @ [1, 2, 3], axes=axes)["at"] == [1, 2, 3]


def test_exports_equal_the_command_lines(command):
    scene, view = DEMOS / "bank.json", ["--size=64x40", "--quality=draft", "--view=20,40"]
    command("dress", scene, *view, *(f"--out=theirs.{kind}" for kind in ("json", "glb", "png")))
    result = setdress.dress(scene, axes="unity")
    result.write_json("ours.json")
    result.write_glb(Path("ours.glb"))
    result.write_png("ours.png", size=(64, 40), quality="draft", azimuth=20, elevation=40)
    for kind in ("json", "glb", "png"):
        assert Path(f"ours.{kind}").read_bytes() == Path(f"theirs.{kind}").read_bytes()


def test_a_glb_without_fixed_pieces_has_just_the_placements():
    result = setdress.dress(DEMOS / "bank.json")
    result.write_glb("props.glb", fixed=False)
    data = Path("props.glb").read_bytes()
    nodes = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])["nodes"]
    assert [node["extras"]["id"] for node in nodes] == [placed.id for placed in result.placements]


def test_a_picture_as_an_array():
    pixels = setdress.dress(study()).render(size=(48, 32), focus=DESK, quality="draft")
    assert (pixels.shape, pixels.dtype) == ((32, 48, 3), np.uint8)
    assert pixels.std() > 10


def test_explain_equals_the_command_lines(command):
    Path("study.json").write_text(json.dumps(study()))
    told = setdress.dress("study.json").explain(DESK)
    assert told.data == json.loads(command("explain", "study.json", DESK, "--json"))
    assert str(told) == command("explain", "study.json", DESK).decode()
