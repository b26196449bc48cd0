"""The commands of the command line. Each parses its arguments, calls the API, and prints."""
