import json
from pathlib import Path

import numpy as np
import pytest
import setdress
from samples import MODELS, TRIANGLES, box, obj, rule, study

BENCH = box(1.5, 0.75, 0.5)
Z_UP = BENCH[:, [0, 2, 1]] * [1, -1, 1]


def test_a_folder_files_in_memory_and_arrays_give_the_same(tmp_path, monkeypatch):
    files = {"Sets/mine.json": {"pieces": [{"name": "Bench", "mesh": "bench.obj"}]}, "bench.obj": obj(BENCH).encode()}
    Path("mod/Sets").mkdir(parents=True)
    Path("mod/Sets/mine.json").write_text(json.dumps(files["Sets/mine.json"]))
    Path("mod/bench.obj").write_bytes(files["bench.obj"])
    ways = [
        "mod",
        files,
        setdress.Set("mine", [setdress.Piece("Bench", BENCH.tolist(), TRIANGLES.tolist())]),
        setdress.Set("mine", [setdress.Piece("Bench", np.asfortranarray(BENCH, ">f4"), TRIANGLES.astype("u1"))]),
        setdress.Set("mine", [setdress.Piece("Bench", BENCH * 2, TRIANGLES, scale=0.5)]),
        setdress.Set("mine", [setdress.Piece("Bench", Z_UP, TRIANGLES, front="-y")], axes="blender"),
    ]
    loaded = [setdress.Assets([mod, rule()]) for mod in ways]
    monkeypatch.chdir(tmp_path.parent)
    results = [setdress.dress(study("Bench"), assets) for assets in loaded]
    assert results[0].positions[:, 1].tolist() == pytest.approx([0.75] * 3)
    assert len({result.hash for result in results}) == 1


def test_a_cache_is_filled_and_changes_no_result():
    scene = MODELS / "scene.json"
    hashes = {setdress.dress(scene, setdress.Assets(MODELS, cache=cache)).hash for cache in [None, "cache", "cache"]}
    assert len(hashes) == 1
    assert list(Path("cache").iterdir())


def test_own_props_without_the_built_in_mod():
    brick = setdress.Piece("Brick", box(0.2, 0.1, 0.1), TRIANGLES, handheld=True)
    pieces = setdress.Set("mine", [setdress.Piece("Bench", BENCH, TRIANGLES), brick])
    assets = setdress.Assets([pieces, rule(lead="Brick")], builtin=False)
    assert assets.pieces == (("mine", "Bench"), ("mine", "Brick"), ("generated", "Strand"))
    dresser = setdress.Dresser(study("Bench"), assets)
    assert dresser.piece_indices.tolist() == [1, 1, 1]
    assert dresser.apply({"op": "pick_up", "id": dresser.placements[0].id}).removed
    assert np.array_equal(assets.model(1)[0].triangles, TRIANGLES)
    dresser.write_glb("bricks.glb")
    assert b"Brick" in Path("bricks.glb").read_bytes()


@pytest.mark.parametrize(("front", "side"), [(None, 1), ("-z", -1)])
def test_a_pieces_front_and_tags_reach_the_rules(front, side):
    pieces = setdress.Set("mine", [setdress.Piece("Bench", BENCH, TRIANGLES, front=front, tags="oak")])
    result = setdress.dress(study("Bench", at=[0, 0, -0.25]), [pieces, rule('EDGE = "front", MATCH = "oak",')])
    assert np.sign(result.positions[:, 2]).tolist() == [side] * 3


def test_measuring_a_file_equals_the_command_line(command):
    models = sorted(path for path in MODELS.rglob("*") if path.suffix in (".obj", ".gltf", ".glb"))
    assert models
    for model in models:
        measured, printed = (
            setdress.measure(model, scale=1.1),
            json.loads(command("measure", model, "--scale=1.1", "--json")),
        )
        assert measured.size == pytest.approx(printed["size"])
        for level, theirs in zip(measured.levels, printed["levels"], strict=True):
            assert {field: getattr(level, field) for field in theirs} == pytest.approx(theirs)


def test_measuring_arrays():
    size, [level] = setdress.measure(Z_UP, TRIANGLES, axes="blender")
    assert size == (1.5, 0.5, 0.75)
    assert (level.height, level.headroom, level.enclosed, level.top) == (0.75, None, False, True)
    assert level.area == pytest.approx(0.75, rel=0.05)
    assert np.mean(level.outlines[0], axis=0) == pytest.approx([0.75, -0.25, 0.75], abs=0.01)


def test_a_file_is_upright_in_any_axes(tmp_path):
    lines = [f"v {x} {y} {z}" for x, y, z in BENCH] + [f"f {a} {b} {c}" for a, b, c in TRIANGLES + 1]
    (tmp_path / "bench.obj").write_text("\n".join(lines) + "\n")
    size, [level] = setdress.measure(tmp_path / "bench.obj", axes="unreal")
    assert (*size, level.height) == pytest.approx((150, 50, 75, 75))


def test_glass_hides_nothing():
    case = np.concatenate([BENCH, box(1.5, 0.5, 0.5) + [0, 0.75, 0]])
    walls = np.delete(TRIANGLES, [4, 5], axis=0)[:, ::-1] + 8

    def open_heights(*faces, **glass):
        return [
            level.height
            for level in setdress.measure(case, np.concatenate(faces), **glass).levels
            if not level.enclosed
        ]

    assert 0.75 in open_heights(TRIANGLES, glass=walls)
    assert 0.75 not in open_heights(TRIANGLES, walls)


def test_check_equals_the_command_line(command):
    Path("study.json").write_text(json.dumps(study(yaww=3)))
    printed = json.loads(command("check", "study.json", "--json"))["problems"]
    assert len(printed) == 1
    assert [problem[:-1] for problem in setdress.check("study.json")] == [tuple(it.values()) for it in printed]
    assert setdress.check() == []


def test_check_lists_what_would_be_raised():
    assert [(it.severity, it.line) for it in setdress.check(mods=rule("x = f(),"))] == [("error", 2)]
    assert "Dsk" in setdress.check(study("Dsk"))[0].message
    assert setdress.check("absent.json")[0].file == "absent.json"
