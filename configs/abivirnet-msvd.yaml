# Thesis Table 6.4, "ABiViRNet + MSVD". Train msvd-objects-blstm first.
extends: abivirnet
training: {start_from: models/msvd-objects-blstm}
