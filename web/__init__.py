"""The HTTP API and all HTML: printouts, the replay viewer and the live pages."""
