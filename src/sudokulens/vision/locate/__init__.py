"""Finding the grids of a picture, and the place of each cell."""
