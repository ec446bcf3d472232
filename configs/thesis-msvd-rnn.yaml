# Thesis Table 6.7, MSVD, "RNN": the same model as for images, over GoogLeNet's features of each frame.
extends: thesis-flickr8k-rnn
features: {backbones: [googlenet], grid: null}
model:
  inputs:
    regions: null
    frames: {projection_size: 256, encoder_size: 256}
training: {optimizer: adadelta, learning_rate: 1, validate_every: 1000}
