"""HTML: the printouts, the replay viewer and their drawings."""
