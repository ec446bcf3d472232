# Thesis Table 6.2, "Objects + BLSTM", which is ABiViRNet.
extends: msvd-objects
model:
  inputs:
    frames: {encoder_size: 717}
  embedding_size: 301
  decoder_size: 484
  layer_norm: true  # As in the models that start from this one.
search:
  space:
    model.inputs.frames.encoder_size: {low: 100, high: 2100}
