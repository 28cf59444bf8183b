"""Storage and geometry of cells. Nothing here steps them."""
