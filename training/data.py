"""Where the outside data is."""

from __future__ import annotations

import os
from pathlib import Path


def data_folder() -> Path:
    folder = os.environ.get("SUDOKULENS_DATA")
    if not folder or not Path(folder).is_dir():
        raise SystemExit("Set SUDOKULENS_DATA to the data folder that docs/training.md describes.")
    return Path(folder)
