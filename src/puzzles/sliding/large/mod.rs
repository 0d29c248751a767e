//! Good answers for boards too large to solve optimally.
