# Thesis Table 6.5, "TMA previous-caption".
extends: abivirnet
model:
  inputs:
    previous_caption: {encoder_size: 484}
