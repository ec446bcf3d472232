"""Each backbone, against its own library's preprocessing and forward pass."""

import numpy as np
import pytest
import timm
import torch
import torchvision
from PIL import Image
from skimage import data

from feature_extraction._errors import InputError, Unavailable
from feature_extraction._extractor import Extractor
from feature_extraction._hub import SIGLIP
from feature_extraction._siglip_text import TextEmbedder
from lifelog.datasets._feature_cache import FeaturesConfig

CAT = Image.fromarray(data.chelsea())


def features(extractor):
    return extractor.embed([extractor.prepare(CAT)])[0]


def with_settled_statistics(network, side):
    """With its initial batch statistics, a random network gives the same output for any image."""
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    with torch.no_grad():
        network.train()(torch.randn(2, 3, side, side))
    return network.eval()


@torch.no_grad()
def test_googlenet_from_a_file_equals_torchvision_with_its_published_settings(tmp_path):
    published = torchvision.models.GoogLeNet_Weights.IMAGENET1K_V1
    reference = with_settled_statistics(torchvision.models.googlenet(transform_input=True, init_weights=False), 224)
    torch.save(reference.state_dict(), tmp_path / "googlenet.pth")
    reference.fc = torch.nn.Identity()
    expected = reference(published.transforms()(CAT)[None])[0].numpy()
    assert expected.shape == (1024,)
    np.testing.assert_allclose(features(Extractor(["googlenet"], [tmp_path / "googlenet.pth"])), expected, rtol=1e-3)
    regions = features(Extractor(["googlenet"], [tmp_path / "googlenet.pth"], grid=7))
    assert regions.shape == (49, 1024)
    np.testing.assert_allclose(regions.mean(0), expected, rtol=1e-3)
    reference.transform_input = False
    assert not np.allclose(reference(published.transforms()(CAT)[None])[0], expected, rtol=1e-3)


@torch.no_grad()
def test_nasnet_from_a_file_equals_timm(tmp_path):
    reference = with_settled_statistics(timm.create_model("nasnetalarge.tf_in1k"), 128)
    torch.save(reference.state_dict(), tmp_path / "nasnet.pth")
    pixels = timm.data.create_transform(
        (3, 331, 331), interpolation="bicubic", mean=[0.5] * 3, std=[0.5] * 3, crop_pct=0.911
    )
    expected = reference.forward_head(reference.forward_features(pixels(CAT)[None]), pre_logits=True)[0].numpy()
    assert expected.shape == (4032,)
    np.testing.assert_allclose(features(Extractor(["nasnet"], [tmp_path / "nasnet.pth"])), expected, rtol=1e-3)


@torch.no_grad()
def test_siglip_equals_transformers_for_photos_and_text():
    from transformers import AutoModel, AutoProcessor

    texts = ["a photo of a cat", "a photo of a bus"]
    inputs = AutoProcessor.from_pretrained(SIGLIP)(text=texts, images=CAT, padding="max_length", return_tensors="pt")
    expected = AutoModel.from_pretrained(SIGLIP)(**inputs)
    for extractor in (Extractor(float32=True), Extractor()):
        ours = features(extractor)
        assert ours @ expected.image_embeds[0].numpy() / np.linalg.norm(ours) > 0.999
    np.testing.assert_allclose(TextEmbedder().embed(texts), expected.text_embeds, atol=1e-5)


def test_backbones_are_concatenated_in_order(tmp_path):
    names, files = ["timm:test_resnet", "timm:test_vit"], [tmp_path / "a.pth", tmp_path / "b.pth"]
    for name, file in zip(names, files, strict=True):
        torch.save(timm.create_model(name.removeprefix("timm:")).state_dict(), file)
    for grid in (None, 2):
        parts = [features(Extractor([name], [file], grid)) for name, file in zip(names, files, strict=True)]
        np.testing.assert_array_equal(features(Extractor(names, files, grid)), np.concatenate(parts, -1))
    with pytest.raises(InputError, match="weights of another network"):
        Extractor(names[:1], files[1:])


def test_random_weights_are_never_used(monkeypatch, capsys):
    def offline(*_, **__):
        print("Downloading")
        raise OSError

    monkeypatch.setattr("torchvision.models._api.load_state_dict_from_url", offline)
    with pytest.raises(Unavailable, match="Could not download the weights of googlenet") as refusal:
        FeaturesConfig(backbones="googlenet").extractor("cpu")
    assert "--weights" in refusal.value.hint and "features.backbones=siglip" in refusal.value.hint
    assert capsys.readouterr().out == ""
