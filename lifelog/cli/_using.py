"""Commands that run a model: on its own, or with a simulated user."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from lifelog.cli import _model_options as options
from lifelog.cli._results import ItemsOption, JsonOption, check_items_file, print_scores, write_items
from lifelog.cli._shared import DeviceOption, WeightsOption

commands = typer.Typer()

_Features = Annotated[Path | None, typer.Option(metavar="FILE", help="The data set's features, computed elsewhere.")]


@commands.command()
def caption(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", help="Photos, videos, or folders that are each one event.")
    ] = None,
    model: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="A model folder. Repeat it for an ensemble. Default: the starter."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print COCO results.")] = False,
    n_best: options.NBestOption = None,
    attention: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw here where the model looked for each word.")
    ] = None,
    sequence: Annotated[bool, typer.Option("--sequence", help="The files are one day's events, in order.")] = False,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Caption a split of this data set instead.")] = None,
    split: options.SplitOption = "test",
    limit: options.LimitOption = None,
    features: _Features = None,
    beam: options.BeamOption = None,
    length_penalty: options.LengthPenaltyOption = None,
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
    model: options.ModelsOption,
    data: Annotated[Path, typer.Option(metavar="DIR", help="A data set, parallel text, or a library.")],
    split: options.SplitOption = "test",
    limit: options.LimitOption = None,
    source_lang: options.SourceOption = None,
    target_lang: options.TargetOption = None,
    interaction: Annotated[
        Literal["prefix", "segment", "post-edit"], typer.Option(help="What the user tells the model.")
    ] = "prefix",
    level: Annotated[
        Literal["character", "word"], typer.Option(help="What the user corrects at a time.")
    ] = "character",
    online: Annotated[bool, typer.Option("--online", help="A copy of the model learns from each result.")] = False,
    rule: options.RuleOption = None,
    learning_rate: options.RateOption = None,
    updates: options.UpdatesOption = None,
    save: options.SaveOption = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw the effort over time.")] = None,
    items: ItemsOption = None,
    as_json: JsonOption = False,
    features: _Features = None,
    beam: options.BeamOption = None,
    weights: WeightsOption = None,
    device: DeviceOption = None,
) -> None:
    """Measure the effort of a simulated user who corrects each caption or translation."""
    check_items_file(items)
    from lifelog import simulate

    scores = simulate(
        model,
        data,
        split=split,
        limit=limit,
        source_lang=source_lang,
        target_lang=target_lang,
        interaction=interaction,
        level=level,
        online=online,
        rule=rule,
        learning_rate=learning_rate,
        updates=updates,
        save=save,
        beam=beam,
        plot=plot,
        features=features,
        weights=weights or (),
        device=device,
    )
    print_scores(scores.overall, as_json)
    write_items(scores.items, items)
