"""Times scene_synthesizer for the benchmark, and prints seconds, one figure a line.

synthesizer.py measure MODEL SCALE [MODEL SCALE]...   to load each model and find its supports
synthesizer.py place                                  for each of five boxes on a 1.6 x 0.8 m top
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial

import scene_synthesizer as synth


def best(rounds: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(path: str, scale: float) -> None:
    scene = synth.Scene()
    scene.add_object(synth.MeshAsset(path, scale=scale, up=(0, 1, 0), front=(0, 0, -1)), "host")
    scene.label_support("levels")


def place_seconds() -> float:
    sizes = random.Random(7)
    scene = synth.Scene(seed=1)
    scene.add_object(synth.BoxAsset(extents=[1.6, 0.8, 0.05]), "table")
    scene.label_support("top")
    extents = [[sizes.uniform(0.08, 0.3), sizes.uniform(0.08, 0.3), 0.1] for _ in range(5)]
    boxes = [synth.BoxAsset(extents=size, origin=("center", "center", "bottom")) for size in extents]
    turns = synth.utils.orientation_generator_uniform_around_z()
    start = time.perf_counter()
    for number, box in enumerate(boxes):
        scene.place_object(f"box{number}", box, "top", obj_orientation_iterator=turns, max_iter=30)
    return (time.perf_counter() - start) / len(boxes)


def main(job: str, *models: str) -> None:
    if job == "place":
        print(min(place_seconds() for _ in range(20)))
    for path, scale in zip(models[::2], models[1::2], strict=True):
        print(best(3, partial(measure, path, float(scale))))


if __name__ == "__main__":
    main(*sys.argv[1:])
