"""Kernels that are used only on a CPU."""
