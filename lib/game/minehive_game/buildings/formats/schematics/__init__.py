"""The files that building tools save: one module for each format, and `reading`, which tells them apart."""
