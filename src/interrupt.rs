//! The Ctrl-C flag. Long work polls it and unwinds as an ordinary error.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

pub fn clear() {
    REQUESTED.store(false, Ordering::Relaxed);
}

#[inline]
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
