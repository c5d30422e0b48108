"""Renders, trains, exports and calibrates. See docs/training.md."""

from __future__ import annotations

import argparse
import logging
import multiprocessing
from dataclasses import replace
from pathlib import Path

from training.board_stages import BoardTrainingRun
from training.calibrate import calibrate
from training.data import data_folder
from training.fitting import FULL_RATE
from training.programs.screenshots import missing_programs
from training.rule_stages import RULE_STEPS, RuleTrainingRun
from training.stages import STEPS, TrainingRun, prepare_process
from training.synthetic.fonts import missing_fonts


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="of the data and the steps")
    parser.add_argument("--board-scale", type=float, help="for the board, rules and sum networks")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    parser.add_argument("--start-from", type=Path, help="a folder of models to train further")
    parser.add_argument("--rate", type=float, default=FULL_RATE, help="of learning, at its peak")
    options = parser.parse_args()
    for name in STEPS | RULE_STEPS:
        if options.start_from and not (options.start_from / f"{name}.onnx").exists():
            parser.error(f"{options.start_from} holds no {name}.onnx")
    data_folder()
    if missing := missing_fonts():
        parser.error(f"no font matches {missing[0]}: run scripts/install-fonts")
    if missing := missing_programs():
        parser.error(f"{missing[0]} is not installed: run scripts/train, which installs it")
    prepare_process()
    log = logging.getLogger("training")
    run = TrainingRun(options.folder, options.seed, options.scale, options.start_from, options.rate)
    run.models.mkdir(parents=True, exist_ok=True)
    with multiprocessing.get_context("spawn").Pool(options.jobs, prepare_process) as pool:
        log.info("rendering into %s", run.folder)
        pool.starmap(run.render, run.shards(), chunksize=1)
        pool.map(run.train, STEPS, chunksize=1)
        calibrate(run.models, run.seed, boards=run.scaled(1200))
        run = replace(run, scale=options.board_scale or run.scale)
        rule_run = RuleTrainingRun(run)
        rule_run.take_screenshots()
        pool.starmap(rule_run.render, rule_run.shards(), chunksize=1)
        pool.map(rule_run.train, RULE_STEPS, chunksize=1)
        board_run = BoardTrainingRun(run)
        board_run.take_screenshots()
        pool.starmap(board_run.render, board_run.shards(), chunksize=1)
    board_run.train()
    log.info("the models are in %s", run.models)


if __name__ == "__main__":
    main()
