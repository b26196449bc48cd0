"""The server: its routes, their bodies and guards, and the scheduler behind them."""
