"""Commands that make features, and the starter model."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text, check_source
from feature_extraction._errors import InputError
from feature_extraction._reporting import counted
from lifelog._terminal import Terminal
from lifelog.cli._shared import DeviceOption, SchedulerOption, WeightsOption, WorkersOption

commands = typer.Typer()


@commands.command()
def extract(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Folders, photos or videos.")],
    out: Annotated[Path, typer.Option(metavar="FILE.h5", help="Features already in it are not extracted again.")],
    backbone: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="siglip (the default), googlenet, nasnet or timm:NAME. Repeat to concatenate."
        ),
    ] = None,
    weights: WeightsOption = None,
    grid: Annotated[int | None, typer.Option(min=1, metavar="N", help="N by N regions, not one pooled vector.")] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="With --grid, add the pooled vector as a last region.")
    ] = False,
    frames: Annotated[int, typer.Option(min=1, metavar="N", help="The most evenly spaced frames of a video.")] = 26,
    fps: Annotated[float | None, typer.Option(metavar="RATE", help="Frames a second, instead of --frames.")] = None,
    batch_size: Annotated[int, typer.Option(min=1, max=4096, metavar="N", help="Images in the model at once.")] = 16,
    float32: Annotated[bool, typer.Option("--float32", help="Never use half precision.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a file of another kind.")] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    device: DeviceOption = None,
) -> None:
    """Extract features from photos and video into an HDF5 file."""
    for source in sources:
        check_source(source)
    from feature_extraction._cluster import connect
    from feature_extraction._extract import extract_to_file
    from feature_extraction._hub import weights_files
    from feature_extraction._recipe import Recipe, load_extractor
    from feature_extraction._shards import InThisProcess, OnCluster, ShardWriter
    from feature_extraction._video import Sampling

    names = tuple(name.strip() for given in backbone or ["siglip"] for name in given.replace(",", "+").split("+"))
    files = tuple(file and file.absolute() for file in weights_files(weights or ()))
    recipe, sampling = Recipe(names, files, grid, device, float32, whole), Sampling(frames, fps)
    with ExitStack() as stack:

        def load() -> ShardWriter:
            if workers or scheduler:
                return OnCluster(stack.enter_context(connect(workers, scheduler)), recipe, sampling, batch_size)
            return InThisProcess(load_extractor(recipe), sampling, batch_size)

        count = extract_to_file(sources, out, load, Terminal(), sampling, overwrite)
    print(f"{as_text(out)} holds the features of {counted(count, 'file')}.")


@commands.command()
def build_starter(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    config: Annotated[
        str | None, typer.Option(metavar="NAME", help="A config file or name. Default: starter, or starter-language.")
    ] = None,
    language: Annotated[str, typer.Option(metavar="CODE", help="The language that it writes.")] = "en",
    device: DeviceOption = None,
) -> None:
    """Train the starter model from the phrasebook, with no photos."""
    if out.is_file():
        raise InputError(f"{out} is a file; give --out a folder.")
    from feature_extraction._devices import choose_device
    from feature_extraction._extractor import Extractor
    from feature_extraction._siglip_text import TextEmbedder
    from lifelog.language._language import english, find_language
    from lifelog.models._manifest import read_manifest, starter_folder
    from lifelog.models._scene_index import SceneIndex
    from lifelog.models._things import ThingIndex, read_things
    from lifelog.training import _starter
    from lifelog.training._experiment import read_experiment
    from lifelog.training._phrasebook import read_phrasebook

    written, phrasebook, terminal = find_language(language), read_phrasebook(), Terminal()
    experiment = read_experiment(config or ("starter" if written is english() else "starter-language"))
    accelerator = choose_device(device).type
    out.mkdir(parents=True, exist_ok=True)
    if written is english():
        embed, kind = TextEmbedder().embed, Extractor(device="cpu").kind
        ThingIndex(_starter.embed_sights(read_things().texts, embed, terminal)).save(out)
        views = _starter.embed_sights([view.text for view in phrasebook.views], embed, terminal)
    else:
        views, kind = SceneIndex.load(starter_folder()).views, read_manifest(starter_folder()).features
    _starter.build_starter(phrasebook, views, kind, experiment, out, terminal, accelerator, written)
    print(f"The model is in {as_text(out)}")
