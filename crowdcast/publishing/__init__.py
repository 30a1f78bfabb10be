"""What becomes of a build's tables. `policy` decides, and a `Results` carries it out."""
