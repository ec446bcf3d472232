# Our image captioner: a conditional LSTM that reads SigLIP's pooled vector, and attends to its regions.
features: {backbones: [siglip], grid: 4}
model:
  inputs:
    frames: {projection_size: 512}
    regions: {projection_size: 256, attention_size: 128}
  decoder: conditional_lstm
  embedding_size: 256
  scale_embeddings: true
  decoder_size: 384
  dropout: 0.4
  feature_dropout: 0.4
  beam: 3
  length_penalty: 0.7
training:
  vocabulary_size: 3000
  steps: 4000
  batch_size: 128
  learning_rate: 0.002
  schedule: cosine
  warmup_steps: 150
  clip_norm: 1
  weight_decay: 0.3
  label_smoothing: 0  # It would drown the rare words that a typed letter or two should bring up.
  tie_embeddings: true
  metric: CIDEr
  validate_every: 500
  average_best: 3
  precision: auto
