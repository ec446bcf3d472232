"""Commands that make features, and the starter model."""

from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text, check_source
from feature_extraction._errors import InputError
from feature_extraction._reporting import counted
from lifelog._terminal import Terminal
from lifelog.cli._shared import DeviceOption, WeightsOption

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
    float32: Annotated[bool, typer.Option("--float32", help="Never use bfloat16.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a file of another kind.")] = False,
    device: DeviceOption = None,
) -> None:
    """Extract features from photos and video into an HDF5 file."""
    for source in sources:
        check_source(source)
    from feature_extraction._extract import extract_to_file
    from feature_extraction._extractor import Extractor
    from feature_extraction._video import Sampling
    from feature_extraction._weights import weights_files

    def load() -> Extractor:
        names = [name.strip() for given in backbone or ["siglip"] for name in given.replace(",", "+").split("+")]
        return Extractor(names, weights_files(weights or ()), grid, device, float32, whole)

    count = extract_to_file(sources, out, load, Terminal(), Sampling(frames, fps), batch_size, overwrite)
    print(f"{as_text(out)} holds the features of {counted(count, 'file')}.")


@commands.command()
def build_starter(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    config: Annotated[str, typer.Option(metavar="NAME", help="A config file, or a shipped config's name.")] = "starter",
    device: DeviceOption = None,
) -> None:
    """Train the starter model from the phrasebook, with no photos."""
    if out.is_file():
        raise InputError(f"{out} is a file; give --out a folder.")
    from feature_extraction._extractor import Extractor, choose_device
    from feature_extraction._siglip_text import TextEmbedder
    from lifelog.training import _starter
    from lifelog.training._experiment import read_experiment
    from lifelog.training._phrasebook import read_phrasebook

    experiment, phrasebook, terminal = read_experiment(config), read_phrasebook(), Terminal()
    accelerator = choose_device(device).type
    out.mkdir(parents=True, exist_ok=True)
    views = _starter.embed_views(phrasebook, TextEmbedder().embed, terminal)
    _starter.build_starter(phrasebook, views, Extractor(device="cpu").kind, experiment, out, terminal, accelerator)
    print(f"The model is in {as_text(out)}")
