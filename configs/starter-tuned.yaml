# The starter, taught further on real captions, such as a library's.
extends: starter
training:
  start_from: starter
  steps: 1000
  batch_size: 32
  learning_rate: 0.0005
  schedule: constant
  metric: loss
  validate_every: 20
  patience: 5
