"""The command that takes the diary out of the library."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from lifelog._terminal import Terminal
from lifelog.cli._model_options import SourceOption, TargetOption
from lifelog.cli._shared import LibraryOption, library_folder
from lifelog.diary._store.clock import parse_day
from lifelog.diary._store.library import Library

commands = typer.Typer()


class Format(StrEnum):
    json = "json"
    html = "html"
    markdown = "markdown"
    csv = "csv"
    pdf = "pdf"


# These are written to a folder, with their photos, unless --out names a file of their kind.
_SUFFIXES = {Format.html: (".html", ".htm"), Format.markdown: (".md", ".markdown")}


@commands.command()
def export(
    format: Annotated[Format, typer.Option(case_sensitive=False, help="What to write.")],
    day: Annotated[str | None, typer.Option(metavar="D", help="Only this day, as YYYY-MM-DD.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="D", help="The first day of a range.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="D", help="The last day of a range.")] = None,
    include_private: Annotated[bool, typer.Option("--include-private", help="Private events and photos too.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A file or, for html and markdown, a folder that gets the photos too."),
    ] = None,
    translate: Annotated[
        Path | None, typer.Option(metavar="DIR_OR_HUB_ID", help="Translate the captions and notes with this model.")
    ] = None,
    source_lang: SourceOption = None,
    target_lang: TargetOption = None,
    library: LibraryOption = None,
) -> None:
    """Write the diary in another form. JSON, CSV and Markdown go to standard output unless --out is given."""
    from feature_extraction._atomic import write_whole
    from lifelog.diary._output import export, export_pdf, export_text

    if day and (first or last):
        raise InputError("Give --day, or --from and --to, but not both.")
    if (source_lang or target_lang) and not translate:
        raise InputError("To export in another language, name a translation model with --translate.")
    bounds = [parse_day(text) if text else None for text in (day or first, day or last)]
    with Library(library_folder(library)) as opened:
        if out and out.resolve().is_relative_to(opened.folder.resolve()):
            raise InputError(f"{out} is inside the library; give --out a place outside it.")
        selection = export.Selection.of(opened, bounds[0], bounds[1], include_private)
        if translate:
            from lifelog.diary._output.export_translation import DiaryTranslator
            from lifelog.models._opening import languages_of

            selection = replace(
                selection, translator=DiaryTranslator(translate, languages_of(source_lang, target_lang))
            )
        out = out or {Format.html: Path("lifelog-diary"), Format.pdf: Path("lifelog-diary.pdf")}.get(format)
        if out and format in _SUFFIXES and out.suffix.lower() not in _SUFFIXES[format]:
            write_folder = export.write_pages if format is Format.html else export_text.write_markdown
            print(as_text(write_folder(selection, out).absolute()))
            return
        if out and out.is_dir():
            raise InputError(f"{out} is a folder; give --out the name of a file.")
        content = {
            Format.json: lambda: export.as_json(selection),
            Format.html: lambda: export.as_one_page(selection),
            Format.markdown: lambda: export_text.as_markdown(selection),
            Format.csv: lambda: export_text.as_csv(selection),
            Format.pdf: lambda: export_pdf.as_pdf(selection, Terminal()),
        }[format]()
    if out:
        write_whole(out, content)
        print(as_text(out.absolute()))
    else:
        sys.stdout.buffer.write(content)
