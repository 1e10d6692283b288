"""A built copy of the source, in which one bug at a time is planted and judged."""

import os
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
# Mutants that are hardly C would be caught too easily.
REFUSED = ("implicit", "incompatible-pointer-types", "int-conversion", "return-type")
WARNINGS = [f"-Werror={warning}" for warning in REFUSED]
FLAGS = ["CFLAGS=-O3", f"WARNINGS={' '.join(WARNINGS)}"]
# A sound trial takes under two seconds.
OPTIONS = ["--fail-fast", "--timeout", "20"]


@dataclass
class Bug:
    name: str
    file: str
    text: str
    tests: str | None = None

    def studies(self) -> list[str]:
        """One solver's studies do not run the other."""
        return [f"{solver}/*" for solver in ("sph", "mpm") if f"core/{solver}/" in self.file]


class Tree:
    def __init__(self, path: Path, sound: "Tree | None" = None) -> None:
        """Without a sound tree to copy, it builds one."""
        self.path, self.sound = path, sound or self
        self.lock = threading.Lock()
        shutil.rmtree(path, ignore_errors=True)
        if sound:
            shutil.copytree(sound.path, path)
            return
        shutil.copytree(SOURCE, path, ignore=shutil.ignore_patterns("build", ".git", "pmv-*"))
        if not self.make(f"-j{os.cpu_count()}"):
            raise SystemExit("the source does not build")

    def make(self, *goals: str) -> bool:
        """The headers' checksum is held, or every object that names it would be rebuilt."""
        command = ["make", *FLAGS, "CHECKSUM=0", *goals]
        return subprocess.run(command, cwd=self.path, capture_output=True).returncode == 0

    def pmv(self, *words: str) -> int:
        without_gnuplot = {"PATH": os.devnull}
        return subprocess.run(
            ["build/pmv", *words], cwd=self.path, env=without_gnuplot, capture_output=True
        ).returncode

    def results(self, studies: list[str]) -> Path:
        """Of the sound tree."""
        out = self.path / ("results-" + "".join(studies)[:3])
        with self.lock:
            if not out.exists() and self.pmv("run", *studies, *OPTIONS, "--out", str(out)) != 0:
                raise SystemExit("the source fails without any bug")
        return out

    def judge(self, bug: Bug) -> str:
        if not self.make("all", *(["build/tests", "build/faulty-suite"] if bug.tests else [])):
            return "invalid"
        if (self.path / "build/pmv").read_bytes() == (self.sound.path / "build/pmv").read_bytes():
            return "invalid"
        if bug.tests:
            passed = self.make("test", f"TEST_OPTIONS=--filter '{bug.tests}'")
            return "survived" if passed else "caught"
        sound = str(self.sound.results(bug.studies()))
        shutil.rmtree(self.path / "planted", ignore_errors=True)
        if self.pmv("run", *bug.studies(), *OPTIONS, "--jobs", "1", "--out", "planted") != 0:
            return "caught"
        changed = self.pmv("compare", sound, "planted") or self.pmv("compare", "planted", sound)
        return "survived" if changed else "silent"

    def restore(self, file: str) -> None:
        """Copying objects back, with their times, is quicker than compiling them again."""
        built = (self.sound.path / "build").rglob("*")
        for source in [self.sound.path / file, *filter(Path.is_file, built)]:
            copy = self.path / source.relative_to(self.sound.path)
            if not copy.exists() or copy.stat().st_mtime_ns != source.stat().st_mtime_ns:
                shutil.copy2(source, copy)

    def fate(self, bug: Bug) -> str:
        (self.path / bug.file).write_text(bug.text)
        fate = self.judge(bug)
        self.restore(bug.file)
        return fate
