"""From what was asked for to a typed goal for a known team."""
