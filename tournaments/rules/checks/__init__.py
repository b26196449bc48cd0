"""The judge's rules, by subject. Each raises `Refused`, in words that serve the desk and `verify` alike."""
