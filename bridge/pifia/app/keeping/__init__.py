"""What a tabletop keeps for Pifia, so that another computer, or the other kind of module, can carry on."""
