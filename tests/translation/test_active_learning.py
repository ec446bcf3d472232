import json
import math
from collections import defaultdict
from itertools import count, islice, product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from staged_text import PAIRS, SPLITS, parallel_text

from lifelog.adaptation._active import learn_actively
from lifelog.adaptation._sampling import distraction, doubtful_share, lack_of_coverage, vote_entropy
from lifelog.datasets._items import Item
from lifelog.research._interactive import open_interactive
from lifelog.text._ibm2 import Ibm2
from lifelog.text._words import words_of


def enumerated_em(pairs, iterations):
    """Expectations over every whole alignment, with model 1 for the first half."""
    lexicon, places = defaultdict(lambda: 1.0), defaultdict(lambda: 1.0)
    for iteration in range(2 * iterations):
        counts = defaultdict(float), defaultdict(float)
        for source, target in pairs:
            given = ["", *source]
            alignments = [
                [((given[i], target[j]), ((len(source), len(target), j), i)) for j, i in enumerate(alignment)]
                for alignment in product(range(len(given)), repeat=len(target))
            ]
            chances = [math.prod(lexicon[words] * places[place] for words, place in own) for own in alignments]
            for links, chance in zip(alignments, chances, strict=True):
                for words, place in links:
                    counts[0][words] += chance / sum(chances)
                    counts[1][place] += chance / sum(chances)
        for table, own in zip([lexicon, places] if iteration >= iterations else [lexicon], counts, strict=False):
            table.update({key: n / sum(m for other, m in own.items() if other[0] == key[0]) for key, n in own.items()})
    return lexicon


def test_ibm_model_2_equals_brute_force():
    pairs = [("ab", "xy"), ("ac", "xz"), ("cb", "zyw"), ("a", "x")]
    model = Ibm2(pairs, iterations=2)
    for (source, target), chance in enumerated_em(pairs, 2).items():
        assert model.probabilities(source, target)[0, -1] == pytest.approx(chance)
    assert not model.probabilities("a", ["w", "new"])[:, 1].any()


def test_quality_estimation_doubts_the_words_that_nothing_explains():
    model = Ibm2([[words_of(text.lower()[:-1]) for text in pair] for pair in PAIRS])
    assert doubtful_share(model, "casa roja", "Red house") == 0
    assert doubtful_share(model, "casa roja", "red red door cat") == 0.5


def test_attention_scores_and_vote_entropy_by_hand():
    sharp, even, stuck = np.eye(4), np.full((4, 4), 0.25), np.array([[0.75, 0.25], [0.75, 0.25]])
    assert lack_of_coverage(sharp) == 0 and lack_of_coverage(stuck) == pytest.approx(-math.log(0.5) / 2)
    assert distraction(sharp) == pytest.approx(-7 / 3) and distraction(even) == -1
    votes = np.array([[1, 1, 0], [1, 0, 0]], bool)
    assert vote_entropy(votes) == pytest.approx([0, math.log(2), 0])


def test_an_endless_stream_gets_its_share_of_the_sentences_that_the_model_is_worst_at(translator):
    pairs = [*SPLITS["test"][:3], ("Hay un gato en el tejado.", "There is a cat on the roof.")]
    stream = (Item(str(n), (pairs[n % 4][1],), "test", source=pairs[n % 4][0]) for n in count())
    alignments = Ibm2([[words_of(text.lower()) for text in pair] for pair in PAIRS])
    system = open_interactive(translator).fresh_system()
    outputs = learn_actively(stream, system, lambda item: ("", item.captions[0]), "quality", 0.25, 4, alignments)
    assert [output.is_supervised for output in islice(outputs, 8)] == [False, False, False, True] * 2
    assert system.lessons == 2


def test_the_command_compares_every_way_of_sampling_and_draws_them(lifelog, translator):
    test = [(source, target.replace(" a ", " one ")) for source, target in SPLITS["test"][:4]]
    data = parallel_text(Path("data"), train=SPLITS["train"], test=test)
    command = "active-learning", "--model", translator, "--data", data, "--share", 0.5, "--json", "--plot", "plot.png"
    untouched, *rows = json.loads(lifelog(*command).out)
    assert [row["sampling"] for row in rows] == ["random", "quality", "coverage", "distraction", "committee"]
    assert all(row["KSMR"] > untouched["KSMR"] == 0 and row["final_BLEU"] > untouched["final_BLEU"] for row in rows)
    assert Image.open("plot.png").width == 1000
