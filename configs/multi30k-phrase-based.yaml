# English to German on Multi30k. A start for any corpus: set text.source and text.target.
text: {source: en, target: de}
phrase_based:
  order: 4
  longest_phrase: 5
