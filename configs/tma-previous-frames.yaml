# Thesis Table 6.5, "TMA previous-video".
extends: abivirnet
model:
  inputs:
    previous_frames: {encoder_size: 717}
training: {optimizer: adam, learning_rate: 0.001, schedule: exponential, decay: 0.995}
