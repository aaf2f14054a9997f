"""The strict grammar, which alone can lead to `certified`."""
