"""The vocabulary files, and the code that loads them."""
