# TMA with the previous event's frames (thesis 6.2.4), at the sizes of thesis 6.2.6.
model:
  inputs:
    frames: {encoder_size: 717, attention_size: 484}
    previous_frames: {encoder_size: 717, attention_size: 484}
  embedding_size: 301
  decoder_size: 484
  dropout: 0.5
  beam: 10
training:
  vocabulary_size: 4000
  steps: 10000
  batch_size: 64
  learning_rate: 0.001
  clip_norm: 10
  weight_decay: 0.0001
  weight_noise: 0.01
