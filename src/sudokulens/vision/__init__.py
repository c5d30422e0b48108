"""From a picture to grids, cells, probabilities and a reading."""
