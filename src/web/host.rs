//! The worker that holds the engine: its clock, its Stop button, and its way to reach the page.
//! `page/engine/host.ts` is the other half.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::full_screen::Recording;
use super::screen::Figure;
use crate::engine::limits::{Progress, Supervisor};

/// The least time between two reports of progress.
const REPORT_MILLISECONDS: u64 = 100;

#[wasm_bindgen(raw_module = "../engine/host.ts")]
extern "C" {
    #[wasm_bindgen(js_name = milliseconds)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = unixMilliseconds)]
    fn unix_milliseconds() -> f64;

    #[wasm_bindgen(js_name = randomWord)]
    fn random_word() -> u32;

    #[wasm_bindgen(js_name = isStopped)]
    pub fn is_stopped() -> bool;

    pub fn print(role: &str, text: &str, is_aside: bool);

    #[wasm_bindgen(js_name = emit)]
    fn emit_json(event: &str);

    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer_file(name: &str, bytes: &[u8]);

    /// Waits for the user to type a line. There is none at the end of the input.
    pub fn ask(prompt: &str) -> Option<String>;

    #[wasm_bindgen(js_name = notePanic)]
    pub fn note_panic(message: &str);
}

/// What happens while a request is served, beside printing.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// `share` is how much of the work is done, if that is known.
    Progress {
        words: String,
        share: Option<f64>,
    },
    Figure(Figure),
    Recording(Recording),
    /// A value as data, for the page's own commands.
    Value {
        summary: String,
        records: Vec<serde_json::Value>,
    },
    /// `play` was called on this game.
    Play {
        saved: String,
    },
}

pub fn emit(event: &Event) {
    emit_json(&json!(event).to_string());
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub fn unix_time() -> Duration {
    Duration::from_secs_f64(unix_milliseconds() / 1000.0)
}

pub fn fresh_seed() -> u64 {
    u64::from(random_word()) << 32 | u64::from(random_word())
}

#[derive(Default)]
pub struct Worker {
    /// In milliseconds.
    next_report: AtomicU64,
}

impl Supervisor for Worker {
    fn now(&self) -> Duration {
        now()
    }

    fn is_cancelled(&self) -> bool {
        is_stopped()
    }

    fn report(&self, progress: Progress) {
        let time = milliseconds() as u64;
        if time < self.next_report.load(Relaxed) {
            return;
        }
        self.next_report.store(time + REPORT_MILLISECONDS, Relaxed);
        let share = match progress {
            Progress::Working { done, total, .. } => Some(done as f64 / total.max(1) as f64),
            Progress::Searching { .. } | Progress::LargerTables { .. } => None,
        };
        emit(&Event::Progress { words: progress.to_string(), share });
    }
}
