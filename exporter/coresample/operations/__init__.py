"""What a user can ask for, whichever surface is used: export, check, save, verify and open."""
