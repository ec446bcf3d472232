# Spanish to English on EuTrans: a bidirectional LSTM, and a conditional LSTM that attends to it.
text: {source: es, target: en}
model:
  inputs:
    source: {encoder: blstm, encoder_size: 128}
  decoder: conditional_lstm
  embedding_size: 128
  scale_embeddings: true
  decoder_size: 128
  dropout: 0.2
  beam: 6
  length_penalty: 1
training:
  vocabulary_size: 3000
  steps: 3000
  batch_tokens: 1200
  learning_rate: 0.004
  schedule: cosine
  warmup_steps: 150
  clip_norm: 1
  weight_decay: 0.05
  label_smoothing: 0.05
  tie_embeddings: true
  metric: sacreBLEU
  validate_every: 250
  average_best: 3
