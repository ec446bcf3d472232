"""Commands that correct captions."""

from typing import Annotated

import typer

from feature_extraction._errors import InputError
from lifelog._terminal import Terminal
from lifelog.cli._shared import EventArgument, LibraryOption, library_folder
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_event

commands = typer.Typer()


@commands.command()
def complete(
    event_id: EventArgument,
    prefix: Annotated[str, typer.Argument(metavar="PREFIX", help="Kept exactly. It may end in half a word.")],
    keep: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Words that must follow it. Repeat for more, in order.")
    ] = None,
    whole_word: Annotated[bool, typer.Option("--whole-word", help="The last word of PREFIX is finished.")] = False,
    alternatives: Annotated[bool, typer.Option("--alternatives", help="A few others too, one on each line.")] = False,
    library: LibraryOption = None,
) -> None:
    """Print the best caption that starts with PREFIX."""
    with Library(library_folder(library)) as opened:
        event = read_event(opened, event_id)
        from lifelog.decoding._completion import Feedback
        from lifelog.diary._runs.reviewing import Reviewer

        captions = Reviewer(opened).complete(opened, event.id, Feedback(prefix, tuple(keep or ()), whole_word))
    print(*captions[: None if alternatives else 1], sep="\n")


@commands.command()
def correct(
    event_id: EventArgument,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The caption, kept exactly.")],
    library: LibraryOption = None,
) -> None:
    """Confirm a caption, and learn from it."""
    with Library(library_folder(library)) as opened:
        event = read_event(opened, event_id)
        from lifelog.diary._edits.editing import confirm
        from lifelog.diary._runs.reviewing import Reviewer

        confirm(opened, event.id, text)
        Reviewer(opened).follow_edits(opened, event.day, Terminal())
    print(f"Confirmed event {event.id}.")


@commands.command()
def history(
    event_id: EventArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest change first.")] = False,
    library: LibraryOption = None,
) -> None:
    """List the changes made to an event, latest first."""
    with Library(library_folder(library)) as opened:
        event = read_event(opened, event_id)
        from lifelog.diary._edits import history
        from lifelog.diary._runs.reviewing import Reviewer

        if undo:
            history.undo(opened, event.id)
            Reviewer(opened).follow_edits(opened, event.day, Terminal())
        for edit in history.read_edits(opened, event):
            print(edit.describe())


@commands.command()
def names(
    person: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Add a person. Repeat for more.")] = None,
    place: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Add a place. Repeat for more.")] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take a name off the list.")] = None,
    library: LibraryOption = None,
) -> None:
    """List people and places, so that they are offered from their first letter."""
    if set(person or ()) & set(place or ()):
        raise InputError("A name cannot be both a person and a place; give it once.")
    from lifelog.diary._edits.editing import add_names, list_names, remove_name

    with Library(library_folder(library), create=bool(person or place)) as opened, opened.transaction():
        for name in remove or ():
            remove_name(opened, name)
        for kind, added in {"person": person, "place": place}.items():
            if added:
                add_names(opened, kind, added)
            for name in list_names(opened, kind):
                print(f"{kind}: {name}")
