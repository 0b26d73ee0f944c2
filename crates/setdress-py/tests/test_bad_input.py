import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import setdress
from samples import DESK, TRIANGLES, box, rule, study

BOX = box(1, 1, 1)


@pytest.mark.parametrize("make", [setdress.measure, lambda *mesh: setdress.Piece("Box", *mesh)])
@pytest.mark.parametrize(
    ("vertices", "triangles", "error", "words"),
    [
        (BOX.ravel(), TRIANGLES, ValueError, r"vertices must have the shape \(n, 3\), not \(24,\)"),
        (BOX[:, :2], TRIANGLES, ValueError, "vertices must have the shape"),
        (BOX[None], TRIANGLES, ValueError, "vertices must have the shape"),
        (1.5, TRIANGLES, ValueError, "vertices must have the shape"),
        (BOX, TRIANGLES.reshape(-1, 4), ValueError, "triangles must have the shape"),
        (BOX, TRIANGLES * 1.0, TypeError, "triangles must hold integers, not float64"),
        (BOX * 1j, TRIANGLES, TypeError, "vertices must hold real numbers"),
        (BOX.astype(str), TRIANGLES, TypeError, "vertices must hold real numbers"),
        (None, TRIANGLES, TypeError, "vertices must hold real numbers"),
        (BOX, TRIANGLES + 1, ValueError, "index 8, but there are 8 vertices"),
        (BOX, TRIANGLES - 1, ValueError, "index -1"),
        (BOX, TRIANGLES.astype(np.int64) + 2**32, ValueError, "index 4294967296"),
        ([], TRIANGLES, ValueError, "there are 0 vertices"),
        (BOX, [], ValueError, "no triangles"),
        (BOX * np.nan, TRIANGLES, ValueError, "finite"),
        (BOX * 1e300, TRIANGLES, ValueError, "finite"),
    ],
)
def test_wrong_arrays(make, vertices, triangles, error, words):
    with pytest.raises(error, match=words):
        make(vertices, triangles)


def test_odd_but_sound_arrays_have_no_levels():
    assert setdress.measure(BOX * 0, TRIANGLES).levels == []
    assert setdress.measure(BOX * 1e6, TRIANGLES, scale=1e6).size[0] == pytest.approx(1e12)


def piece(**keywords):
    return setdress.Piece("Box", BOX, TRIANGLES, **keywords)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: setdress.dress(None), TypeError, "a scene is a path, a dict or JSON text, not NoneType"),
        (lambda: setdress.dress({"seed": {1}}), TypeError, "set cannot be written as JSON"),
        (lambda: setdress.dress({}, seed=1.5), TypeError, "integer"),
        (lambda: setdress.dress({}, plants=float("nan")), ValueError, "from 0 to 1"),
        (lambda: setdress.dress({}, axes="maya"), ValueError, "blender"),
        (lambda: setdress.dress({}, [3]), TypeError, "a mod is"),
        (lambda: setdress.dress({}, {"Sets/a.json": 3}), TypeError, "Sets/a.json"),
        (lambda: setdress.dress('{"a": "\ud800"}'), UnicodeError, "surrogate"),
        (lambda: setdress.dress(study("\ud800")), setdress.SceneError, "<scene>"),
        (lambda: setdress.dress(study(yaw=float("nan"))), setdress.SceneError, "NaN"),
        (lambda: setdress.dress("a\0b"), setdress.MissingFileError, "no such file"),
        (lambda: setdress.dress("absent\udcff.json"), FileNotFoundError, "absent"),
        (lambda: setdress.dress("."), setdress.SceneError, "not a regular file"),
        (lambda: setdress.dress({}, "absent"), FileNotFoundError, "absent"),
        (lambda: setdress.dress({}, {"Sets/a.json": b"\xff{"}), setdress.ModError, "not UTF-8"),
        (lambda: setdress.dress({}, save={"format": 1}), setdress.SaveError, "not a save"),
        (lambda: setdress.dress({}).explain("nobody"), setdress.SceneError, "nobody"),
        (lambda: setdress.dress({}).explain("\ud800"), UnicodeError, "surrogate"),
        (lambda: setdress.dress(study()).write_json("absent/a.json"), setdress.ExportError, "cannot write"),
        (lambda: setdress.dress(study()).render(size=(1, 1)), ValueError, "1x1"),
        (lambda: setdress.dress(study()).render(size=640), TypeError, "size"),
        (lambda: setdress.dress(study()).render(quality="best"), ValueError, "best"),
        (lambda: setdress.dress(study()).render(zom=2), TypeError, "zom"),
        (lambda: setdress.dress(study()).render(focus="nobody"), setdress.ExportError, "nobody"),
        (lambda: setdress.Dresser({}).apply(["undo"]), TypeError, "an edit is"),
        (lambda: setdress.Dresser({}).apply("{"), setdress.EditError, "<edit>"),
        (lambda: setdress.Dresser({}).enter("home/attic"), setdress.SceneError, "home"),
        (lambda: setdress.measure("absent.glb"), FileNotFoundError, "absent.glb"),
        (lambda: setdress.measure(__file__), setdress.ModelError, "not a .gltf"),
        (lambda: setdress.measure(BOX), TypeError, "triangles"),
        (lambda: setdress.measure(BOX, TRIANGLES, scale=0), ValueError, "scale"),
        (lambda: setdress.pose([1, 2], axes="unity"), ValueError, "shape"),
        (lambda: setdress.Assets().model(10**6), IndexError, "no piece"),
        (lambda: setdress.Assets().model(-1), IndexError, "no piece"),
        (lambda: setdress.Assets(setdress.Set("a", [piece(front="+y")])), ValueError, "up or down"),
        (lambda: setdress.Set("a", [piece(), piece()]), ValueError, "two pieces"),
        (lambda: setdress.Set("a", [BOX]), TypeError, "holds pieces"),
        (lambda: piece(front="north"), ValueError, "north"),
        (lambda: piece(tags=[1]), TypeError, "tag"),
        (lambda: setdress.demo("castle"), ValueError, "village"),
    ],
)
def test_wrong_calls(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (raised.type, str(raised.value))


def test_an_error_has_its_place_and_hint_after_a_pickle():
    Path("study.json").write_text(json.dumps(study("Desk/Ofice"), indent=1))
    with pytest.raises(setdress.SceneError) as raised:
        setdress.dress("study.json")
    error = pickle.loads(pickle.dumps(raised.value))
    line = Path("study.json").read_text().splitlines()[error.line - 1]
    assert (error.file, error.hint) == ("study.json", "did you mean `Desk/Office`? If not, load the mod that has it")
    assert "Desk/Ofice" in line and line.strip() in str(error)


def test_a_file_that_is_not_text():
    Path("study.json").write_bytes(b'{\n"seed": "\xff"}')
    with pytest.raises(setdress.SceneError, match="not UTF-8") as raised:
        setdress.dress("study.json")
    assert (raised.value.line, raised.value.column) == (2, 10)


def test_a_failed_load_lists_every_error_with_its_line():
    with pytest.raises(setdress.ModError, match=r"x = f\(\)") as raised:
        setdress.Assets([rule("x = f(),"), {"Sets/a.json": "["}])
    files = [problem.file for problem in raised.value.problems]
    assert files == ["<mod 1>/Rooms/Dressing/bench.uldressing", "<mod 2>/Sets/a.json"]


def test_warnings_blame_the_caller_once():
    with pytest.warns(setdress.SetdressWarning) as caught:
        dresser = setdress.Dresser(study(yaww=3), rule("CHANSE = 1,"))
    # A further warning would be an error here.
    dresser.apply({"op": "reroll", "id": DESK})
    dresser.enter_all()
    dresser.write_glb("study.glb")
    assert [(it.message.hint, it.filename) for it in caught] == [
        ("did you mean `CHANCE`?", __file__),
        ("did you mean `yaw`?", __file__),
    ]
    assert dresser.warnings == caught[1].message.problems


def test_an_export_spares_the_scene():
    Path("study.json").write_text(json.dumps(study()))
    with pytest.raises(setdress.ExportError, match="input"):
        setdress.dress("study.json").write_json("./study.json")
    assert json.loads(Path("study.json").read_text()) == study()
