"""The phrase-based translator beside Thot: each trains on a folder's training split, and translates its test split.

Thot is trained and tuned by its maintainers' recipe, with the settings that they ship: pip install '.[peers]'.
It splits words at spaces, so give tokenised text. Times are the processor's, over all threads.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import sacrebleu
from machine.corpora import DictionaryTextCorpus, MemoryText, TextRow
from machine.translation.thot import ThotSmtModel, ThotSmtModelTrainer

import lifelog
from feature_extraction._reporting import Reporter
from lifelog.datasets._parallel_text import held_out_text
from lifelog.decoding._completion import Feedback
from lifelog.models._inputs import EventInput
from lifelog.phrase_based._folder import load_phrase_model
from lifelog.phrase_based._system import PhraseSystem

Pairs = list[tuple[str, str]]
LEARNT = 200


@contextmanager
def timed(figures: dict[str, float], name: str, scale: float = 1) -> Iterator[None]:
    start = time.process_time()
    yield
    figures[name] = scale * (time.process_time() - start)


def measure(
    figures: dict[str, float], translate: Callable[[str], str], learn: Callable[[str, str], None], test: Pairs
) -> None:
    learn("warm", "warm")  # Loading and compiling are not counted.
    translate("warm")
    with timed(figures, "ms to translate", 1000 / len(test)):
        outputs = [translate(source) for source, _ in test]
    figures["sacreBLEU"] = sacrebleu.corpus_bleu(outputs, [[target for _, target in test]], force=True).score
    with timed(figures, "ms to learn", 1000 / LEARNT):
        for pair in test[:LEARNT]:
            learn(*pair)


def train_thot(pairs: Pairs, folder: Path) -> ThotSmtModel:
    shutil.copytree(str(files("machine") / "jobs" / "thot" / "thot-new-model"), folder)
    sources, targets = (
        DictionaryTextCorpus(MemoryText("text", [TextRow("text", at, [pair[side]]) for at, pair in enumerate(pairs)]))
        for side in (0, 1)
    )
    with ThotSmtModelTrainer("hmm", sources.align_rows(targets), folder / "smt.cfg") as trainer:
        trainer.train()
        trainer.save()
    return ThotSmtModel("hmm", folder / "smt.cfg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config")
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    ours: dict[str, float] = {}
    theirs: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        with timed(ours, "s to train"):
            lifelog.train(arguments.config, arguments.data, Path(folder, "ours"), quiet=True)
        system = PhraseSystem(load_phrase_model(Path(folder, "ours")))
        training, test = (
            [
                (own.source, own.captions[0])
                for own in held_out_text(arguments.data, system.model.languages, split, Reporter())
            ]
            for split in ("train", "test")
        )
        measure(
            ours,
            lambda source: system.open(EventInput.of_text(source))(Feedback()),
            lambda source, target: system.learn(EventInput.of_text(source), target),
            test,
        )
        with timed(theirs, "s to train"):
            thot = train_thot(training, Path(folder, "thot"))
        with thot:
            measure(theirs, lambda source: thot.translate(source).translation, thot.train_segment, test)
    print(f"{'':18}{'Lifelog':>9}{'Thot':>9}{'ratio':>9}")
    for name in ours:
        print(f"{name:18}{ours[name]:9.2f}{theirs[name]:9.2f}{ours[name] / theirs[name]:9.2f}")


if __name__ == "__main__":
    main()
