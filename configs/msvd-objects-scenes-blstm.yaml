# Thesis Table 6.2, "Objects + Scenes + BLSTM".
extends: msvd-objects-scenes
model:
  inputs:
    frames: {encoder_size: 823}
  embedding_size: 628
  decoder_size: 3245
search:
  space:
    model.inputs.frames.encoder_size: {low: 100, high: 2100}
