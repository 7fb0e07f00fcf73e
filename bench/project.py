"""The project commands, in units of `cp -r` of the build's output."""

import functools
import itertools
import os
import shutil
from pathlib import Path

from PIL import Image
from timing import Command, Word, peak_mb, print_table, race, ratio, run

ROUNDS = 9


class Game:
    """A project that may be changed at will."""

    def __init__(self, n64asset: Path, root: Path, version: str) -> None:
        self.n64asset, self.root, self.version = n64asset, root, version
        self.extracted, self.built = root / "extracted" / version, root / "build" / version
        self.serial = itertools.count()

    def words(self, command: str) -> list[Word]:
        return [self.n64asset, "-C", self.root, command, self.version]

    def set_aside(self, folder: Path) -> None:
        """Deleting would slow the next run: ext4 searches past inodes that were freed in the last seconds."""
        if folder.exists():
            folder.rename(self.root.parent / f"old-{self.root.name}-{next(self.serial)}")
        os.sync()

    def paint(self) -> None:
        """Save an override with one texel changed."""
        pictures = sorted(self.extracted.rglob("*.rgba16.png"))
        original = pictures[len(pictures) // 2]
        override = self.root / original.relative_to(self.extracted)
        override.parent.mkdir(parents=True, exist_ok=True)
        picture = Image.open(original).convert("RGBA")
        picture.putpixel((1, 1), (8 * (next(self.serial) % 32), 64, 128, 255))
        picture.save(override)


def time_commands(game: Game, flips: Path | None) -> None:
    run(*game.words("extract"))
    run(*game.words("build"))
    copy, recipes = game.root / "copy", game.root / "assets/recipes.yml"
    run(game.n64asset, "lut", game.root / "neutral.png")
    (game.root / "assets/recipes").mkdir(exist_ok=True)
    Image.open(game.root / "neutral.png").convert("RGB").point(lambda v: v * 3 // 4).save(
        game.root / "assets/recipes/darker.png")

    def cold(graded: bool) -> None:
        recipes.write_text("version: 1\nrules: [{match: '*', grade: darker.png}]\n" if graded else "")
        game.set_aside(game.built)

    times = race({
        "`cp -r` of the build's output": Command(["cp", "-r", game.built / "assets", copy],
                                                 lambda: game.set_aside(copy)),
        "`extract`": Command(game.words("extract"), lambda: game.set_aside(game.extracted)),
        "`extract`, nothing to do": Command(game.words("extract")),
        "`build`, cold, all graded": Command(game.words("build"), lambda: cold(True)),
        "`build`, cold": Command(game.words("build"), lambda: cold(False)),
        "`build`, nothing to do": Command(game.words("build")),
        "`build`, one PNG changed": Command(game.words("build"), game.paint),
        "`rom`, first": Command(game.words("rom")),
        "`rom`, one PNG changed": Command(game.words("rom"), game.paint),
        "`status`": Command(game.words("status")),
        "`gallery`": Command(game.words("gallery")),
    }, ROUNDS)
    unit = next(iter(times.values())).seconds
    print_table(f"{game.version}: {len(list(game.extracted.rglob('*.png')))} PNGs", ["Command", "Time", "× `cp -r`"],
                [[name, timing, f"{timing.seconds / unit:.2f}"] for name, timing in times.items()])

    if flips:
        patch, baserom = game.root / "flips.bps", game.root / "baseroms" / game.version / "baserom.z64"
        theirs = run(flips, "--create", "--bps", baserom, game.built / f"{game.version}.z64", patch)
        print(f"\nFlips makes the patch alone in {ratio(times['`rom`, one PNG changed'], theirs)}:",
              f"{patch.stat().st_size} bytes against our {(game.built / f'{game.version}.bps').stat().st_size}.")


def time_growth(game: Game) -> None:
    """A tree of one copy of the extracted pictures, and one of ten."""
    commands = {}
    for copies in (1, 10):
        tree = Game(game.n64asset, game.root.parent / f"times-{copies}", game.version)
        for index in range(copies):
            shutil.copytree(game.extracted / "assets", tree.extracted / "assets" / str(index))
        commands[f"{copies} ×, cold"] = Command(tree.words("build"), functools.partial(tree.set_aside, tree.built))
        commands[f"{copies} ×, nothing to do"] = Command(tree.words("build"))
    print_table("Growth of `build` with the tree", ["Tree", "Time", "Peak memory"],
                [[name, timing, f"{peak_mb(commands[name])} MB"] for name, timing in race(commands, 3).items()])
