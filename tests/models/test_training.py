import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
from staging import SAYINGS, TINY, captioned_features, tiny, tiny_captioner
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from test_models import ARCHITECTURES, some_events

import lifelog as api
from lifelog.models._folder import load_model
from lifelog.models._inputs import batch_inputs, pad_captions
from lifelog.training import _trainer
from lifelog.training._embeddings import load_embeddings
from lifelog.training._objective import Batch, batch_loss
from lifelog.training._optimizers import rate_factor
from lifelog.training._settings import TrainingConfig
from lifelog.training._transfer import transfer
from lifelog.training._validation import Validation

TMA = {"model.inputs.previous_frames": {"encoder_size": 4}, "model.inputs.previous_caption": {"encoder_size": 4}}


@pytest.fixture
def data():
    return captioned_features(Path("data"))


def train(data, out="model", **settings):
    return api.train("events", data, out, TINY | {key.replace("__", "."): own for key, own in settings.items()})


def weights(folder):
    return safetensors.torch.load_file(Path(folder, "weights.safetensors"))


def record(folder="model"):
    return json.loads(Path(folder, "training.json").read_text())


def share_right(data, *models):
    wanted = dict(row.split(",")[:2] for row in (data / "captions.csv").read_text().splitlines())
    return np.mean([own["caption"] == wanted[own["image_id"]] for own in api.caption(model=models, data=data)])


@pytest.mark.parametrize("decoder", ["lstm", "gru", "conditional_lstm", "conditional_gru", "transformer"])
def test_every_decoder_learns_with_three_inputs(data, decoder):
    train(data, model__decoder=decoder, model__heads=2, training__steps=80, **TMA)
    assert share_right(data, "model") == 1


@pytest.mark.parametrize(
    ("optimizer", "rate", "more"),
    [
        ("sgd", 1, {"training.schedule": "one_cycle"}),
        ("adadelta", 3, {"training.weight_noise": 0.01}),
        ("adagrad", 0.1, {"training.schedule": "linear"}),
        ("rmsprop", 0.01, {"training.attention_penalty": 0.01}),
        ("adamax", 0.03, {"training.precision": "bfloat16", **TMA}),
        ("adam", 0.02, {"training.precision": "bfloat16", "model.decoder": "transformer"}),
    ],
)
def test_each_optimizer_lowers_the_loss(data, optimizer, rate, more):
    settings = {"training.optimizer": optimizer, "training.learning_rate": rate, "training.weight_decay": 0.0001}
    # Guessing among 300 tokens costs 5.7.
    assert train(data, training__metric="loss", training__steps=40, **settings, **more).score < 3


@pytest.mark.parametrize(
    ("schedule", "factors"),
    [
        ("constant", [0.1, 1, 1, 1]),
        ("linear", [0.1, 1, 0.5, 0]),
        ("cosine", [0.1, 1, 0.5, 0]),
        ("exponential", [0.1, 1, 0.5, 0.25]),
        ("noam", [0.1, 1, math.sqrt(10 / 61), math.sqrt(10 / 111)]),
    ],
)
def test_schedules_by_hand(schedule, factors):
    config = TrainingConfig(
        vocabulary_size=300, steps=110, batch_size=1, learning_rate=1, schedule=schedule, warmup_steps=10, decay=0.5
    )
    assert [rate_factor(config, step, 50) for step in (0, 9, 60, 110)] == pytest.approx(factors)


def test_smoothing_and_the_attention_penalty_by_hand():
    model, events, texts = tiny_captioner(), some_events(), ["I ate.", "I walked and slept."]
    smoothed = penalty = tokens = 0
    for event, text in zip(events, texts, strict=True):
        decoder, looked = model.decoder([event]), 0
        step = decoder.start(attention=True)
        for token in [*model.vocabulary.encode(text), model.vocabulary.end]:
            smoothed -= 0.9 * step.log_probs[0, token] + 0.1 * step.log_probs.mean()
            looked, tokens = looked + step.attention["frames"], tokens + 1
            step = decoder.step(step.state, torch.tensor([0]), torch.tensor([token]), attention=True)
        penalty += ((1 - looked) ** 2).sum()
    expected = float(smoothed + penalty / 2) / tokens
    batch = Batch(batch_inputs(events, model.network.config, model.vocabulary), pad_captions(texts, model.vocabulary))
    assert batch_loss(model.network, batch, 0.1, 0.5).item() == pytest.approx(expected, 1e-5)


def test_a_stopped_run_resumes_to_the_same_weights(data, monkeypatch, capfd):
    noisy = {"model.dropout": 0.2, "training.weight_noise": 0.01, "training.schedule": "one_cycle", **TMA}
    train(data, "unbroken", **noisy)
    real, steps = _trainer.batch_loss, []

    def counted(*arguments):
        steps.append(None)
        if len(steps) == 47:
            raise OSError("the power went")
        return real(*arguments)

    monkeypatch.setattr(_trainer, "batch_loss", counted)
    with pytest.raises(OSError, match="the power went"):
        train(data, **noisy)
    shutil.copytree("model", "damaged")
    train(data, **noisy)
    assert "Resuming after step 40" in capfd.readouterr().err
    assert len(steps) == 47 + 20
    torch.testing.assert_close(weights("model"), weights("unbroken"), atol=0, rtol=0)
    assert not list(Path("model").glob("checkpoint*"))
    curves = EventAccumulator("unbroken/curves").Reload()
    assert [point.step for point in curves.Scalars("validation/CIDEr")] == [20, 40, 60]
    assert curves.Scalars("train/loss")[-1].value < curves.Scalars("train/loss")[0].value
    Path("damaged/checkpoint.ckpt").write_bytes(b"half")
    with pytest.raises(api.InputError, match=r"checkpoint\.ckpt is damaged"):
        train(data, "damaged", **noisy)


def test_a_model_is_replaced_only_on_request(data, lifelog):
    def run(*more, code=0, **settings):
        return lifelog("train", "events", "--data", data, *tiny(training__steps=2, **settings), *more, code=code)

    assert "models/events" in run().out
    first = weights("models/events")
    assert "already been trained" in run().err
    assert "another config" in run(training__seed=2, code=2).err
    assert "never changed" in run("--overwrite", training__start_from="models/events", code=2).err
    captioned_features(data, days=11)
    assert "other data" in run(code=2).err
    torch.testing.assert_close(weights("models/events"), first)
    run("--overwrite", training__seed=2)
    assert not torch.equal(weights("models/events")["embedding.weight"], first["embedding.weight"])


@pytest.mark.parametrize(("of_mean", "kept"), [(0.9, [4, 6]), (0.1, [4])])
def test_training_stops_early_and_keeps_the_best_or_their_mean(data, monkeypatch, of_mean, kept):
    scores, seen = iter([0.2, 0.8, 0.7, 0.1, of_mean]), []

    def scripted(validation):
        seen.append(validation._model.network.embedding.weight.detach().clone())
        return {"CIDEr": next(scores), "loss": 1}

    monkeypatch.setattr(Validation, "_scores", scripted)
    trained = train(data, training__validate_every=2, training__patience=2, training__average_best=2)
    assert (trained.score, record()["steps_kept"], len(seen)) == (max(of_mean, 0.8), kept, 5)
    torch.testing.assert_close(
        weights("model")["embedding.weight"], sum(seen[step // 2 - 1] for step in kept) / len(kept)
    )


def test_a_metric_that_stays_at_zero_does_not_stop_a_model_that_is_learning(data):
    table = data / "captions.csv"
    header, *rows = table.read_text().splitlines()
    table.write_text("\n".join([header, *rows[:33], *rows[36:]]))  # CIDEr is always 0 on the one item to validate by.
    assert train(data, training__validate_every=5, training__steps=20, training__patience=1).score == 0
    assert record()["steps_kept"][-1] == 20


def test_two_processes_train_what_one_does(data):
    plain = {"training.optimizer": "sgd", "training.steps": 8, "training.validate_every": 4, "model.feature_dropout": 0}
    plain |= {"training.metric": "loss", "training.learning_rate": 0.5, "training.weight_decay": 0}
    train(data, "one", **plain)
    command = [sys.executable, "-m", "lifelog", "train", "events", "--data", data, "--out", "two", "--device", "cpu"]
    done = subprocess.run([*command, *tiny(training__devices=2, **plain)], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout.count("The model is in")) == (0, 1), done.stderr
    assert record("two")["config"]["training"]["devices"] == 2
    torch.testing.assert_close(weights("two"), weights("one"), atol=1e-5, rtol=0)


def test_tied_embeddings_are_saved_equal_and_load_as_two(data):
    train(data, training__steps=3, training__tie_embeddings=True)
    network = load_model(Path("model")).network
    assert torch.equal(network.output.weight, network.embedding.weight)
    assert network.output.weight.data_ptr() != network.embedding.weight.data_ptr()


def test_a_diverging_run_names_the_cure(data):
    with pytest.raises(api.InputError, match=r"diverged .* lower training\.learning_rate"):
        train(data, training__learning_rate=1e30)


def test_tma_is_tested_on_its_own_previous_caption_unless_a_user_has_corrected_it(data, monkeypatch):
    train(data, training__steps=2, **TMA)
    given, real = [], batch_inputs

    def spy(events, *rest):
        given.extend(event.previous_caption for event in events)
        return real(events, *rest)

    monkeypatch.setattr("lifelog.models._model.batch_inputs", spy)
    own = [result["caption"] for result in api.caption(model="model", data=data)]
    assert given == ["", *own[:-1]]
    api.simulate("model", data, interaction="post-edit")
    assert given[4] == "" and len(set(given[5:]) & set(SAYINGS.values())) == 3


@pytest.mark.parametrize("architecture", ARCHITECTURES, ids=str)
def test_a_model_with_more_inputs_and_other_words_starts_as_its_source(architecture):
    source = tiny_captioner(**architecture)
    words = ["I ate.", "I slept.", "I walked.", "Zoë cycled, quickly."]
    target = tiny_captioner(["frames", "previous_caption", "previous_frames"], words, **architecture)
    assert transfer(source, target) == 1

    def logits(model):
        inputs = batch_inputs(some_events()[1:], model.network.config, model.vocabulary)
        tokens = pad_captions(["I walked."], model.vocabulary).values
        return model.network(inputs, tokens)[..., tokens[0]]

    assert source.vocabulary.encode("I walked.") != target.vocabulary.encode("I walked.")
    torch.testing.assert_close(logits(target), logits(source))


def test_fine_tuning_keeps_what_the_source_knew(data):
    train(data, "source")
    table = data / "captions.csv"
    table.write_text(table.read_text().replace("I took the bus.", "Zoë drove."))
    train(data, training__start_from="source", training__steps=1, **TMA)
    assert share_right(data, "model") == 0.75
    assert len(load_model(Path("model")).vocabulary.encode("Zoë")) == 1
    with pytest.raises(api.InputError, match="Hardly any weights"):
        train(data, "other", training__start_from="source", model__decoder_size=8, model__embedding_size=8)


@pytest.mark.parametrize("name", ["glove.txt", "fasttext.vec", "word2vec.bin"])
def test_pretrained_embeddings_fill_the_words_that_they_have(name):
    model, vectors = tiny_captioner(), {"zebra": np.zeros(16), "walked": np.arange(16) / 2, "i": -np.ones(16)}
    if name.endswith(".bin"):
        rows = [word.encode() + b" " + vector.astype("<f4").tobytes() for word, vector in vectors.items()]
    else:
        rows = [" ".join([word, *map(str, vector)]).encode() for word, vector in vectors.items()]
    Path(name).write_bytes(b"\n".join([b"3 16"] * ("glove" not in name) + rows))
    assert load_embeddings(model, Path(name)) == 2
    embedded = model.network.embedding(torch.tensor(model.vocabulary.encode("I walked")))
    assert embedded.tolist() == [vectors["i"].tolist(), vectors["walked"].tolist()]
    with pytest.raises(api.InputError, match="size 16"):
        load_embeddings(tiny_captioner(size=8), Path(name))


def test_a_search_finds_the_rate_that_learns_and_can_go_on(data, lifelog):
    def search(trials):
        space = {"training.learning_rate": {"low": 1e-5, "high": 0.05, "log": True}, "model.decoder": ["gru", "lstm"]}
        settings = tiny(training__steps=10, training__metric="loss", search={"trials": trials, "space": space})
        return lifelog("tune", "events", "--data", data, "--out", "search", *settings)

    first, second = search(2), search(3)
    assert set(first.out.splitlines()) < set(second.out.splitlines())
    assert second.err.count("Trial") == 1
    trials = [record(line.split()[1]) for line in second.out.splitlines()]
    rates = [trial["config"]["training"]["learning_rate"] for trial in trials]
    assert rates == sorted(set(rates), reverse=True)
