"""A profile's lessons, in an SQLite file of its own. docs/learning.md describes the format."""

from __future__ import annotations

import os
import re
import secrets
import sqlite3
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from sudokulens.puzzle.errors import InputError

_VERSION = 1
_LOCK_TIMEOUT = 30  # in seconds, for another process's write
_NAME = re.compile(r"\w(?:[\w .'-]{0,38}\w)?")
_SCHEMA = (
    """CREATE TABLE lessons (
        number INTEGER PRIMARY KEY, token TEXT NOT NULL, time TEXT NOT NULL,
        source TEXT NOT NULL, board TEXT NOT NULL)""",
    """CREATE TABLE cells (
        lesson INTEGER NOT NULL REFERENCES lessons, cell TEXT NOT NULL, label TEXT NOT NULL,
        role TEXT NOT NULL, seen TEXT NOT NULL, contrast REAL NOT NULL, crop BLOB NOT NULL)""",
    "CREATE INDEX labels ON cells (lesson, cell, label, role, seen)",
    f"PRAGMA user_version = {_VERSION}",
)
# Each board's cells as last taught. Beside max(), SQLite takes the other columns from the row
# that has the maximum.
_CURRENT = """SELECT max(lesson) AS lesson, cells.rowid AS id, label, role, seen
    FROM cells JOIN lessons ON lesson = number GROUP BY board, cell"""


class TaughtCell(NamedTuple):
    """One cell of a lesson: a row of the table `cells`."""

    name: str  # such as r2c4
    label: str  # the glyph that the person stated, or "" for an empty cell
    role: str  # clue, entry or empty
    seen: str  # the glyph that was read, or ""
    contrast: float  # its board's, in grey levels
    crop: bytes  # a PNG


@dataclass(frozen=True)
class Taught:
    """One lesson: when and from what, its cells, and how many of those had been misread."""

    number: int
    time: str
    source: str
    cells: int
    corrections: int


def data_folder() -> Path:
    """Return the folder of the user's data, which need not exist yet."""
    if home := os.environ.get("SUDOKULENS_HOME"):
        return Path(home).absolute()
    from platformdirs import user_data_path  # A browser has no such folder, nor this library.

    return user_data_path("sudokulens", appauthor=False).absolute()


def profile_names() -> list[str]:
    files = data_folder().glob("profiles/profile-*.sqlite")
    return sorted(file.stem.removeprefix("profile-") for file in files)


def sqlite_uri(path: PurePath) -> str:
    """Return the URI of an absolute path.

    Not `as_uri`, which makes a Windows share's server the URI's host. SQLite refuses any host, and
    takes the share as `file:////server/share`.
    """
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


class Store:
    """One profile's file, which the first lesson creates. Every failure is an InputError."""

    def __init__(self, name: str) -> None:
        self.name = unicodedata.normalize("NFC", name).lower()  # As some file systems have it.
        if not _NAME.fullmatch(self.name):
            raise InputError(
                f"{name!r} is no profile's name: use up to 40 letters and digits, with only "
                "spaces, dots, hyphens or apostrophes between them."
            )
        self.path = data_folder() / "profiles" / f"profile-{self.name}.sqlite"
        self.cache = self.path.with_suffix(".head")

    def revision(self) -> str | None:
        """Return a token that changes with the lessons, or None if there are none."""
        rows = self._query("SELECT token FROM lessons ORDER BY number DESC LIMIT 1")
        return str(rows[0][0]) if rows else None

    def lessons(self) -> list[Taught]:
        """Return every lesson, the oldest first."""
        query = """SELECT number, time, source, count(*), sum(label != seen)
            FROM lessons JOIN cells ON lesson = number GROUP BY number ORDER BY number"""
        return [Taught(*row) for row in self._query(query)]

    def counts(self) -> dict[str, int]:
        """Return how many cells have each label. One taught again counts once, by its latest."""
        return dict(self._query(f"SELECT label, count(*) FROM ({_CURRENT}) GROUP BY label"))

    def sample(self, each: int, most: int) -> list[TaughtCell]:
        """Return up to `most` cells to fit on, with up to `each` of one label and role.

        Those that were misread go first, and then the newest. Where `most` is reached, a symbol
        keeps a third as many clues as entries.
        """
        query = f"""SELECT cell, label, role, seen, contrast, crop FROM cells WHERE rowid IN (
            SELECT id FROM (SELECT id, role, row_number() OVER (
                PARTITION BY label, role ORDER BY label = seen, id DESC) AS rank FROM ({_CURRENT}))
            WHERE rank <= {each} ORDER BY rank * iif(role = 'clue', 3, 1) LIMIT {most})"""
        return [TaughtCell(*row) for row in self._query(query)]

    def add(self, source: str, board: str, cells: Sequence[TaughtCell]) -> Taught:
        """Store a lesson, whole or not at all, and return it. `board` is its `board_key`."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        source = source.encode(errors="backslashreplace").decode()
        with self._writing() as database:
            lesson = (secrets.token_hex(8), time, source, board)
            added = database.execute("INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?)", lesson)
            number = added.lastrowid or 0
            rows = [(number, *cell) for cell in cells]
            database.executemany("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        return Taught(number, time, source, len(cells), sum(c.label != c.seen for c in cells))

    def undo(self, lesson: tuple[int, str] | None = None) -> Taught | None:
        """Delete the last lesson, or the one of that (number, time). Return it, or None if none.

        The time counts because a number is used again once its lesson is gone.
        """
        if not self.revision():
            return None
        with self._writing() as database:
            found = [each for each in self.lessons() if lesson in (None, (each.number, each.time))]
            if not found:
                return None
            last = found[-1]
            database.execute("DELETE FROM cells WHERE lesson = ?", [last.number])
            database.execute("DELETE FROM lessons WHERE number = ?", [last.number])
            # The newest lesson's token stands for them all, so a fit to the old ones goes stale.
            renewal = (
                "UPDATE lessons SET token = ? WHERE number = (SELECT max(number) FROM lessons)"
            )
            database.execute(renewal, [secrets.token_hex(8)])
        return last

    def erase(self) -> None:
        """Delete the profile's files, even if damaged, but not those of a newer version."""
        with self._reporting():
            with suppress(sqlite3.Error), closing(self._connect("rw")) as database:
                self._version(database)
            for path in (self.cache, self.path, Path(f"{self.path}-journal")):
                path.unlink(missing_ok=True)

    def damaged(self, cause: object) -> InputError:
        """Return the error to raise for a store that is damaged."""
        return InputError(
            f"The profile {self.name!r} is damaged ({cause}), and is left as it is: {self.path}"
        )

    def _query(self, query: str) -> list[Any]:
        with self._reporting():
            if not self.path.exists():
                return []
            # Not read-only, so that SQLite can take back what a killed process half wrote.
            with closing(self._connect("rw")) as database:
                database.execute("BEGIN")
                return database.execute(query).fetchall() if self._has_tables(database) else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection in a transaction that holds the write lock, and commit at the end."""
        with self._reporting():
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with closing(self._connect("rwc")) as database:
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE")
                for statement in () if self._has_tables(database) else _SCHEMA:
                    database.execute(statement)
                if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise self.damaged("it fails SQLite's check")
                yield database
                database.execute("COMMIT")

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{sqlite_uri(self.path)}?mode={mode}"
        return sqlite3.connect(address, _LOCK_TIMEOUT, isolation_level=None, uri=True)

    def _version(self, database: sqlite3.Connection) -> int:
        """Return the file's format version, or 0 for a new file. Refuse a newer one than ours."""
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > _VERSION:
            raise InputError(
                f"The profile {self.name!r} is from a newer sudokulens, and is left as it is: "
                f"{self.path}"
            )
        return int(version)

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        version = self._version(database)
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.damaged("it holds other tables")
        return bool(version)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn the errors of SQLite and of the file system into InputError."""
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"The profile {self.name!r} can't be used ({cause}): {self.path}"
            ) from error
        except sqlite3.DatabaseError as error:
            raise self.damaged(error) from error
