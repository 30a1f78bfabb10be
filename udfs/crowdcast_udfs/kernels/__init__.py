"""Compiled inner loops. Importing any module here loads numba."""
