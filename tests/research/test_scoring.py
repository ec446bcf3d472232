import csv
import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from pycocoevalcap.tokenizer import ptbtokenizer
from scipy import stats

import lifelog as api
from lifelog.cli._results import write_items
from lifelog.evaluation._metrics import Measured, Tokenised, measure, ratio
from lifelog.evaluation._significance import paired_test

REFERENCES = {
    "a.jpg": ["A dog runs on the grass.", "The brown dog is running."],
    "b.jpg": ["Two men ride bikes, fast.", "Men are cycling."],
    "c.jpg": ["A child eats an apple.", "A kid is eating fruit."],
}
HYPOTHESES = {"a.jpg": "A dog runs on the sand.", "b.jpg": "Two men ride bikes, fast.", "c.jpg": "A child eats."}
AWKWARD = [
    ("IT IS a Zoë's café (İstanbul) ||| 3 1/2", ["it is Zoë's CAFÉ ||| in İstanbul", "a ||| b"]),
    ("a dog\rruns\u2028on\x0cthe\x0bgrass\x85now\nand\u2029then", ["a dog runs\r\non the grass"]),
    ("", ["Nothing was said."]),
    ("...", ["?!", "A 🐕 barks at 猫."]),
    ('He said "don\'t" -- <b>and</b> left &amp; ran, etc.', ["He said “don\u2019t”, and ran to Dr."]),
    ("A\ttab\x00 and\xa0\u200bmore <a href='x", ["a tab and more'> here", ""]),
    ("automobiles were racing quickly", ["the cars are racing fast", "a lot of cars race"]),
    ("zebra", ["Quite other words."]),
]


@pytest.fixture
def no_java(monkeypatch):
    monkeypatch.setenv("PATH", "")


def write(name, content):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    return name


def results(captions):
    return [{"image_id": name, "caption": text} for name, text in captions.items()]


def directly(hypotheses, references):
    def tokenised(captions):
        one_line = {at: [{"caption": " ".join(text.splitlines())} for text in own] for at, own in enumerate(captions)}
        return ptbtokenizer.PTBTokenizer().tokenize(one_line)

    wanted, given = tokenised(references), tokenised([[text] for text in hypotheses])
    overall, each = Bleu(4).compute_score(wanted, given, verbose=0)
    scores = {f"Bleu_{at + 1}": (overall[at], each[at]) for at in range(4)}
    others = {"METEOR": Meteor(), "ROUGE_L": Rouge(), "CIDEr": Cider()}
    return scores | {name: scorer.compute_score(wanted, given) for name, scorer in others.items()}


def test_scores_equal_pycocoevalcaps_whatever_the_characters_and_the_environment(java, real_data, lifelog, monkeypatch):
    lines = (real_data / "flickr8k/Flickr8k.token.txt").read_text().splitlines()[:500]
    real = [[line.split("\t")[1] for line in lines[at : at + 5]] for at in range(0, 500, 5)]
    pairs = [
        *AWKWARD,
        *zip(HYPOTHESES.values(), REFERENCES.values(), strict=True),
        *((own[0], own[1:]) for own in real),
    ]
    hypotheses, references = zip(*pairs, strict=True)
    expected = directly(hypotheses, references)
    install = Path(ptbtokenizer.__file__).parent
    modified = install.stat().st_mtime_ns
    for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"):
        monkeypatch.setenv(name, "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9 -Xmx20m")
    monkeypatch.setenv("LC_ALL", "C")
    notes = [{"image_id": at, "caption": text} for at, own in enumerate(references) for text in own]
    files = write("h.json", results(dict(enumerate(hypotheses)))), write("r.json", {"annotations": notes})
    overall = json.loads(lifelog("evaluate", *files, "--json", "--items", "items.json").out)
    items = json.loads(Path("items.json").read_text())
    assert list(overall) == [*expected, "TER", "sacreBLEU", "sacreChrF", "sacreTER", "signatures"]
    for name, (score, each) in expected.items():
        assert overall[name] == pytest.approx(score, abs=1e-9), name
        assert [item[name] for item in items] == pytest.approx(list(each), abs=1e-9), name
    assert install.stat().st_mtime_ns == modified


def test_ter_equals_the_worked_example_of_its_paper():
    """Snover and others (2006): a shift, two substitutions and an insertion, over 13 words."""
    hypothesis = "this week the saudis denied information published in the new york times"
    reference = "saudi arabia denied this week information published in the american new york times"
    assert measure(Tokenised([hypothesis], [[reference]]), ["TER"])["TER"].overall == pytest.approx(4 / 13)


def test_without_java_the_rest_is_given_and_marked(lifelog, no_java):
    files = write("h.json", results(HYPOTHESES)), write("r.json", REFERENCES)
    outcome = lifelog("evaluate", *files, "--json")
    scores = json.loads(outcome.out)
    assert "Java is not installed" in outcome.err
    assert ("METEOR" in scores, scores["comparable"]) == (False, False)
    # Every word but "sand" is right, and the nearest references have 16 words.
    assert scores["Bleu_1"] == pytest.approx(13 / 14 * np.exp(1 - 16 / 14))
    assert "not comparable" in lifelog("evaluate", *files).out


def test_every_format_gives_the_same_scores(lifelog, no_java):
    rows = [(name, text) for name, own in REFERENCES.items() for text in own]
    numbers = {name: number for number, name in enumerate(REFERENCES, 7)}
    coco = {
        "images": [{"id": number, "file_name": name} for name, number in numbers.items()],
        "annotations": [{"image_id": numbers[name], "id": 1, "caption": text} for name, text in rows],
    }
    references = [
        [write("coco.json", coco)],
        [write("r.csv", "\ufeffMy captions\n\nImage ID;Caption\r\n" + "".join(f"{a};{b}\r\n;\r\n" for a, b in rows))],
        [write("r.jsonl", "".join(json.dumps({"file": f"x/{a}", "caption": b}) + "\n" for a, b in REFERENCES.items()))],
        [write("r.token", "".join(f"{name}#0\t{text}\n" for name, text in rows))],
    ]
    lines = [write(f"r{at}.txt", "".join(own[at] + "\n" for own in REFERENCES.values())) for at in (0, 1)]
    pairs = [
        *([write("h.json", results(HYPOTHESES)), *own] for own in references),
        [write("numbers.json", results({numbers[name]: text for name, text in HYPOTHESES.items()})), "coco.json"],
        [write("tabs.txt", "".join(f"{name}\t{text}\n" for name, text in reversed(HYPOTHESES.items()))), "r.csv"],
        [write("h.txt", "\n".join(HYPOTHESES.values()) + "\n\n\n"), *lines],
    ]
    expected = api.evaluate(HYPOTHESES, REFERENCES).overall
    assert api.evaluate([*HYPOTHESES.values()], [*REFERENCES.values()]).overall == expected
    signatures = expected.pop("signatures")
    for files in pairs:
        scores = json.loads(lifelog("evaluate", *files, "--json").out)
        assert scores.pop("signatures") == signatures and scores == pytest.approx(expected), files


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("h.json", results(HYPOTHESES | {"z.jpg": "x"}), "no reference for 1 id of h.json: z.jpg"),
        ("h.json", results(HYPOTHESES) * 2, "one caption for each id, but not for a.jpg"),
        ("h.json", results({"a.jpg": "x", "x/a.jpg": "y"}), "two captions for one item"),
        ("h.json", [{"image_id": "a.jpg"}], 'h.json, entry 1 needs a "file"'),
        ("h.json", results({"a.jpg": 3}), "not text"),
        ("h.json", results({"a.jpg": "a " * 2000}), "over the limit"),
        ("h.json", [], "holds no captions"),
        ("h.json", "3", "not captions"),
        ("h.json", "[" * 100_000, "not valid JSON"),
        ("h.txt", "one\ntwo\nthree\n", "r.json has ids but h.txt has none"),
        ("h.csv", "a.jpg,A dog\n", "no header"),
        ("h.csv", "id,caption\na.jpg,A dog, brown\n", "line 2 has more cells"),
        ("h.csv", 'id,caption\na.jpg,"A dog\nb.jpg,Men\n', "h.csv, line 3"),
    ],
    ids=range(13),
)
def test_bad_hypotheses_are_refused_by_name(lifelog, name, content, cause):
    assert cause in lifelog("evaluate", write(name, content), write("r.json", REFERENCES), code=2).err


def test_unequal_line_counts_are_refused_with_both(lifelog):
    assert (
        "2 lines, but r.txt has 3"
        in lifelog("evaluate", write("h.txt", "a\nb\n"), write("r.txt", "a\nb\nc"), code=2).err
    )


def test_references_with_no_hypothesis_are_named_and_one_item_has_no_cider(lifelog, no_java):
    files = write("h.json", results({"=b.jpg": "Men."})), write("r.json", REFERENCES | {"=b.jpg": ["Men."]})
    outcome = lifelog("evaluate", *files, "--items", "items.csv")
    assert "a.jpg, b.jpg, c.jpg" in outcome.err
    assert "CIDEr is 0 for a single item" in outcome.err
    [row] = csv.DictReader(Path("items.csv").read_text().splitlines())
    assert (row["image_id"], float(row["ROUGE_L"])) == ("'=b.jpg", 1)


def test_spice_is_built_only_on_request_and_prints_nothing(monkeypatch, capsys):
    class Spice:
        def compute_score(self, references, hypotheses):
            print("Downloading")
            return None, [{"All": {"f": len(hypotheses[key][0]) / 10}} for key in references]

    monkeypatch.setattr("pycocoevalcap.spice.spice.Spice", Spice)
    assert measure(Tokenised(["a", "abc"], [["x"], ["y"]]), ["SPICE"])["SPICE"].overall == pytest.approx(0.2)
    assert capsys.readouterr().out == ""


def mean_of(scores):
    return Measured(np.stack([scores, np.ones(len(scores))], axis=1), ratio)


def test_the_p_value_nears_that_of_trying_every_swap():
    references = [["a dog runs on the grass"]] * 8
    a = ["a dog runs on sand", "a dog", "the grass", "a cat runs on the grass", "dog runs", "a dog runs", "a", "on it"]
    b = ["a dog runs on the grass", "a dog runs on", "grass", "a dog runs on the", "a dog runs", "a", "a dog", "on the"]

    def bleu(texts):
        return Bleu(2).compute_score(dict(enumerate(references)), {at: [own] for at, own in enumerate(texts)}, 0)[0][1]

    swaps = [
        [pair[::way] for pair, way in zip(zip(a, b, strict=True), ways, strict=True)]
        for ways in itertools.product((1, -1), repeat=8)
    ]
    gaps = [abs(np.subtract(*map(bleu, zip(*pairs, strict=True)))) for pairs in swaps]
    tested = paired_test(*([measure(Tokenised(own, references), ["Bleu_2"])["Bleu_2"]] for own in (a, b)))
    assert tested.difference == pytest.approx(bleu(b) - bleu(a))
    assert tested.p_value == pytest.approx(np.mean(np.array(gaps) >= gaps[0] - 1e-12), abs=0.015)


def test_intervals_agree_with_scipys_and_several_runs_count_as_their_mean():
    random = np.random.default_rng(0)
    a, b = random.normal(size=(3, 200)), random.normal(0.1, size=(3, 200))
    tested = paired_test([*map(mean_of, a)], [*map(mean_of, b)])
    gains = b.mean(0) - a.mean(0)
    peer = stats.bootstrap([gains], np.mean, method="percentile", rng=1).confidence_interval
    assert tested.difference_interval == pytest.approx(tuple(peer), abs=0.01)
    assert tested.p_value == pytest.approx(stats.ttest_1samp(gains, 0).pvalue, abs=0.015)


def test_the_other_scores_are_given_when_spice_cannot_start(lifelog, monkeypatch):
    def fail():
        raise OSError("No network")

    monkeypatch.setattr("pycocoevalcap.spice.spice.Spice", fail)
    monkeypatch.setattr("lifelog.research._scoring.METRICS", ["ROUGE_L"])
    monkeypatch.setattr("lifelog.evaluation._metrics.ptb_tokenised", list)
    files = write("h.json", results(HYPOTHESES)), write("r.json", REFERENCES)
    outcome = lifelog("evaluate", *files, "--spice", "--json")
    assert "SPICE failed" in outcome.err and json.loads(outcome.out).keys() & {"ROUGE_L", "SPICE"} == {"ROUGE_L"}


def test_compare_tests_the_effort_of_two_simulations(lifelog):
    def items(*keystrokes, characters=50):
        counts = {"characters": characters, "words": 10, "mouse_actions": 1, "word_strokes": 2}
        return [{"image_id": f"{at}.jpg", "keystrokes": own, **counts} for at, own in enumerate(keystrokes)]

    write_items(items(9, 14, 19, 24), Path("a.csv"))
    tests = json.loads(lifelog("compare", "a.csv", write("b.json", items(4, 9, 14, 19)[::-1]), "--json").out)
    # Of the 16 ways to swap four items, two give a difference as large.
    assert (tests["KSMR"]["a"], tests["KSMR"]["b"], tests["MAR"]["difference"]) == (35, 25, 0)
    assert tests["KSMR"]["p_value"] == pytest.approx(2 / 16, abs=0.01)
    assert (
        "different texts" in lifelog("compare", "a.csv", write("c.json", items(1, 1, 1, 1, characters=9)), code=2).err
    )
    assert "h.json does not" in lifelog("compare", "a.csv", write("h.json", results(HYPOTHESES)), code=2).err
    assert "references" in lifelog("compare", "h.json", "h.json", code=2).err


def test_each_column_of_captions_is_a_reference(no_java):
    Path("r.csv").write_text("file,caption,Caption,caption\na.jpg,A dog runs.,Two men ride.,\n")
    assert api.evaluate({"a.jpg": "A dog runs."}, "r.csv").overall["ROUGE_L"] == 1
    assert api.evaluate({"a.jpg": "Two men ride."}, "r.csv").overall["ROUGE_L"] == 1
    Path("r.csv").write_text("file,file,caption\na.jpg,b.jpg,A dog runs.\n")
    with pytest.raises(api.InputError, match="line 2 has two columns called 'file'"):
        api.evaluate({"a.jpg": "A dog runs."}, "r.csv")


def test_compare_tells_a_better_system_from_the_same_one(java, lifelog):
    references = {f"{n}.jpg": [f"the number {n} is on door {n + 1}"] for n in range(30)}
    good = write("good.json", results({name: own[0] for name, own in references.items()}))
    poor = write("poor.json", results(dict.fromkeys(references, "the number is on a wall")))
    tests = json.loads(lifelog("compare", poor, good, write("r.json", references), "--json", "--trials", 999).out)
    assert {name: own["p_value"] for name, own in tests.items()} == dict.fromkeys(tests, 0.001)
    assert (tests["METEOR"]["b"], tests["TER"]["b"], tests["sacreBLEU"]["b"]) == pytest.approx((1, 0, 100))
    assert tests["TER"]["difference_interval"][1] < 0


def test_compare_needs_the_same_items_from_both(lifelog, no_java):
    whole, part = write("a.json", results(HYPOTHESES)), write("b.json", results(HYPOTHESES)[:2])
    assert (
        "Only one of a.json and b.json has c.jpg"
        in lifelog("compare", whole, part, write("r.json", REFERENCES), code=2).err
    )
    table = lifelog("compare", whole, whole, "r.json", "--also-a", whole, "--also-b", whole).out.splitlines()
    assert all(line.endswith(" 1.0000") for line in table[1:-1])
