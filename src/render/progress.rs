//! The line on a terminal that shows a long search, or the building of a table.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::search::budget::Progress;

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct ProgressLine {
    shown: Mutex<Option<Shown>>,
}

struct Shown {
    bar: ProgressBar,
    drawn: Instant,
}

impl ProgressLine {
    pub fn clear(&self) {
        if let Some(shown) = self.shown.lock().ok().and_then(|mut shown| shown.take()) {
            shown.bar.finish_and_clear();
        }
    }

    fn draw(&self, template: &str, update: impl FnOnce(&ProgressBar)) {
        let Ok(mut shown) = self.shown.try_lock() else { return };
        if shown.as_ref().is_some_and(|shown| shown.drawn.elapsed() < FRAME) {
            return;
        }
        let bar = shown.take().map_or_else(ProgressBar::no_length, |shown| shown.bar);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        update(&bar);
        *shown = Some(Shown { bar, drawn: Instant::now() });
    }
}

impl Progress for ProgressLine {
    fn searching(&self, nodes: u64, elapsed: Duration) {
        if elapsed >= PATIENCE {
            self.draw("{wide_msg}", |bar| {
                let (nodes, seconds) = (HumanCount(nodes), elapsed.as_secs());
                bar.set_message(format!("searching: {nodes} nodes in {seconds} s (Ctrl-C stops)"));
            });
        }
    }

    fn working(&self, what: &str, done: u64, total: u64) {
        if done >= total {
            return self.clear();
        }
        self.draw("{msg} {wide_bar} {percent}%", |bar| {
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(what.to_owned());
        });
    }
}
