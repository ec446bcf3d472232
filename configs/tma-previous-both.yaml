# Thesis Table 6.5, "TMA previous-video-caption".
extends: abivirnet
model:
  inputs:
    previous_frames: {encoder_size: 717}
    previous_caption: {encoder_size: 484}
