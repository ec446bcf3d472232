# Thesis Tables 6.4 and 6.5, "ABiViRNet": an event's own frames alone, with the recipe of 6.2.6.
features: {backbones: [googlenet]}
model:
  inputs:
    frames: {encoder_size: 717}
  embedding_size: 301
  decoder_size: 484
  dropout: 0.5
  beam: 10
  length_penalty: 0.6
training:
  vocabulary_size: 4000
  steps: 10000
  batch_size: 64
  optimizer: adadelta
  learning_rate: 1
  clip_norm: 10
  weight_decay: 0.0001
  weight_noise: 0.01
  metric: Bleu_4
  validate_every: 50
  patience: 20
