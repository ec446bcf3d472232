# Thesis Table 6.7, Flickr8k, "Trans.": four layers each of encoder and decoder.
extends: thesis-flickr8k-rnn
model:
  inputs:
    regions: {encoder: transformer, encoder_layers: 4}
  decoder: transformer
  layers: 4
