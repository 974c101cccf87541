"""Everything that players see: the text, buttons and pictures of boards and replies."""
