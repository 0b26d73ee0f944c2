"""Pickles, processes, threads and signals."""

import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import setdress
from samples import DEMOS, DESK, TRIANGLES, box, obj, rooms, rule, study

# Only a hang comes near this.
PATIENCE = 120


def sent(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_seeds_spread_over_processes_after_threads_have_run(method):
    pieces = setdress.Set("mine", [setdress.Piece("Desk/Office", box(1.5, 0.75, 0.8), TRIANGLES)])
    job = partial(setdress.dress, rooms(150), setdress.Assets([pieces, rule()]))
    here, dresser = [job(seed) for seed in range(3)], setdress.Dresser(rooms(150))
    dresser.apply({"op": "reroll", "id": "b0"})
    with multiprocessing.get_context(method).Pool(2) as pool:
        there = pool.map_async(job, range(3)).get(PATIENCE)
        assert pool.apply_async(getattr, (dresser, "hash")).get(PATIENCE) == dresser.hash
        with pytest.raises(setdress.SceneError, match="Dsk"):
            pool.apply_async(setdress.dress, (study("Dsk"),)).get(PATIENCE)
    assert len({result.hash for result in there}) == 3
    for ours, theirs in zip(here, there):
        assert theirs.assets is ours.assets
        assert np.array_equal(theirs.matrices, ours.matrices) and not theirs.positions.flags.writeable
        assert (theirs.hash, theirs.placements) == (ours.hash, ours.placements)


def test_a_pickled_result_keeps_its_numbers_and_notices_changed_mods():
    Path("mod/Sets").mkdir(parents=True)
    Path("mod/Sets/mine.json").write_text(json.dumps({"pieces": [{"name": "Bench", "mesh": "bench.obj"}]}))
    Path("mod/bench.obj").write_text(obj(box(1.5, 0.75, 0.5)))
    Path("result.pickle").write_bytes(pickle.dumps(setdress.dress(study("Bench"), ["mod", rule()])))
    Path("mod/bench.obj").write_text(obj(box(1.5, 0.9, 0.5)))
    result = pickle.loads(Path("result.pickle").read_bytes())
    assert result.positions[:, 1].tolist() == pytest.approx([0.75] * 3)
    with pytest.raises(setdress.ModError, match="changed"):
        result.write_json("bench.json")


def test_a_pickled_dresser_keeps_its_edits_and_what_is_entered():
    scene = setdress.demo("village")
    scene["buildings"] += [{**building, "at": [500, 0, 0]} for building in rooms(2)["buildings"]]
    dresser = setdress.Dresser(scene, seed=3, plants=0.02, enter=False)
    taken = dresser.enter("b1/study").added[0].id
    dresser.apply({"op": "take", "id": taken})
    dresser.apply({"op": "move", "id": "b1/study/desk", "yaw": 20})
    for step in [dresser.enter_outdoors, dresser.enter_all, lambda: dresser.leave("b0/study"), lambda: None]:
        copy = sent(sent(dresser))
        assert (copy.hash, copy.rooms) == (dresser.hash, dresser.rooms)
        step()
    put = {"op": "put", "id": taken, "on": "b1/study"}
    assert copy.apply(put) == sent(dresser.apply(put))


def test_threads_share_assets_and_a_dresser():
    assets, dresser = setdress.Assets(), setdress.Dresser(rooms(70))

    def work(seed):
        dresser.apply({"op": "move", "id": f"b{seed}/study/desk", "yaw": seed})
        return dresser.hash and setdress.dress(rooms(70), assets, seed).hash

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [setdress.dress(rooms(70), seed=seed).hash for seed in range(8)]
    assert dresser.hash == setdress.dress(dresser.scene_text()).hash


@pytest.mark.parametrize("job", ["enter_all", "enter_outdoors"])
def test_the_gil_is_released(job):
    dresser, log, start = setdress.Dresser(DEMOS / "village.json", enter=False), [], threading.Event()
    other = threading.Thread(target=lambda: start.wait() and log.append("other"))
    interval = sys.getswitchinterval()
    # Now this thread keeps the GIL until it lets go by itself.
    sys.setswitchinterval(PATIENCE)
    try:
        other.start()
        start.set()
        getattr(dresser, job)()
        log.append("dressed")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert log == ["other", "dressed"]


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_stops_a_huge_picture_and_leaves_no_file():
    program = f"""
import os, setdress, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
result = setdress.dress({study()})
threading.Timer(1, os.kill, (os.getpid(), {signal.SIGINT:d})).start()
try:
    result.write_png("huge.png", size=(8192, 8192), focus="{DESK}", quality="fine")
except KeyboardInterrupt:
    print(result.render(size=(16, 16)).shape)
"""
    ended = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert (ended.stdout, ended.stderr, os.listdir()) == ("(16, 16, 3)\n", "", [])
