# English to German on Multi30k, with a Transformer. A start for any corpus of some tens of thousands of sentences.
text: {source: en, target: de}
model:
  inputs:
    source: {encoder: transformer, encoder_size: 256, encoder_layers: 3}
  decoder: transformer
  layers: 2
  heads: 4
  embedding_size: 256
  decoder_size: 256
  dropout: 0.2
  beam: 5
  length_penalty: 1
training:
  vocabulary_size: 6000
  steps: 2500
  batch_tokens: 2000
  learning_rate: 0.002
  schedule: linear
  warmup_steps: 300
  clip_norm: 1
  weight_decay: 0.1
  label_smoothing: 0.1
  tie_embeddings: true
  metric: sacreBLEU
  validate_every: 250
  validation_beam: 1
  average_best: 3
  precision: auto
