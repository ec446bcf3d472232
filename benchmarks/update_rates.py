"""Finds the learning rate for each update rule, on a validation split of parallel text.

A model reads each sentence, and then learns it. The figure is how many of the reference's tokens it gave less than
even odds beforehand. That follows KSMR closely, and needs no search.
"""

import argparse
import math
from pathlib import Path

import torch

from feature_extraction._reporting import Reporter
from lifelog.adaptation._online import OnlineSystem
from lifelog.adaptation._rules import Rule
from lifelog.datasets._parallel_text import held_out_text
from lifelog.models._inputs import EventInput
from lifelog.models._opening import languages_of, open_translators


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("settings", nargs="+", metavar="RULE=RATE,RATE...")
    parser.add_argument("--languages", nargs=2, default=(None, None))
    parser.add_argument("--limit", type=int, default=300)
    arguments = parser.parse_args()
    models = open_translators([arguments.model], languages_of(*arguments.languages), "cpu")
    assert models[0].languages
    items = held_out_text(arguments.data, models[0].languages, "val", Reporter())[: arguments.limit]
    pairs = [(EventInput.of_text(item.source), item.captions[0]) for item in items]
    split = (setting.split("=") for setting in arguments.settings)
    for rule in [None, *(Rule(name, float(rate)) for name, rates in split for rate in rates.split(","))]:
        system, losses = OnlineSystem(models, models[0].search, rule or Rule("sgd", 0)), []
        for source, target in pairs:
            with torch.no_grad():
                losses.append(system.models[0].token_losses(source, target))
            if rule:
                system.learn(source, target)
        every = torch.cat(losses)
        name = f"{rule.name} {rule.learning_rate:g}" if rule else "no learning"
        print(f"{name:28}missed {(every > math.log(2)).float().mean():.2%}  loss {every.mean():.4f}", flush=True)


if __name__ == "__main__":
    main()
