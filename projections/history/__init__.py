"""What happened, straight from the log: a table's account, its replay and its audits."""
