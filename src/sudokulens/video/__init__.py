"""Following grids from frame to frame, and the clips and cameras that frames come from."""
