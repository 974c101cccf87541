"""Every slash command, button and form, grouped by feature."""
