# Thesis Table 6.7, Flickr8k, "RNN": the translation model of 3.5.1 at size 256, over NASNet's regions.
features: {backbones: [nasnet], grid: 11}
model:
  inputs:
    regions: {projection_size: 256, encoder_size: 256}
  decoder: conditional_lstm
  embedding_size: 256
  decoder_size: 256
  dropout: 0.1
  beam: 6
  length_penalty: 0.6
training:
  vocabulary_size: 8000
  steps: 200000
  batch_size: 50
  optimizer: adam
  learning_rate: 0.0002
  clip_norm: 10
  weight_decay: 0.0001
  weight_noise: 0.01
  label_smoothing: 0.1
  metric: Bleu_4
  validate_every: 600  # One pass.
  patience: 10
