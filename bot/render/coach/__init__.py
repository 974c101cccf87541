"""The text of hints, reviews, practice, the chart and the help."""
