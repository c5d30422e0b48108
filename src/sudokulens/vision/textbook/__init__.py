"""Published ways to find and read a grid, for comparison. `vision.methods` names them."""
