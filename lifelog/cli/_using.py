"""Commands that run a model: on its own, or with a simulated user."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from lifelog.cli._results import ItemsOption, JsonOption, check_items_file, print_scores, write_items
from lifelog.cli._shared import DeviceOption, WeightsOption

commands = typer.Typer()

_MODEL_HELP = "A model folder. Repeat it for an ensemble."
_Split = Annotated[str, typer.Option(metavar="NAME", help="train, val or test.")]
_Limit = Annotated[int | None, typer.Option(metavar="N", help="Only the split's first N items.")]
_Beam = Annotated[int | None, typer.Option(metavar="N", help="Default: the model's own.")]
_Features = Annotated[Path | None, typer.Option(metavar="FILE", help="The data set's features, computed elsewhere.")]


@commands.command()
def caption(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Photos, videos, or folders that are each one event.")
    ] = None,
    model: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help=f"{_MODEL_HELP} Default: the starter.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print COCO results.")] = False,
    n_best: Annotated[int | None, typer.Option(metavar="N", help="Also the best N, with their scores.")] = None,
    attention: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw here where the model looked for each word.")
    ] = None,
    sequence: Annotated[bool, typer.Option("--sequence", help="The files are one day's events, in order.")] = False,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Caption a split of this data set instead.")] = None,
    split: _Split = "test",
    limit: _Limit = None,
    features: _Features = None,
    beam: _Beam = None,
    length_penalty: Annotated[float | None, typer.Option(metavar="X", help="Default: the model's own.")] = None,
    weights: WeightsOption = None,
    device: DeviceOption = None,
) -> None:
    """Caption photos, videos or events."""
    from lifelog import caption

    results = caption(
        files or (),
        model,
        data=data,
        split=split,
        limit=limit,
        features=features,
        sequence=sequence,
        n_best=n_best,
        beam=beam,
        length_penalty=length_penalty,
        attention=attention,
        weights=weights or (),
        device=device,
    )
    if as_json:
        print(json.dumps(results, indent=2))
        return
    for result in results:
        for choice in result.get("n_best") or [result]:
            score = [f"{choice['score']:.3f}"] if n_best else []
            print(result["image_id"], *score, " ".join(choice["caption"].splitlines()), sep="\t")


@commands.command()
def simulate(
    model: Annotated[list[Path], typer.Option(metavar="DIR", help=_MODEL_HELP)],
    data: Annotated[Path, typer.Option(metavar="DIR", help="A data set, or a library.")],
    split: _Split = "test",
    limit: _Limit = None,
    interaction: Annotated[
        Literal["prefix", "segment", "post-edit"], typer.Option(help="What the user tells the model.")
    ] = "prefix",
    level: Annotated[
        Literal["character", "word"], typer.Option(help="What the user corrects at a time.")
    ] = "character",
    online: Annotated[bool, typer.Option("--online", help="A copy of the model learns from each result.")] = False,
    learning_rate: Annotated[float | None, typer.Option(metavar="X", help="For --online.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw the effort over time.")] = None,
    items: ItemsOption = None,
    as_json: JsonOption = False,
    features: _Features = None,
    beam: _Beam = None,
    weights: WeightsOption = None,
    device: DeviceOption = None,
) -> None:
    """Measure the effort of a simulated user who corrects each caption."""
    check_items_file(items)
    from lifelog import simulate

    scores = simulate(
        model,
        data,
        split=split,
        limit=limit,
        interaction=interaction,
        level=level,
        online=online,
        learning_rate=learning_rate,
        beam=beam,
        plot=plot,
        features=features,
        weights=weights or (),
        device=device,
    )
    print_scores(scores.overall, as_json)
    write_items(scores.items, items)
