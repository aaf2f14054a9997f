"""The compiled bindings, one extension module for each part of the C library."""
