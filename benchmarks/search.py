"""Translating with t5-small, beside transformers' generate and CTranslate2. All compute in float32.

Keystrokes are those of a simulated user who corrects Lifelog's output. Each peer is given the same prefixes, as tokens,
which spares it the search for the end of a half-typed word.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import ctranslate2
import torch
from transformers import AutoModelForSeq2SeqLM

from feature_extraction._reporting import Reporter
from lifelog.datasets._parallel_text import held_out_text
from lifelog.decoding._completion import Completer, Feedback
from lifelog.evaluation._users import correct_interactively
from lifelog.models._config import Languages
from lifelog.models._hub import HubModel, load_hub_model
from lifelog.models._inputs import EventInput
from lifelog.models._translator import Translator, search_for

T5, LANGUAGES = "google-t5/t5-small", Languages(source="en", target="de")
Pairs = list[tuple[str, str]]


class Peers:
    def __init__(self, model: HubModel, folder: str) -> None:
        self._model, self._tokenizer = model, model.tokenizer
        self._network = AutoModelForSeq2SeqLM.from_pretrained(T5)
        ctranslate2.converters.TransformersConverter(T5).convert(folder, force=True)
        self._converted = ctranslate2.Translator(folder, compute_type="float32", intra_threads=torch.get_num_threads())

    def generate(self, sources: list[str], beam: int, prefix: str = "") -> None:
        asked = self._tokenizer([self._model.task.prefix + own for own in sources], padding=True, return_tensors="pt")
        if prefix:
            typed = self._tokenizer(prefix, add_special_tokens=False)["input_ids"]
            asked["decoder_input_ids"] = torch.tensor([[*self._model.task.first_tokens, *typed]])
        self._tokenizer.batch_decode(self._network.generate(**asked, num_beams=beam, max_new_tokens=100))

    def ctranslate2(self, sources: list[str], beam: int, prefix: str = "") -> None:
        tokens = [[*self._tokenizer.tokenize(self._model.task.prefix + own), "</s>"] for own in sources]
        typed = [self._tokenizer.tokenize(prefix)] if prefix else None
        self._converted.translate_batch(tokens, typed, beam_size=beam, max_decoding_length=100)


class Clock:
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def time(self, name: str, work: Callable[[], object]) -> object:
        start = time.perf_counter()
        result = work()
        self.seconds[name].append(time.perf_counter() - start)
        return result

    def time_peers(self, peers: Peers, *arguments: object) -> None:
        self.time("generate", partial(peers.generate, *arguments))
        self.time("CTranslate2", partial(peers.ctranslate2, *arguments))

    def report(self, title: str, each: int = 1) -> None:
        means = {name: 1000 * sum(own) / len(own) / each for name, own in self.seconds.items()}
        cells = (f"{name} {mean:.0f} ms ({mean / means['Lifelog']:.2f})" for name, mean in means.items())
        print(f"{title:32}", *cells, sep="   ", flush=True)


def sentences(model: HubModel, peers: Peers, pairs: Pairs, beam: int, batch: int) -> None:
    clock, translator = Clock(), Translator([model], replace(model.search, beam=beam))
    for first in range(0, len(pairs), batch):
        sources = [source for source, _ in pairs[first : first + batch]]
        clock.time("Lifelog", partial(translator.translate, sources))
        clock.time_peers(peers, sources, beam)
    clock.report(f"a sentence, beam {beam}, {batch} at once", batch)


def keystrokes(model: HubModel, peers: Peers, pairs: Pairs, beam: int) -> None:
    clock = Clock()

    def answer(source: str, completer: Completer, feedback: Feedback) -> str:
        def complete() -> str:
            return completer.complete_greedily(feedback) if beam == 1 else completer.complete(feedback)[0]

        if not feedback.prefix:
            return complete()
        clock.time_peers(peers, [source], beam, feedback.prefix)
        return clock.time("Lifelog", complete)

    for source, target in pairs:
        search = search_for(model, replace(model.search, beam=beam), source)
        completer = Completer(model.decoder([EventInput.of_text(source)]), search, 0, needs_full_stop=False)
        correct_interactively(target, partial(answer, source, completer), "character", False)
    clock.report(f"a keystroke, beam {beam} ({len(clock.seconds['Lifelog'])})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("multi30k", type=Path)
    parser.add_argument("--limit", type=int, default=32, help="Sentences. A quarter of them are corrected.")
    parser.add_argument("--beam", type=int, nargs="+", default=[1, 4])
    arguments = parser.parse_args()
    items = held_out_text(arguments.multi30k, LANGUAGES, "val", Reporter())[: arguments.limit]
    pairs, model = [(item.source, item.captions[0]) for item in items], load_hub_model(T5, LANGUAGES)
    with tempfile.TemporaryDirectory() as folder:
        peers = Peers(model, folder)
    Clock().time_peers(peers, ["Warming up."], 1)
    Translator([model], model.search).translate(["Warming up."])
    print("In brackets: the time as a multiple of Lifelog's.")
    for beam in arguments.beam:
        sentences(model, peers, pairs, beam, 16)
        sentences(model, peers, pairs[: len(pairs) // 2], beam, 1)
        keystrokes(model, peers, pairs[: len(pairs) // 4], beam)


if __name__ == "__main__":
    main()
