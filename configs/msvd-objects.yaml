# Thesis Table 6.2, "Objects": GoogLeNet's features feed an attentive LSTM. The search is that of 6.1.4.
features: {backbones: [googlenet]}
model:
  inputs:
    frames: {}
  embedding_size: 476
  decoder_size: 2231
  layer_norm: false
  beam: 10
  length_penalty: 0.6
training:
  vocabulary_size: 8000
  steps: 100000
  batch_size: 64
  optimizer: adadelta
  learning_rate: 1
  metric: Bleu_4
  validate_every: 1000
  patience: 5
search:
  trials: 10
  space:
    model.embedding_size: {low: 300, high: 700}
    model.decoder_size: {low: 1000, high: 3000}
