# Spanish to English on EuTrans, whose "please" moves from one end of a sentence to the other.
text: {source: es, target: en}
phrase_based:
  order: 5
  longest_phrase: 7
