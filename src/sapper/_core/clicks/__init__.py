"""How many clicks a board takes, for someone who knows its mines."""
