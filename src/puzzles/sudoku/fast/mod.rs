//! The `fast` solver, for every size of grid.
