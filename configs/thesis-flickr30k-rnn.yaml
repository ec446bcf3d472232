# Thesis Table 6.7, Flickr30k, "RNN".
extends: thesis-flickr8k-rnn
training: {validate_every: 2900}
