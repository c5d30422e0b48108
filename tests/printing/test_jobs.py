import os
from contextlib import ExitStack

import pytest

from sudokulens import InputError
from sudokulens.cli.processes import mapper_for


def test_a_process_that_dies_ends_the_run(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with ExitStack() as stack, pytest.raises(InputError, match="process was ended"):
        list(mapper_for(2, stack)(os._exit, [1]))
