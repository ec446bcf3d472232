"""Pixels in, vectors out: photo and video readers, backbones and HDF5 feature files."""
