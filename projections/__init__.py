"""Read models, replays and audits. All of them can be rebuilt from the log."""
