"""What a text orders by, when it speaks of more than one thing."""
