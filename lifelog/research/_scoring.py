"""`lifelog evaluate` and `lifelog compare`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter, some_of
from lifelog._terminal import Terminal
from lifelog.evaluation._java import NoJava
from lifelog.evaluation._metrics import METRICS, Measured, Tokenised, measure, sacre_scores, tokenise
from lifelog.evaluation._significance import paired_test
from lifelog.research._arguments import require_between
from lifelog.research._caption_files import Captions, Pair, joined, paired, read_captions


@dataclass(frozen=True)
class Scores:
    overall: dict[str, Any]
    items: list[dict[str, Any]]  # Each one's `image_id` and scores.


def evaluate(hypotheses: Captions, references: Captions, *more_references: Captions, spice: bool = False) -> Scores:
    """BLEU 1 to 4, METEOR, ROUGE-L, CIDEr and TER, on coco-caption's scales: `overall`, and for all `items`.

    `overall` also has sacreBLEU, sacreChrF and sacreTER, from 0 to 100, and their `signatures`.
    Each argument is a path, COCO's results or annotations, a dict from ids to captions, or a list of captions.
    Without Java there is no METEOR, and `overall` has "comparable": False.
    """
    reporter = Terminal()
    [pairs] = _paired_runs([hypotheses], [references, *more_references], reporter)
    [measured], comparable = _measured([pairs], [*METRICS, *["SPICE"] * spice], reporter)
    each = {name: own.each for name, own in measured.items()}
    items = [{"image_id": pair.id} | {name: each[name][at] for name in each} for at, pair in enumerate(pairs.values())]
    sacre = sacre_scores(
        Tokenised([own.hypothesis for own in pairs.values()], [[*own.references] for own in pairs.values()])
    )
    return Scores({name: own.overall for name, own in measured.items()} | sacre | _mark(comparable), items)


def compare(
    a: Captions,
    b: Captions,
    references: Captions,
    *more_references: Captions,
    more_runs: Sequence[tuple[Captions, Captions]] = (),
    trials: int = 10_000,
    seed: int = 0,
) -> dict[str, Any]:
    """For each metric: `a`, `b`, their `difference` (b less a), its `p_value`, and 95% intervals of the three.

    `more_runs` holds both systems' captions from other seeds. A system then scores the mean of its runs.
    """
    require_between("number of trials", trials, 1, 1_000_000)
    require_between("seed", seed, 0, 2**32)
    reporter = Terminal()
    runs = _paired_runs([a, b, *(run for pair in more_runs for run in pair)], [references, *more_references], reporter)
    measured, comparable = _measured(runs, METRICS, reporter)

    def test(name: str) -> dict[str, Any]:
        own = [run[name] for run in measured]
        return asdict(paired_test(own[::2], own[1::2], trials, seed))

    return {name: test(name) for name in measured[0]} | _mark(comparable)


def _mark(comparable: bool) -> dict[str, Any]:
    return {} if comparable else {"comparable": False}


def _paired_runs(runs: Sequence[Captions], references: Sequence[Captions], reporter: Reporter) -> list[dict[str, Pair]]:
    sets = [read_captions(run, "hypotheses") for run in runs]
    wanted = joined([read_captions(own, "references") for own in references])
    pairs = [paired(own, wanted, Reporter() if at else reporter) for at, own in enumerate(sets)]
    for own, theirs in zip(sets, pairs, strict=True):
        if different := sorted(pairs[0].keys() ^ theirs.keys()):
            raise InputError(f"Only one of {sets[0].name} and {own.name} has {some_of(different, 10)}; both must.")
    if len(pairs[0]) == 1:
        reporter.warn("CIDEr is 0 for a single item, even a perfect one: it weighs words by their rarity among items.")
    return pairs


def _measured(
    runs: Sequence[dict[str, Pair]], names: Sequence[str], reporter: Reporter
) -> tuple[list[dict[str, Measured]], bool]:
    """And whether the scores compare with published ones."""
    hypotheses = [pair.hypothesis for run in runs for pair in run.values()]
    references = [pair.references for run in runs for pair in run.values()]
    try:
        texts, comparable = tokenise(hypotheses, references, with_java=True), True
    except NoJava as error:
        reporter.warn(
            f"{error}, so METEOR is missing, and the other scores are not comparable with published ones: "
            "they use a simpler tokeniser. Install Java 8 or later for all of them."
        )
        texts, comparable = tokenise(hypotheses, references, with_java=False), False
        names = [name for name in names if name not in ("METEOR", "SPICE")]
    count = len(runs[0])
    # METEOR is slow to start, so it scores all the runs at once. CIDEr's weights must come from one run's items.
    meteor = measure(texts, ["METEOR"])["METEOR"] if "METEOR" in names else None
    measured = []
    for first in range(0, len(hypotheses), count):
        own = slice(first, first + count)
        rest = measure(Tokenised(texts.hypotheses[own], texts.references[own]), set(names) - {"METEOR"})
        measured.append({name: meteor.of(own) if meteor and name == "METEOR" else rest[name] for name in names})
    return measured, comparable
