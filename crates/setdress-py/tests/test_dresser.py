import json
from pathlib import Path

import numpy as np
import pytest
import setdress
from samples import DEMOS, DESK, rooms, study


def follow(shown, diff):
    """What a client does with a diff."""
    gone, batches = set(diff.removed), set(diff.removed_batches)
    kept = {id: it for id, it in shown.items() if id not in gone and id.rpartition("#")[0] not in batches}
    return kept | by_id(diff.added + diff.moved + diff.added_plants)


def by_id(placements):
    return {placed.id: placed for placed in placements}


def test_diffs_lead_to_a_fresh_dressing():
    dresser = setdress.Dresser(DEMOS / "village.json", plants=0.05, axes="blender")
    shown, house = by_id(dresser.placements), setdress.demo("village")["buildings"][0]["id"]
    edits = [
        {"op": "reroll", "id": house},
        {"op": "add", "object": {"id": "oak9", "piece": "Tree/Oak", "at": np.array([-4, 14])}},
        '{"op": "move", "id": "oak9", "yaw": 30}',
        {"op": "remove", "id": house},
        {"op": "undo"},
    ]
    for edit in edits:
        diff = dresser.apply(edit)
        assert diff
        shown = follow(shown, diff)
        assert shown == by_id(dresser.placements)
    assert dresser.hash == setdress.dress(dresser.scene_text(), plants=0.05).hash


def test_an_edit_leaves_older_arrays_alone():
    dresser = setdress.Dresser(study())
    before = dresser.positions
    assert not dresser.apply({"op": "move", "id": DESK, "yaw": 0})
    dresser.apply({"op": "move", "id": DESK, **setdress.pose([2, -0.5, 1], axes="blender")})
    assert np.allclose(dresser.positions - before, [0, 1, 0])


def test_edits_and_saves_equal_the_command_lines(command):
    text = f"// Mine.\n{json.dumps(study())}"
    for name in ("ours", "theirs"):
        Path(f"{name}.json").write_text(text)
    dresser = setdress.Dresser("ours.json", save="ours.save")
    for edit in [{"op": "take", "id": dresser.placements[0].id}, {"op": "move", "id": DESK, "yaw": 90}]:
        printed = json.loads(command("apply", "theirs.json", json.dumps(edit), "--save=theirs.save"))
        diff = dresser.apply(edit)
        assert diff.removed == printed["removed"]
        assert [list(it.position) for it in diff.moved] == [it["position"] for it in printed["moved"]]
    dresser.write_scene("ours.json")
    dresser.write_save("ours.save")
    for kind in ("json", "save"):
        assert Path(f"ours.{kind}").read_text() == Path(f"theirs.{kind}").read_text()
    for save in ("ours.save", dresser.save_text(), json.loads(dresser.save_text())):
        assert setdress.dress("ours.json", save=save).hash == dresser.hash != setdress.dress("ours.json").hash


def test_buying_lowers_the_stock():
    shop = {"Shops/grocer.ulshop": 'return { VENUES = { "grocer" }, ITEMS = { { ITEM = "jam", STOCK = 4 } } }'}
    dresser = setdress.Dresser(DEMOS / "grocer.json", shop)
    building = next(iter(dresser.rooms)).split("/")[0]
    on_sale = {it.id: dresser.for_sale(it.id) for it in dresser.placements}
    [bought] = dresser.apply({"op": "buy", "id": building, "item": "jam"}).removed
    assert dresser.stock(building, "jam") == 3
    assert on_sale[bought].id == "jam" and on_sale[bought].price > 0 and None in on_sale.values()
    assert [(it.id, it.item, it.in_hand) for it in dresser.inventory] == [(bought, "jam", False)]


def test_a_save_is_not_written_over_its_scene():
    Path("scene.json").write_text(json.dumps(rooms(1)))
    dresser = setdress.Dresser("scene.json")
    with pytest.raises(setdress.ExportError, match="is an input"):
        dresser.write_save("scene.json")
    dresser.write_scene("scene.json")
    assert setdress.dress("scene.json").hash == dresser.hash


def test_entering_and_leaving():
    dresser, whole = setdress.Dresser(rooms(2), enter=False), setdress.dress(rooms(2))
    assert dresser.placements == ()
    added = dresser.enter("b1/study").added
    assert by_id(added) == by_id(it for it in whole.placements if it.id.startswith("b1/")) == by_id(dresser.placements)
    assert dresser.rooms == {"b0/study": False, "b1/study": True}
    assert dresser.leave("b1/study").removed == [it.id for it in added]
    assert len(dresser.positions) == 0
    dresser.enter_all()
    assert dresser.hash == whole.hash


def test_a_refused_edit_changes_nothing():
    dresser = setdress.Dresser(study())
    before = dresser.hash
    with pytest.raises(setdress.EditError, match="dsk"):
        dresser.apply({"op": "remove", "id": "home/study/dsk"})
    assert dresser.hash == before
