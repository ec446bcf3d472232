# Spanish to English on EuTrans, with a Transformer.
extends: eutrans-rnn
model:
  inputs:
    source: {encoder: transformer, encoder_size: 128, encoder_layers: 2}
  decoder: transformer
  layers: 2
  heads: 4
  dropout: 0.1
training:
  steps: 2500
  learning_rate: 0.003
  warmup_steps: 300
  precision: auto
