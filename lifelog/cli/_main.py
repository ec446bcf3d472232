"""The `lifelog` command. Each command imports its work when it runs, so that --help answers at once."""

import os
import sqlite3
import sys
from typing import NoReturn

import typer

from feature_extraction._errors import InputError, Unavailable
from lifelog.cli import (
    _app,
    _correcting,
    _diary,
    _export,
    _imports,
    _models,
    _scoring,
    _serving,
    _training,
    _translating,
    _upkeep,
    _using,
)

app = typer.Typer(
    help="Turns wearable-camera photos into an illustrated diary, on your own computer.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    _diary,
    _app,
    _correcting,
    _export,
    _upkeep,
    _imports,
    _models,
    _training,
    _using,
    _translating,
    _serving,
    _scoring,
):
    app.add_typer(group.commands)


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    try:
        app(prog_name="lifelog")
    except InputError as error:
        _fail(str(error), 2)
    except Unavailable as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    except sqlite3.DatabaseError as error:
        _fail(f"The library's database could not be used: {error}.", 1)


def _fail(message: str, code: int) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(code)
