# Thesis Table 6.7, EDUB-SegDesc, "Trans.".
extends: thesis-msvd-transformer
training: {vocabulary_size: 4000, validate_every: 50, patience: 20}
