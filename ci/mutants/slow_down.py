"""Measures `pmv bench --against`: its false alarms, and its power against a planted slowdown."""

import shutil
import subprocess
import sys
from pathlib import Path

from tree import Tree

RUNS, MOST_ALARMS, LEAST_CAUGHT = 20, 1, 18
BENCH = ["sph/dam-break:timing", "--set", "wall=integral,static-ghost", "--set", "work=5e4"]
CLOCK = "core/clock.h"
LAP = "    clock->seconds[phase] +="
# Every phase spins for another fifth of the time that it took.
SPIN = """    for (double end = clock->last + (clock->last - before) / 5; clock->last < end;)
        pmv_clock_start(clock);
"""


def count_alarms(tree: Tree, other: Tree) -> int:
    rival = str(other.path / "build/pmv")
    statuses = []
    for _ in range(RUNS):
        shutil.rmtree(tree.path / "duel", ignore_errors=True)
        statuses.append(tree.pmv("bench", *BENCH, "--against", rival, "--out", "duel"))
        if '"verdict": "error"' in (tree.path / "duel/results.json").read_text():
            sys.exit(f"a duel could not be run; see {tree.path}/duel")
    return statuses.count(1)


def main() -> None:
    sound = Tree(Path(sys.argv[1]).resolve() / "sound")
    slow = Tree(sound.path.with_name("slow"), sound)
    text = (slow.path / CLOCK).read_text()
    (slow.path / CLOCK).write_text(text.replace(LAP, SPIN + LAP))
    if text.count(LAP) != 1 or not slow.make("-j2"):
        sys.exit(f"{CLOCK} no longer takes the slowdown")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other_core:
        try:
            alarms, caught = count_alarms(sound, sound), count_alarms(slow, sound)
        finally:
            other_core.kill()
    print(f"In {RUNS} runs each: {alarms} false alarms, and the slowdown caught {caught} times")
    sys.exit(alarms > MOST_ALARMS or caught < LEAST_CAUGHT)


if __name__ == "__main__":
    main()
