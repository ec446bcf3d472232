# Thesis Table 6.7, MSVD, "Trans.".
extends: thesis-msvd-rnn
model:
  inputs:
    frames: {encoder: transformer, encoder_layers: 4}
  decoder: transformer
  layers: 4
