"""`lifelog simulate`."""

from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from feature_extraction._errors import InputError
from lifelog._terminal import Terminal
from lifelog.adaptation._online import OnlineSettings, OnlineSystem
from lifelog.evaluation._effort_plot import plot_effort
from lifelog.evaluation._metrics import Tokenised, measure
from lifelog.evaluation._simulation import Interaction, Session, effort_measures, run_session
from lifelog.evaluation._users import Level
from lifelog.research._arguments import PathLike, Paths, as_path, require_between
from lifelog.research._models import Models
from lifelog.research._scoring import Scores


def simulate(
    model: Paths,
    data: PathLike,
    *,
    split: str = "test",
    limit: int | None = None,
    interaction: Interaction = "prefix",
    level: Level = "character",
    online: bool = False,
    learning_rate: float | None = None,
    beam: int | None = None,
    plot: PathLike | None = None,
    features: PathLike | None = None,
    weights: Paths = (),
    device: str | None = None,
    quiet: bool = False,
) -> Scores:
    """A simulated user corrects each caption of a split into its first reference, in order.

    With `online`, a copy of the model learns from each result. KSMR, WSR and MAR are percentages.
    """
    for name, given, choices in ("interaction", interaction, get_args(Interaction)), ("level", level, get_args(Level)):
        if given not in choices:
            raise InputError(f"There is no {name} {given!r}; choose one of {', '.join(choices)}.")
    require_between("learning rate", learning_rate, 0, 10)
    if learning_rate is not None and not online:
        raise InputError("A learning rate is for online learning; add --online.")
    if plot and as_path(plot).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"The plot {plot} must be a .png, .svg or .pdf file.")
    reporter, models = Terminal(quiet), Models.load(model, weights, device)
    settings = OnlineSettings() if learning_rate is None else OnlineSettings(learning_rate)
    system = OnlineSystem(models.members, replace(models.search(beam), results=1), settings)
    sessions: dict[str, Session] = {}
    with (
        models.open_split(data, split, limit, features, reporter) as corpus,
        reporter.progress("Correcting", len(corpus.items)) as advance,
    ):
        for item in corpus.items:
            before = corpus.previous.get(item.id)
            event = corpus.event(item, sessions[before.id].first_output if before else "")
            sessions[item.id] = run_session(system, event, item.captions[0], interaction, level, online)
            advance()
    scores = _scores(sessions, [item.captions[0] for item in corpus.items])
    if plot:
        title = f"{interaction} by {level}{', learning online' * online}"
        plot_effort([session.effort for session in sessions.values()], title, as_path(plot))
    return scores


def _scores(sessions: dict[str, Session], wanted: list[str]) -> Scores:
    measured = effort_measures(session.effort for session in sessions.values())
    outputs = [session.first_output for session in sessions.values()]
    measured |= measure(Tokenised(outputs, [[text] for text in wanted]), ["TER"])
    overall: dict[str, Any] = {name: own.overall for name, own in measured.items()}
    waits = {
        "response": [ms for session in sessions.values() for ms in session.response_ms],
        "learning": [session.learning_ms for session in sessions.values() if session.learning_ms is not None],
    }
    for name, times in waits.items():
        if times:
            overall |= {f"{name}_ms_mean": float(np.mean(times)), f"{name}_ms_p95": float(np.percentile(times, 95))}
    each = {name: own.each for name, own in measured.items()}
    items: list[dict[str, Any]] = [
        {"image_id": name} | {metric: each[metric][at] for metric in each} | asdict(session.effort)
        for at, (name, session) in enumerate(sessions.items())
    ]
    totals = {name: sum(item[name] for item in items) for name in ("characters", "keystrokes", "mouse_actions")}
    return Scores(overall | {"items": len(items)} | totals, items)
