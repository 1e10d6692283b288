"""Plants bugs in a copy of the source, and sees whether the quick tier catches them."""

import argparse
import functools
import os
import random
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from tree import SOURCE, WARNINGS, Bug, Tree

LEAST_CAUGHT = 0.95


def known_bugs(root: Path) -> Iterator[Bug]:
    faults = tomllib.loads((SOURCE / "ci/mutants/faults.toml").read_text())
    for name, fault in faults.items():
        text = (root / fault["file"]).read_text()
        if text.count(fault["old"]) != 1:
            sys.exit(f"{fault['file']} no longer has one place for: {name}")
        yield Bug(name, fault["file"], text.replace(fault["old"], fault["new"]), fault.get("tests"))


@functools.cache
def mutants_of(file: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(sys.executable).with_name("mutate")
        command = [str(tool), str(file), "c", "--noCheck", "--mutantDir", "."]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        return [path.read_text() for path in sorted(Path(folder).glob("*.mutant.*"))]


def compiles(text: str, root: Path) -> bool:
    command = ["cc", "-fsyntax-only", "-fopenmp", *WARNINGS, "-I.", "-Ibuild", "-xc", "-"]
    done = subprocess.run(command, cwd=root, input=text.encode(), capture_output=True)
    return done.returncode == 0


def random_bugs(root: Path, glob: str, seed: str) -> Iterator[Bug]:
    """A file is drawn by its size, and then one of universalmutator's mutants of it."""
    draw = random.Random(seed)
    files = sorted((root / "core").rglob(glob))
    while True:
        (file,) = draw.choices(files, [file.stat().st_size for file in files])
        text = draw.choice(mutants_of(file) or [file.read_text()])
        pairs = enumerate(zip(file.read_text().splitlines(), text.splitlines(), strict=False), 1)
        name = str(file.relative_to(root))
        change = next((f"{n}: {new.strip()}" for n, (old, new) in pairs if old != new), None)
        if change and compiles(text, root):
            yield Bug(f"{name}:{change}", name, text)


def plant(trees: list[Tree], draws: list[Iterator[Bug]]) -> Counter[str]:
    """Of each draw, the first bug that changes the program is judged, by a tree that is free."""
    free: SimpleQueue[Tree] = SimpleQueue()
    for tree in trees:
        free.put(tree)

    def judge(bugs: Iterator[Bug]) -> str:
        tree = free.get()
        try:
            fates = ((tree.fate(bug), bug.name) for bug in bugs)
            fate, name = next((pair for pair in fates if pair[0] != "invalid"), ("invalid", ""))
        finally:
            free.put(tree)
        print(f"{fate:9}{name}\n", end="", flush=True)
        return fate

    with ThreadPoolExecutor(len(trees)) as pool:
        return Counter(pool.map(judge, draws))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the copies")
    parser.add_argument("--known", default="", help="only the known bugs that this pattern finds")
    parser.add_argument("--random", type=int, default=150, help="how many that change the program")
    parser.add_argument("--files", default="*.[ch]", help="of core/, to draw from")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sound = Tree(options.folder.resolve() / "sound")
    known = [bug for bug in known_bugs(sound.path) if re.search(options.known, bug.name)]
    if not known and options.random == 0:
        sys.exit("no bug is selected")
    trees = [Tree(sound.path.with_name(str(n)), sound) for n in range(os.cpu_count() or 1)]
    caught = plant(trees, [iter([bug]) for bug in known])["caught"]
    seeds = (f"{options.seed} {n}" for n in range(options.random))
    fates = plant(trees, [random_bugs(sound.path, options.files, seed) for seed in seeds])
    print(f"Known bugs caught: {caught} of {len(known)}. Random ones: {dict(fates)}")
    share = fates["caught"] >= LEAST_CAUGHT * (fates["caught"] + fates["survived"])
    sys.exit(caught < len(known) or not share)


if __name__ == "__main__":
    main()
