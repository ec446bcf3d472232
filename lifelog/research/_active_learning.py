"""`lifelog active-learning`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter
from lifelog.adaptation._active import learn_actively
from lifelog.adaptation._sampling import NEED_ALIGNMENTS, Sampling
from lifelog.datasets._items import Item
from lifelog.datasets._parallel_text import held_out_text
from lifelog.evaluation._metrics import Tokenised, measure
from lifelog.evaluation._simulation import run_session
from lifelog.models._inputs import EventInput
from lifelog.research._arguments import require_between
from lifelog.research._interactive import Interactive, NeuralInteractive
from lifelog.text._ibm2 import Ibm2
from lifelog.text._words import words_of

_MOST_ALIGNED = 100_000  # Pairs. More would take minutes, and change few choices.


def active_learning(
    loaded: Interactive,
    data: Path,
    split: str,
    limit: int | None,
    samplings: Sequence[Sampling],
    shares: Sequence[float],
    block_size: int,
    seed: int,
    reporter: Reporter,
) -> list[dict[str, Any]]:
    """A row for each way of sampling and each share, after one for the model as it is."""
    for share in shares:
        require_between("share", share, 0, 1)
    if not isinstance(loaded, NeuralInteractive) or not loaded.languages:
        raise InputError("Active learning needs a neural translation model.")
    stream = held_out_text(data, loaded.languages, split, reporter)[:limit]
    alignments = None
    if set(samplings) & set(NEED_ALIGNMENTS):
        alignments = _aligned(held_out_text(data, loaded.languages, "train", reporter))

    def run(sampling: Sampling, share: float) -> dict[str, Any]:
        system, efforts, outputs = loaded.fresh_system(), [], []

        def supervise(item: Item) -> tuple[str, str]:
            wanted = item.captions[0]
            session = run_session(system, EventInput.of_text(item.source), wanted, "prefix", "character", False)
            efforts.append(session.effort.keystrokes + session.effort.mouse_actions)
            return session.first_output, wanted

        with reporter.progress(f"{sampling}, {share:.0%}", len(stream)) as advance:
            for output in learn_actively(stream, system, supervise, sampling, share, block_size, alignments, seed):
                outputs.append(output)
                advance()
        return {
            "sampling": sampling if share else "none",
            "share": share,
            "KSMR": 100 * sum(efforts) / sum(len(item.captions[0]) for item in stream),
            "first_BLEU": _bleu([output.first for output in outputs], stream),
            "final_BLEU": _bleu([output.final for output in outputs], stream),
        }

    return [run("random", 0.0), *(run(name, share) for name in samplings for share in sorted({*shares} - {0}))]


def _aligned(items: Sequence[Item]) -> Ibm2:
    return Ibm2([(words_of(own.source.lower()), words_of(own.captions[0].lower())) for own in items[:_MOST_ALIGNED]])


def _bleu(texts: list[str], items: Sequence[Item]) -> float:
    return measure(Tokenised(texts, [[*item.captions] for item in items]), ["sacreBLEU"])["sacreBLEU"].overall
