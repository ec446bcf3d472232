"""Commands that open the app."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from lifelog.cli._shared import LibraryOption, library_folder, open_diary

commands = typer.Typer()
_SHORTEST_PASSPHRASE = 8


@commands.command()
def review(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = 8501,
    network: Annotated[
        bool,
        typer.Option("--network", help="Let the home network in. Asks for a passphrase, or reads LIFELOG_PASSPHRASE."),
    ] = False,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own certificate for HTTPS, in PEM form. It is remembered.")
    ] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="That certificate's private key.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
    library: LibraryOption = None,
) -> None:
    """Open the app, to correct, read and search the diary."""
    if bool(certificate) != bool(key):
        raise InputError("Give --certificate and --key together. If one file holds both, name it twice.")
    own = (certificate, key) if certificate and key else None
    passphrase = _passphrase() if network else None
    from lifelog.apps.review._server import serve

    serve(library_folder(library).absolute(), port, passphrase, browser, own)


@commands.command()
def launcher(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to put it. Default: the desktop.")] = None,
    library: LibraryOption = None,
) -> None:
    """Put an icon on the desktop that opens the app."""
    from lifelog.apps.review._launcher import write_launcher

    for path in write_launcher(library_folder(library).absolute(), out):
        print(as_text(path))


@commands.command()
def pin(library: LibraryOption = None) -> None:
    """Set a new PIN for leaving the wearer's view. Asks for it, or reads it from standard input."""
    from lifelog.diary._app_diary import AppDiary

    opened = open_diary(library)
    opened.days()  # A mistyped --library must not get a new library, with a PIN that opens nothing.
    if sys.stdin.isatty():
        digits = typer.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True)
    else:
        digits = sys.stdin.readline()
    AppDiary(opened.folder).set_pin(digits)
    print("The PIN is set.")


def _passphrase() -> str:
    passphrase = os.environ.get("LIFELOG_PASSPHRASE")
    if passphrase is None and os.isatty(0):
        passphrase = typer.prompt("Passphrase", hide_input=True, confirmation_prompt=True, err=True)
    if len(passphrase or "") < _SHORTEST_PASSPHRASE:
        raise InputError(
            f"--network needs a passphrase of at least {_SHORTEST_PASSPHRASE} characters; "
            "type one when asked, or set LIFELOG_PASSPHRASE."
        )
    return passphrase or ""
