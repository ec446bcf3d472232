"""A plot of a user's effort as the work goes on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from lifelog.evaluation._metrics import ratio
from lifelog.evaluation._simulation import effort_measures
from lifelog.evaluation._users import Effort


def plot_effort(efforts: Sequence[Effort], title: str, path: Path) -> None:
    totals = effort_measures(efforts)["KSMR"].counts.cumsum(0)
    done, window = np.arange(1, len(efforts) + 1), max(len(efforts) // 10, 1)
    recent = totals - np.pad(totals, ((window, 0), (0, 0)))[: len(totals)]
    figure = Figure((8, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(
        done[window - 1 :],
        ratio(recent)[window - 1 :],
        ".-" if window == 1 else "-",
        alpha=0.5,
        label=f"the last {window}",
    )
    axes.plot(done, ratio(totals), linewidth=2, label="all so far")
    axes.set(title=f"Effort: {title}", xlabel="outputs corrected", ylabel="KSMR (%)", ylim=(0, None))
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.grid(alpha=0.3)
    axes.legend()
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
