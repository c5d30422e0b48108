"""Takes labelled screenshots of real programs, under Xvfb."""

import argparse
from pathlib import Path

from training.programs.screenshots import missing_programs, take_screenshots


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.programs", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures and labels.jsonl go")
    parser.add_argument("--games", type=int, default=320, help="each gives two screenshots")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if lacking := missing_programs():
        parser.error(f"these programs are not installed: {', '.join(lacking)}")
    take_screenshots(options.folder, options.seed, options.games)


if __name__ == "__main__":
    main()
