"""The parts of `grow_vectors.py`."""
