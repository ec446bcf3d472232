import json
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from staging import tiny_captioner

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter
from lifelog.decoding._decoder import spell
from lifelog.models._folder import load_model, save_model
from lifelog.models._inputs import EventInput, batch_inputs, pad_captions
from lifelog.models._network import AttentionNetwork
from lifelog.text._subwords import Subwords
from lifelog.training._experiment import read_experiment
from lifelog.training._trainer import Batch, TrainingConfig, train

SYSTEMS = ["abivirnet", "tma-previous-frames", "tma-previous-caption", "tma-previous-both"]
SENTENCES = ["I ate.", "I slept.", "I walked."]


def some_events():
    random = np.random.default_rng(0)
    return [
        EventInput(random.normal(size=(3, 6))),
        EventInput(random.normal(size=(40, 6)), random.normal(size=(2, 6)), "I walked with Zoë.", 13.5),
    ]


@pytest.mark.parametrize("system", [*SYSTEMS, "starter"])
def test_stepwise_decoding_equals_teacher_forcing(system):
    captioner, events = tiny_captioner(read_experiment(system).model.inputs), some_events()
    targets = torch.randint(2, len(captioner.vocabulary), (2, 6))
    # Each event is forced alone, so padding in the stepwise batch must change nothing.
    alone = (batch_inputs([event], captioner.network.config, captioner.vocabulary) for event in events)
    forced = torch.cat([captioner.network(inputs, targets[[row]]) for row, inputs in enumerate(alone)]).log_softmax(2)
    decoder, rows = captioner.decoder(events), torch.tensor([0, 1])
    step = decoder.start(attention=True)
    for position in range(6):
        torch.testing.assert_close(step.log_probs, forced[rows, position], atol=1e-5, rtol=0)
        assert list(step.attention) == list(captioner.network.config.inputs)
        assert step.attention["frames"][rows == 0][0, :3].sum() == pytest.approx(1)
        rows = rows.flip(0)
        step = decoder.step(step.state, torch.tensor([1, 0]), targets[rows, position], attention=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_tma_models_learn_a_caption_that_the_previous_event_decides(system):
    captioner = tiny_captioner(read_experiment(system).model.inputs, SENTENCES)
    random = np.random.default_rng(0)

    def examples(count):
        before = random.integers(3, size=count)
        events = [
            EventInput(random.normal(size=(3, 6)), random.normal(2 * np.eye(6)[kind], 0.3, (2, 6)), SENTENCES[kind])
            for kind in before
        ]
        return events, [SENTENCES[(kind + 1) % 3] for kind in before]

    def batches():
        while True:
            events, captions = examples(24)
            vocabulary = captioner.vocabulary
            inputs = batch_inputs(events, captioner.network.config, vocabulary)
            yield Batch(inputs, pad_captions(captions, vocabulary))

    config = TrainingConfig(vocabulary_size=320, steps=120, batch_size=24, learning_rate=0.02, weight_noise=0.01)
    train(captioner.network, batches(), config, Reporter())
    events, captions = examples(150)
    right = np.mean([draft.text == caption for draft, caption in zip(captioner.draft(events), captions, strict=True)])
    assert 0.2 < right < 0.5 if system == "abivirnet" else right > 0.97


def test_the_thesis_config_has_the_thesis_shape():
    with torch.device("meta"):
        network = AttentionNetwork(read_experiment("tma-previous-both").model, 1000, 1024)
    frames, caption = 1024 + 2 * 717, 2 * 484
    assert network.cell.weight_ih.shape == (4 * 484, 301 + 2 * frames + caption)
    assert [name for name, _ in network.named_parameters() if "embedding" in name] == ["embedding.weight"]


def test_a_model_folder_works_after_being_moved(tmp_path):
    captioner = tiny_captioner(["frames", "previous_caption"])
    save_model(captioner, tmp_path / "here")
    moved = load_model(shutil.move(tmp_path / "here", tmp_path / "there"))
    assert moved.draft(some_events()) == captioner.draft(some_events())


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "vocabulary.model"])
def test_a_damaged_model_folder_names_the_file(tmp_path, name):
    save_model(tiny_captioner(), tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:20])
    with pytest.raises(InputError, match=f"{name} is damaged"):
        load_model(tmp_path)


def test_a_newer_model_folder_is_refused(tmp_path):
    save_model(tiny_captioner(), tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="newer Lifelog"):
        load_model(tmp_path)


def test_a_misspelt_config_key_is_named(tmp_path):
    (tmp_path / "mine.yaml").write_text("model: {inputs: {frames: {}}, embedding_size: 4, decoder_size: 4, dropuot: 1}")
    with pytest.raises(InputError, match=r"mine\.yaml: model\.dropuot"):
        read_experiment(str(tmp_path / "mine.yaml"))


VOCABULARY = Subwords.learn(SENTENCES, 300)


@given(st.text() | st.text(" ▁\t\nIa"))
def test_any_text_survives_the_vocabulary(text):
    assert spell(VOCABULARY, VOCABULARY.encode(text)) == text
