# Thesis Table 6.7, EDUB-SegDesc, "RNN".
extends: thesis-msvd-rnn
training: {vocabulary_size: 4000, validate_every: 50, patience: 20}
