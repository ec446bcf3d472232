"""The command that serves a model to other programs."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._errors import InputError
from lifelog.cli import _model_options as options
from lifelog.cli._shared import DeviceOption, WeightsOption

commands = typer.Typer()
_SHORTEST_TOKEN = 16


@commands.command()
def serve(
    model: options.ModelsOption,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Off loopback, set LIFELOG_TOKEN.")] = "127.0.0.1",
    source_lang: options.SourceOption = None,
    target_lang: options.TargetOption = None,
    captioner: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="For photos and video, if --model translates. Default: the starter."),
    ] = None,
    rule: options.RuleOption = None,
    learning_rate: options.RateOption = None,
    updates: options.UpdatesOption = None,
    save: options.SaveOption = None,
    beam: options.BeamOption = None,
    weights: WeightsOption = None,
    device: DeviceOption = None,
) -> None:
    """Serve the HTTP API for interactive clients. Its description is at /docs."""
    from lifelog.apps._guarding import is_loopback, listen

    token = os.environ.get("LIFELOG_TOKEN") or None
    if (token or not is_loopback(host)) and not (token and len(token) >= _SHORTEST_TOKEN and token.isascii()):
        raise InputError(f"To serve on {host}, set LIFELOG_TOKEN to at least {_SHORTEST_TOKEN} ASCII characters.")
    listen(host, port).close()  # Before the model's slow loading.
    import uvicorn

    from lifelog.apps.server._api import build_api
    from lifelog.models._opening import languages_of
    from lifelog.research._interactive import Learning, open_interactive

    learning = Learning(rule, learning_rate, updates, save)
    learning.check(True, model)
    loaded = open_interactive(model, languages_of(source_lang, target_lang), learning, beam, weights or (), device)
    load_captioner = cache(lambda: open_interactive(captioner or "starter", weights=weights or (), device=device))
    if captioner and (load_captioner().languages or not loaded.languages):
        raise InputError("--captioner takes a captioning model, beside a --model that translates.")
    api = build_api(loaded, load_captioner, token, save)
    with listen(host, port) as listening:
        print(
            f"The API is at http://{f'[{host}]' if ':' in host else host}:{listening.getsockname()[1]}/docs", flush=True
        )
        uvicorn.Server(uvicorn.Config(api, log_level="warning", limit_concurrency=256)).run([listening])
