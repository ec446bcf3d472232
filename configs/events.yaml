# For a few thousand captioned videos or events of your own: a small ABiViRNet on SigLIP.
features: {backbones: [siglip]}
model:
  inputs:
    frames: {projection_size: 128, encoder_size: 64, attention_size: 64}
  decoder: conditional_lstm
  embedding_size: 128
  scale_embeddings: true
  decoder_size: 192
  dropout: 0.3
  feature_dropout: 0.1
  beam: 5
  length_penalty: 0.7
training:
  vocabulary_size: 2000
  steps: 5000
  batch_size: 32
  learning_rate: 0.004
  schedule: noam
  warmup_steps: 100
  clip_norm: 1
  weight_decay: 0.1
  label_smoothing: 0.1
  tie_embeddings: true
  metric: loss  # On a few hundred captions, the other metrics jump about too much to stop by.
  validate_every: 100
  patience: 3
  average_best: 3
