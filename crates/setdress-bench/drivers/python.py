"""Times one job through the Python binding: `python.py JOB FOLDER` prints its least time in seconds."""

import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import setdress

LEAST_RUNS = 3
LEAST_SECONDS = 0.3


def transforms(dressed: setdress.Dressed) -> object:
    return dressed.positions, dressed.rotations, dressed.scales


def prepare(job: str, folder: Path) -> Callable[[], object]:
    """Does the set-up, and gives what is timed."""

    def text(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8")

    mods = list(folder.glob("mod"))
    if job == "mods":
        return lambda: setdress.Assets(mods)
    if job == "measure":
        return lambda: setdress.measure(folder / "model.glb")

    assets, scene = setdress.Assets(mods), text("scene.json")
    if job == "dress":
        return lambda: transforms(setdress.dress(scene, assets))
    if job == "check":
        return lambda: setdress.check(scene, assets)
    if job == "saves":
        save = text("save.json")

        def resume() -> object:
            dresser = setdress.Dresser(scene, assets, save=save)
            return transforms(dresser), dresser.save_text()

        return resume

    dresser = setdress.Dresser(scene, assets)
    if job == "edit":
        edit = text("edit.json")
        return lambda: (dresser.apply(edit), dresser.apply('{"op": "undo"}'))
    if job == "explain":
        subject = text("id.txt").strip()
        return lambda: dresser.explain(subject)
    write = getattr(dresser, f"write_{job}")
    return lambda: write(folder / f"python.{job}")


def least_time(work: Callable[[], object]) -> float:
    work()
    times: list[float] = []
    end = time.perf_counter() + LEAST_SECONDS
    while len(times) < LEAST_RUNS or time.perf_counter() < end:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    warnings.simplefilter("ignore", setdress.SetdressWarning)
    job, folder = sys.argv[1:]
    print("-" if job in ("nodes", "editor") else f"{least_time(prepare(job, Path(folder))):.9f}")
