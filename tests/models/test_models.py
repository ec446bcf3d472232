import json
import math
import re
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from staging import tiny_captioner

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter
from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._decoder import spell
from lifelog.decoding._ensemble import Ensemble
from lifelog.decoding._search import SearchSettings
from lifelog.models._attention import Attention, Memory
from lifelog.models._building import build_network
from lifelog.models._folder import load_model, save_model
from lifelog.models._inputs import EventInput, batch_inputs, pad_captions
from lifelog.text._subwords import Subwords
from lifelog.training._experiment import read_experiment
from lifelog.training._objective import Batch
from lifelog.training._settings import TrainingConfig
from lifelog.training._trainer import train

SYSTEMS = ["abivirnet", "tma-previous-frames", "tma-previous-caption", "tma-previous-both"]
SENTENCES = ["I ate.", "I slept.", "I walked."]
ARCHITECTURES = [
    {"decoder": "lstm"},
    {"decoder": "gru", "attention": "dot", "layers": 2, "encoder": {"encoder": "bgru", "encoder_layers": 2}},
    {"decoder": "conditional_lstm", "layers": 3, "encoder": {"projection_size": 5}},
    {"decoder": "conditional_gru", "attention": "dot", "layer_norm": False, "encoder": {"encoder": "transformer"}},
    {"decoder": "transformer", "layers": 2, "encoder": {"encoder": "transformer", "encoder_layers": 2}},
]


def some_events():
    random = np.random.default_rng(0)
    return [
        EventInput(random.normal(size=(3, 6))),
        EventInput(random.normal(size=(40, 6)), random.normal(size=(2, 6)), "I walked with Zoë.", 13.5),
    ]


@pytest.mark.parametrize("kind", ["blstm", "bgru"])
def test_a_recurrent_encoder_learns_online_in_the_mode_that_cudnn_needs_and_without_dropout(kind):
    captioner = tiny_captioner(encoder={"encoder": kind, "encoder_layers": 2}, dropout=0.5)
    encoder, event, modes = captioner.network.encoders["frames"], some_events()[0], []
    encoder.get_submodule(kind).register_forward_pre_hook(lambda network, _: modes.append(network.training))
    with torch.no_grad():
        expected = captioner.token_losses(event, "I ate.")
    torch.testing.assert_close(captioner.token_losses(event, "I ate."), expected)
    assert modes == [False, True]
    frames, padding = torch.randn(1, 3, 6), torch.zeros(1, 3, dtype=torch.bool)
    assert not torch.equal(encoder.train()(frames, padding), encoder(frames, padding))


@pytest.mark.parametrize("inputs", [["frames"], ["frames", "previous_frames", "previous_caption", "time_of_day"]])
@pytest.mark.parametrize("architecture", ARCHITECTURES, ids=str)
def test_stepwise_decoding_equals_teacher_forcing(inputs, architecture):
    captioner, events = tiny_captioner(inputs, **architecture), some_events()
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

    def batch(*_):
        events, captions = examples(24)
        inputs = batch_inputs(events, captioner.network.config, captioner.vocabulary)
        return Batch(inputs, pad_captions(captions, captioner.vocabulary))

    config = TrainingConfig(vocabulary_size=320, steps=120, batch_size=24, learning_rate=0.02, weight_noise=0.01)
    train(captioner.network, batch, config, Reporter())
    events, captions = examples(150)
    right = np.mean([draft.text == caption for draft, caption in zip(captioner.draft(events), captions, strict=True)])
    assert 0.2 < right < 0.5 if system == "abivirnet" else right > 0.97


def test_the_thesis_config_has_the_thesis_shape():
    with torch.device("meta"):
        network = build_network(read_experiment("tma-previous-both").model, 1000, 1024)
    frames, caption = 1024 + 2 * 717, 2 * 484
    assert network.cell.weight_ih.shape == (4 * 484, 301 + 2 * frames + caption)
    assert [name for name, _ in network.named_parameters() if "embedding" in name] == ["embedding.weight"]


@pytest.mark.parametrize("architecture", ARCHITECTURES, ids=str)
def test_every_architecture_completes_a_prefix_and_keeps_segments(architecture):
    captioner = tiny_captioner(["frames", "previous_caption"], **architecture)
    completer = Completer(captioner.decoder(some_events()[1:]), SearchSettings(3, max_tokens=3))
    assert completer.complete(Feedback("I met Zo"))[0].startswith("I met Zo")
    assert re.fullmatch(r"We .*\bwalked\b.* home\b.*", completer.complete(Feedback("We ", ("walked", "home")))[0], re.S)


def test_the_transformer_equals_torchs_own_decoder_layer():
    network = tiny_captioner(decoder="transformer").network
    ours, theirs = network.layers[0], torch.nn.TransformerDecoderLayer(16, 2, 64, 0, batch_first=True, norm_first=True)
    cross = ours.attentions["frames"]
    theirs.multihead_attn = torch.nn.MultiheadAttention(16, 2, batch_first=True, kdim=22, vdim=22)
    for peer, own in (theirs.self_attn, ours.own), (theirs.multihead_attn, cross):
        parts = own.query, own.key, own.value
        peer.in_proj_bias.data, peer.out_proj = torch.cat([part.bias for part in parts]), own.out
    theirs.self_attn.in_proj_weight.data = torch.cat(
        [ours.own.query.weight, ours.own.key.weight, ours.own.value.weight]
    )
    peer.q_proj_weight, peer.k_proj_weight, peer.v_proj_weight = (part.weight for part in parts)
    theirs.linear1, theirs.linear2 = ours.feed_forward[1], ours.feed_forward[3]
    annotations, embedded = torch.randn(2, 5, 22), torch.randn(2, 4, 16)
    padding = torch.arange(5) >= torch.tensor([[5], [2]])
    memories = {"frames": network.remember("frames", annotations, padding)}
    waves = [[(math.cos if i % 2 else math.sin)(t / 10_000 ** (i // 2 / 8)) for i in range(16)] for t in range(4)]
    future = torch.ones(4, 4, dtype=torch.bool).triu(1)
    expected = network.norm(
        theirs(embedded + torch.tensor(waves), annotations, future, memory_key_padding_mask=padding)
    )
    torch.testing.assert_close(network.advance(memories, network.begin(memories), embedded)[1], expected)


def test_a_conditional_unit_attends_after_reading_the_word():
    """A plain one attends before, so its weights cannot depend on the word."""
    for decoder, depends in ("conditional_gru", True), ("gru", False):
        stepwise = tiny_captioner(decoder=decoder).decoder(some_events()[:1])
        weights = stepwise.step(stepwise.start().state, torch.tensor([0, 0]), torch.tensor([5, 9]), True).attention
        assert torch.allclose(*weights["frames"], atol=1e-7) != depends


def test_dot_attention_equals_torchs_own():
    attention, values, state = Attention(6, 5, 4, additive=False), torch.randn(2, 3, 6), torch.randn(2, 5)
    memory = Memory(values, attention.key(values), torch.tensor([[False, False, True], [False] * 3]))
    query, seen = attention.query(state).unsqueeze(1), ~memory.padding.unsqueeze(1)
    expected = torch.nn.functional.scaled_dot_product_attention(query, memory.keys, values, seen)
    torch.testing.assert_close(attention(state, memory)[0], expected[:, 0])


def test_an_ensemble_gives_the_mean_of_its_members_probabilities():
    members = [tiny_captioner(decoder=decoder).decoder(some_events()) for decoder in ("lstm", "transformer")]

    def second_step(decoder):
        return decoder.step(decoder.start().state, torch.tensor([1, 0, 1]), torch.tensor([5, 6, 7])).log_probs.exp()

    torch.testing.assert_close(second_step(Ensemble(members)), sum(map(second_step, members)) / 2)


def test_an_events_regions_are_those_of_its_most_typical_photo():
    captioner = tiny_captioner(["frames", "regions"])
    frames = np.array([0, 4, 5, 10], np.float32).reshape(4, 1, 1) + np.arange(5).reshape(5, 1) + np.zeros(6)
    inputs = batch_inputs([EventInput(frames)], captioner.network.config, captioner.vocabulary)
    assert inputs["frames"].values[0, :, 0].tolist() == [4, 8, 9, 14]
    assert inputs["regions"].values[0, :, 0].tolist() == [5, 6, 7, 8]


@pytest.mark.parametrize("architecture", ARCHITECTURES, ids=str)
def test_a_model_folder_works_after_being_moved(tmp_path, architecture):
    captioner = tiny_captioner(["frames", "previous_caption"], max_tokens=4, **architecture)
    save_model(captioner, tmp_path / "here")
    moved = load_model(shutil.move(tmp_path / "here", tmp_path / "there"))
    assert moved.draft(some_events()) == captioner.draft(some_events())


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "vocabulary.model"])
def test_a_damaged_model_folder_names_the_file(tmp_path, name):
    save_model(tiny_captioner(), tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:20])
    with pytest.raises(InputError, match=f"{name} is (damaged|not valid JSON)"):
        load_model(tmp_path)


def test_a_newer_model_folder_is_refused(tmp_path):
    save_model(tiny_captioner(), tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="newer Lifelog"):
        load_model(tmp_path)


VOCABULARY = Subwords.learn(SENTENCES, 300)


@given(st.text() | st.text(" ▁\t\nIa"))
def test_any_text_survives_the_vocabulary(text):
    assert spell(VOCABULARY, VOCABULARY.encode(text)) == text
