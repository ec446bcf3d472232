"""The Decoder protocol and the one beam search."""
