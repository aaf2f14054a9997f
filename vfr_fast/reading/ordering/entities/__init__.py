"""Who is being put in order, and where each is mentioned."""
