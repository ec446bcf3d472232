# Our image captioner with a Transformer for its decoder.
extends: flickr8k
model:
  decoder: transformer
  layers: 3
  heads: 4
  embedding_size: 256
  decoder_size: 256
  dropout: 0.2
  feature_dropout: 0.3
training:
  steps: 2800
  learning_rate: 0.0015
  weight_decay: 0.1
  label_smoothing: 0.1
  tie_embeddings: false
  validate_every: 400
