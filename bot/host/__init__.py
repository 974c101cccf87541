"""Running the bot as a process: settings, the first start, logging, stopping and backups."""
