"""A progress bar on standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    first_label: str, *, has_end: bool, is_wanted: bool = True, beside_results: bool = False
) -> Iterator[Callable[[float, str], None]]:
    """Yield a function that moves the bar, given the share done and a label.

    The bar needs a terminal, on which no results scroll by unless `beside_results`.
    """
    if not (is_wanted and sys.stderr.isatty()) or (sys.stdout.isatty() and not beside_results):
        yield lambda _share, _label: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        bar = progress.add_task(first_label, total=1 if has_end else None)
        yield lambda share, label: progress.update(bar, completed=share, description=label)
