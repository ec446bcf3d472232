# Thesis Table 6.5, "TMA previous-video-caption + MSVD". Train msvd-objects-blstm first.
extends: tma-previous-both
training:
  start_from: models/msvd-objects-blstm
  optimizer: adam
  learning_rate: 0.001
  schedule: exponential
  decay: 0.995
