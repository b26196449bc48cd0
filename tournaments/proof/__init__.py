"""Proof: verifying a log, and carrying one in a bundle."""
