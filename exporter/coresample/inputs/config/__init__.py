"""What users write to steer an analysis: the config file, a rules file and option values."""
