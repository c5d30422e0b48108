"""Takes labelled screenshots of real programs, under Xvfb."""

import argparse
from pathlib import Path

from training.programs.screenshots import (
    missing_programs,
    take_screenshots,
    take_variant_screenshots,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.programs", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures and labels.jsonl go")
    parser.add_argument("--games", type=int, default=320, help="each gives two screenshots")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--variants", action="store_true", help="Solo's killer, jigsaw and X")
    options = parser.parse_args()
    if lacking := missing_programs():
        parser.error(f"these programs are not installed: {', '.join(lacking)}")
    take = take_variant_screenshots if options.variants else take_screenshots
    take(options.folder, options.seed, options.games)


if __name__ == "__main__":
    main()
