"""A step's picture, for every face: `composing` makes a `Scene`, and `sketch` lays it out."""
