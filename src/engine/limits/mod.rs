//! What long work may cost, and what it needs of the outside world.
//!
//! A front end makes one [`Platform`] from its clock, its way to cancel and its progress display.
//! Each job then gets a [`Budget`], which it polls as it goes and asks for memory and threads. A
//! budget that runs out returns a [`Stop`], which unwinds the job as an ordinary error.

mod budget;
pub mod cpu;
pub mod memory;
mod parallel;
mod platform;

pub use budget::{Budget, Limits, MIB, Stop};
pub use parallel::on_own_threads;
pub use platform::{Outlook, Platform, Progress, Supervisor, Work};
