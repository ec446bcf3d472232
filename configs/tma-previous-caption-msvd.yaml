# Thesis Table 6.5, "TMA previous-caption + MSVD". Train msvd-objects-blstm first.
extends: tma-previous-caption
training: {start_from: models/msvd-objects-blstm}
