"""What the host meets: settings, the first start, the log, running and stopping, and backups."""
