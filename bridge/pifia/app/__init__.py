"""Everything that Pifia does."""
