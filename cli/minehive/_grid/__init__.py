"""`minehive grid`: a task file played with several models, modes and cooperation levels."""
