# The shipped model: a small TMA, trained on events generated from the phrasebook.
model:
  inputs:
    frames: {encoder_size: 32, attention_size: 48}
    previous_frames: {encoder_size: 16, attention_size: 16}
    previous_caption: {encoder_size: 32, attention_size: 16}
    time_of_day: {attention_size: 1}
  scene_mix: {size: 128, temperature: 0.014}
  embedding_size: 128
  decoder_size: 192
  beam: 10
training:
  vocabulary_size: 2200
  steps: 5000
  batch_size: 96
  learning_rate: 0.005
  schedule: one_cycle
  clip_norm: 1
  weight_decay: 0.01
