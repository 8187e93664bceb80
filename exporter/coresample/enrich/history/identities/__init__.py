"""Works out which names and email addresses in a history belong to one person."""
