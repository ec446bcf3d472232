# The starter of another language. It begins from the English one, and so needs fewer steps.
extends: starter
training:
  vocabulary_size: 2600
  steps: 2400
  batch_size: 64
