"""From results to places and prizes. Everything here is a pure function of a tournament."""
