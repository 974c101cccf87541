"""What a player does at a table: join, bet, move and leave. Also time-outs and outages."""
