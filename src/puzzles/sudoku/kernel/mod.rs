//! The vector kernel for 9x9 grids.
