"""Runs the command, in this process or in its own."""

import json
import os
import subprocess
import sys

from typer.testing import CliRunner

from sudokulens.cli.app import app


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def process(*arguments, **environment):
    command = [sys.executable, "-m", "sudokulens", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)
