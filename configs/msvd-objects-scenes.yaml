# Thesis Table 6.2, "Objects + Scenes". Bring a GoogLeNet that was trained on Places, in torchvision's layout.
extends: msvd-objects
features:
  backbones: [googlenet, googlenet]
  weights: [hub, googlenet-places.pt]
model: {embedding_size: 451, decoder_size: 2256}
