# Our image captioner with a Transformer for its decoder.
extends: flickr8k
model:
  decoder: transformer
  layers: 3
  heads: 4
  embedding_size: 256
  decoder_size: 256
  dropout: 0.2
training:
  learning_rate: 0.0015
