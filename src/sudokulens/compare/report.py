"""The results as one web page, which needs no other file and no script."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

import cv2

from sudokulens.compare.plot import PlotPoint, plot
from sudokulens.compare.scores import Miss, Score
from sudokulens.compare.solvers import Timing
from sudokulens.compare.tables import Table, reader_table, solver_table

_MAX_NAMES = 20
_STYLE = """
body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:72rem;margin:0 auto;
padding:0 .75rem 2rem;overflow-wrap:anywhere}
h1{font-size:1.5rem}h2{font-size:1.15rem;border-top:1px solid #ccc;padding-top:1rem}
.wide{overflow-x:auto;max-width:100%}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;white-space:nowrap}
th,td{padding:.15rem .6rem;text-align:right;border-bottom:1px solid #e4e4e4}
th:first-child,caption{text-align:left}
.matrix{font-size:.85rem}.matrix td{padding:.15rem .4rem;min-width:1.3rem}
.right{background:#e3f1e6}.wrong{background:#fbd9d4;font-weight:600}
.row{display:flex;flex-wrap:wrap;gap:1rem 2rem;align-items:start}
.misses{flex:1 1 18rem;display:flex;flex-wrap:wrap;gap:.5rem}
figure{margin:0;width:5.5rem;font-size:.7rem;line-height:1.25}
img,figure b{display:block}
svg{flex:1 1 26rem;max-width:36rem;font-size:12px;fill:currentColor}
svg path{fill:none;stroke:#ddd}svg .leader{stroke:currentColor;opacity:.3}
.title{font-size:14px;font-weight:600}
"""


def reader_report(source: str, scores: Sequence[Score]) -> str:
    """Return the HTML: the table, two plots, and each method's confusions and missed cells."""
    plots = [
        plot(title, [PlotPoint(s.name, s.milliseconds, s.share(part, whole)) for s in scores])
        for title, part, whole in (
            ("Grids exact", "exact", "grids"),
            ("Cells right, without correction", "cells_right_uncorrected", "cells"),
        )
    ]
    details = (part for score in scores for part in _details(score))
    return _page(source, reader_table(scores), plots, details)


def solver_report(source: str, timings: Sequence[Timing]) -> str:
    """Return the HTML: the table, and a plot of the share solved against the median time."""
    points = [
        PlotPoint(timing.solver.name, median, timing.share)
        for timing in timings
        if (median := timing.milliseconds(0.5))
    ]
    plots = [plot("Solved in time, against the median time", points)]
    return _page(source, solver_table(timings), plots, ())


def _page(source: str, table: Table, plots: list[str], details: Iterable[str]) -> str:
    title = f"Methods compared on {escape(source)}"
    headings = "".join(f"<th>{escape(heading)}</th>" for heading in table.headings)
    rows = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{figure}</td>' for figure in figures)}</tr>"
        for name, *figures in table.rows
    )
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width,initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style></head>\n<body><h1>{title}</h1>",
        f'<div class="wide"><table><tr>{headings}</tr>{rows}</table></div>',
        f'<p>{escape(table.note)}</p><div class="row">{"".join(plots)}</div>',
        *details,
        "</body></html>\n",
    ])  # fmt: skip


def _details(score: Score) -> Iterator[str]:
    yield f"<h2>{escape(score.name)}</h2>"
    if names := score.not_found:
        more = f", and {len(names) - _MAX_NAMES:,} more" if names[_MAX_NAMES:] else ""
        yield f"<p>A grid was not found in {escape(', '.join(names[:_MAX_NAMES]))}{more}.</p>"
    if not score.confusions:
        return
    missed = sum(count for (truth, seen), count in score.confusions.items() if truth != seen)
    shown = f" Shown: {len(score.misses)}." if len(score.misses) < missed else ""
    yield f"<p>Cells misread in the grids found, before correction: {missed:,}.{shown}</p>"
    yield f'<div class="row"><div class="wide">{_matrix(score)}</div>'
    yield f'<div class="misses">{"".join(map(_figure, score.misses))}</div></div>'


def _matrix(score: Score) -> str:
    symbols = sorted({symbol for pair in score.confusions for symbol in pair})

    def cell(truth: str, seen: str) -> str:
        count, kind = score.confusions[truth, seen], "right" if truth == seen else "wrong"
        return f'<td class="{kind}">{count}</td>' if count else "<td></td>"

    headings = "".join(f"<th>{_named(symbol)}</th>" for symbol in symbols)
    rows = "".join(
        f"<tr><th>{_named(truth)}</th>{''.join(cell(truth, seen) for seen in symbols)}</tr>"
        for truth in symbols
    )
    caption = "<caption>Rows are the labels, and columns what was read</caption>"
    return f'<table class="matrix">{caption}<tr><td></td>{headings}</tr>{rows}</table>'


def _figure(miss: Miss) -> str:
    png = b64encode(cv2.imencode(".png", miss.crop)[1].tobytes()).decode()
    return (
        f'<figure><img src="data:image/png;base64,{png}" alt="The cell"><figcaption>'
        f"<b>{_named(miss.truth)} as {_named(miss.seen)}</b>"
        f"{escape(miss.picture)} {miss.cell}</figcaption></figure>"
    )


def _named(symbol: str) -> str:
    return "empty" if symbol == "." else escape(symbol)
