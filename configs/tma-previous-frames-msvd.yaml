# Thesis Table 6.5, "TMA previous-video + MSVD". Train msvd-objects-blstm first.
extends: tma-previous-frames
training: {start_from: models/msvd-objects-blstm}
