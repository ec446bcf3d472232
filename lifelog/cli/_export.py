"""The command that takes the diary out of the library."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from lifelog.cli._shared import LibraryOption, library_folder
from lifelog.diary._clock import parse_day
from lifelog.diary._library import Library

commands = typer.Typer()


class Format(StrEnum):
    json = "json"
    html = "html"


@commands.command()
def export(
    format: Annotated[Format, typer.Option(case_sensitive=False, help="What to write.")],
    day: Annotated[str | None, typer.Option(metavar="D", help="Only this day, as YYYY-MM-DD.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="D", help="The first day of a range.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="D", help="The last day of a range.")] = None,
    include_private: Annotated[bool, typer.Option("--include-private", help="Private events and photos too.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="For html: a folder, or NAME.html for one file with its photos inside."),
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Write the diary in another form. JSON goes to standard output unless --out is given."""
    from feature_extraction._atomic import write_whole
    from lifelog.diary import _export

    if day and (first or last):
        raise InputError("Give --day, or --from and --to, but not both.")
    bounds = [parse_day(text) if text else None for text in (day or first, day or last)]
    with Library(library_folder(library)) as opened:
        if out and out.resolve().is_relative_to(opened.folder.resolve()):
            raise InputError(f"{out} is inside the library; give --out a place outside it.")
        selection = _export.Selection.of(opened, bounds[0], bounds[1], include_private)
        if format is Format.html and not (out and out.suffix.lower() in (".html", ".htm")):
            print(as_text(_export.write_pages(selection, out or Path("lifelog-diary")).absolute()))
            return
        if out and out.is_dir():
            raise InputError(f"{out} is a folder; give --out the name of a file.")
        content = {Format.json: _export.as_json, Format.html: _export.as_one_page}[format](selection)
    if out:
        write_whole(out, content)
        print(as_text(out.absolute()))
    else:
        sys.stdout.buffer.write(content)
