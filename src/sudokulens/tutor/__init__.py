"""Help for a player that gives away no more than was asked for."""
