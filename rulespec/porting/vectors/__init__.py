"""The test vectors: which questions are asked, and the files that hold them."""
