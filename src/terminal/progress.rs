//! The line on a terminal that shows a long search, a batch or the building of a table, and the
//! notes that a log gets instead.

use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::engine::limits::Progress;

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const MESSAGE_ALONE: &str = "{wide_msg}";

#[derive(Default)]
pub struct ProgressLine {
    drawn: Mutex<Option<Drawn>>,
}

struct Drawn {
    bar: ProgressBar,
    at: Instant,
}

/// How far a batch has come.
pub struct BatchProgress {
    pub puzzles: u64,
    pub bytes: u64,
    /// The size of the input, unless that is a pipe.
    pub total_bytes: Option<u64>,
    pub elapsed: Duration,
}

/// For a stderr that is no terminal.
#[derive(Default)]
pub struct ProgressLog {
    /// The minute of the run in which it last told of a search.
    minute: AtomicU64,
}

impl ProgressLog {
    pub fn report(&self, progress: Progress, now: Duration) {
        let minute = now.as_secs() / 60;
        let is_due = match progress {
            Progress::Searching { outlook, .. } => {
                outlook.is_some() && self.minute.fetch_max(minute, Relaxed) < minute
            }
            Progress::LargerTables { .. } => true,
            Progress::Working { .. } => false,
        };
        if is_due {
            write_note(progress);
        }
    }
}

fn write_note(progress: Progress) {
    // With stderr closed there is nobody left to tell.
    let _ = std::io::stderr().write_all(format!("note: {progress}\n").as_bytes());
}

impl ProgressLine {
    pub fn clear(&self) {
        if let Some(drawn) = self.drawn.lock().ok().and_then(|mut drawn| drawn.take()) {
            drawn.bar.finish_and_clear();
        }
    }

    pub fn report(&self, progress: Progress) {
        match progress {
            Progress::Searching { elapsed, .. } if elapsed < PATIENCE => {}
            Progress::Searching { .. } => {
                self.draw(MESSAGE_ALONE, |bar| {
                    bar.set_message(format!("{progress} (Ctrl-C stops)"))
                });
            }
            Progress::LargerTables { .. } => {
                self.clear();
                write_note(progress);
            }
            Progress::Working { done, total, .. } if done >= total => self.clear(),
            Progress::Working { work, done, total } => {
                self.draw("{msg} {wide_bar} {percent}%", |bar| {
                    bar.set_length(total);
                    bar.set_position(done);
                    bar.set_message(work.to_string());
                });
            }
        }
    }

    pub fn report_batch(&self, progress: BatchProgress) {
        let BatchProgress { puzzles, bytes, total_bytes, elapsed } = progress;
        if elapsed < PATIENCE / 2 {
            return;
        }
        let per_second = (puzzles as f64 / elapsed.as_secs_f64()) as u64;
        let pace = format!("{} puzzles, {}/s", HumanCount(puzzles), HumanCount(per_second));
        let Some(total) = total_bytes else {
            return self.draw(MESSAGE_ALONE, |bar| bar.set_message(pace));
        };
        let left = elapsed.mul_f64(total.saturating_sub(bytes) as f64 / bytes.max(1) as f64);
        self.draw("{wide_bar} {percent}% {msg}", |bar| {
            bar.set_length(total);
            bar.set_position(bytes);
            bar.set_message(format!("{pace}, {} left", HumanDuration(left)));
        });
    }

    fn draw(&self, template: &str, update: impl FnOnce(&ProgressBar)) {
        let Ok(mut drawn) = self.drawn.try_lock() else { return };
        if drawn.as_ref().is_some_and(|drawn| drawn.at.elapsed() < FRAME) {
            return;
        }
        let bar = drawn.take().map_or_else(ProgressBar::no_length, |drawn| drawn.bar);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        update(&bar);
        *drawn = Some(Drawn { bar, at: Instant::now() });
    }
}
