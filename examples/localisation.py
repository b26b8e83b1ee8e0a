"""How fast the robot finds itself, for several sensor errors: python localisation.py [IMAGE] [RUNS]"""

import re
import sys
from pathlib import Path

from matplotlib.figure import Figure
from tqdm import tqdm

from derivhmm import HMM, load

ERRORS = ("0.05", "0.1", "0.2", "0.4")
READINGS = 40


def expected_distances(robot: HMM, seed: int) -> list[float]:
    """After each reading of one walk, the belief's mean Manhattan distance from the true cell."""
    place = {cell: tuple(map(int, re.findall(r"\d+", cell))) for cell in robot.states}
    walk = robot.sample(READINGS, seed)
    beliefs = robot.filter(walk.evidence, "all").values()
    return [
        sum(
            chance.p / chance.q * sum(abs(a - b) for a, b in zip(place[cell], place[truth]))
            for cell, chance in belief.items()
        )
        for belief, truth in zip(beliefs, walk.states)
    ]


def main(image: str = "localisation.png", runs: str = "200") -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for error in ERRORS:
        robot = load(Path(__file__).with_name("robot.yaml"), let={"eps": error}).model
        assert isinstance(robot, HMM)
        walks = [expected_distances(robot, seed) for seed in tqdm(range(int(runs)), desc=f"ε = {error}")]
        means = [sum(distances) / len(walks) for distances in zip(*walks)]
        axes.plot(range(1, READINGS + 1), means, label=f"ε = {error}")
        print(f"ε = {error}: {means[9]:.1f} cells after 10 readings, and {means[19]:.1f} after 20")
    axes.set(xlabel="Readings", ylabel="Expected distance from the true cell", xlim=(0, READINGS), ylim=(0, None))
    axes.grid(alpha=0.25)
    axes.legend()
    figure.savefig(image, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
