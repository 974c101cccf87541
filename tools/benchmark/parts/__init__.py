"""One file for each part of the benchmark. The files beside this folder serve all of them."""
