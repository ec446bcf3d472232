# Thesis Table 6.7, Flickr30k, "Trans.".
extends: thesis-flickr8k-transformer
training: {validate_every: 2900}
