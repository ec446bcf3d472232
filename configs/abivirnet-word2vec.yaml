# Thesis Table 6.4, "ABiViRNet + word2vec". Bring the vectors.
extends: abivirnet
model: {embedding_size: 300}
training: {embeddings: GoogleNews-vectors-negative300.bin}
