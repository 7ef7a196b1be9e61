"""Jac. Only the modules under ``worker`` import jaclang, and only sandbox workers import those."""
