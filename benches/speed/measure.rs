//! Times whole processes.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

use crate::referee;

/// A quick command is run again until this many seconds have gone, and its best time counts.
const REPEAT_FOR: f64 = 1.5;
const FEWEST_TURNS: usize = 5;

pub struct Bench {
    corpus: PathBuf,
    scratch: TempDir,
}

pub struct Measured {
    pub seconds: f64,
    pub stdout: String,
}

impl Bench {
    pub fn new() -> Option<Self> {
        Some(Self {
            corpus: fs::canonicalize(std::env::var_os("PUZL_CORPUS")?).ok()?,
            scratch: TempDir::new().ok()?,
        })
    }

    pub fn corpus(&self, name: &str) -> String {
        self.corpus.join(name).display().to_string()
    }

    pub fn scratch(&self, name: &str, contents: &str) -> String {
        fs::write(self.scratch.path().join(name), contents).unwrap();
        self.scratch.path().join(name).display().to_string()
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.scratch.path().join("cache"));
    }

    /// Words, with no shell: leading `NAME=VALUE`s, the program, its arguments, and perhaps `< FILE`.
    fn attempt(&self, line: &str) -> Option<Measured> {
        let (line, input) = line.split_once(" < ").unwrap_or((line, "/dev/null"));
        let words: Vec<&str> = line
            .split(' ')
            .map(|word| if word == "puzl" { env!("CARGO_BIN_EXE_puzl") } else { word })
            .collect();
        let (variables, words) =
            words.split_at(words.iter().take_while(|word| word.contains('=')).count());
        let (mut command, output) = (Command::new(words[0]), self.scratch.path().join("stdout"));
        command.args(&words[1..]).current_dir(&self.scratch).env("PUZL_CACHE_DIR", "cache");
        command.envs(variables.iter().filter_map(|word| word.split_once('=')));
        command
            .stdin(fs::File::open(input).unwrap())
            .stdout(fs::File::create(&output).unwrap())
            .stderr(Stdio::null());
        let started = Instant::now();
        let status = command.status().ok()?.code();
        let seconds = started.elapsed().as_secs_f64();
        // CaDiCaL exits with 10 when it finds a solution.
        assert!(matches!(status, Some(0 | 10)), "`{line}` exited with {status:?}");
        let is_small = fs::metadata(&output).unwrap().len() < 1 << 26;
        Some(Measured {
            seconds,
            stdout: if is_small { fs::read_to_string(output).unwrap() } else { String::new() },
        })
    }

    pub fn once(&self, line: &str) -> Measured {
        self.attempt(line).unwrap_or_else(|| panic!("cannot run `{line}`"))
    }

    /// `None` if the program is not installed.
    pub fn best(&self, line: &str) -> Option<Measured> {
        let (started, mut best) = (Instant::now(), self.attempt(line)?);
        while started.elapsed().as_secs_f64() < REPEAT_FOR {
            best.seconds = best.seconds.min(self.once(line).seconds);
        }
        Some(best)
    }

    pub fn time(&self, line: &str) -> f64 {
        self.best(line).unwrap_or_else(|| panic!("cannot run `{line}`")).seconds
    }

    /// The peak resident memory, by GNU time.
    pub fn mebibytes(&self, line: &str) -> f64 {
        self.attempt(&format!("/usr/bin/time -o peak -f %M {line}")).map_or(f64::NAN, |_| {
            fs::read_to_string(self.scratch.path().join("peak"))
                .unwrap()
                .trim()
                .parse::<f64>()
                .unwrap()
                / 1024.0
        })
    }

    pub fn peer(&self, name: &str, file: &str) -> Option<Measured> {
        self.best(&peer_command(name, file)?)
    }

    /// The times that a peer prints for itself, in seconds, one a line.
    pub fn reported_seconds(&self, name: &str, file: &str) -> Option<Vec<f64>> {
        let printed = self.attempt(&peer_command(name, file)?)?.stdout;
        Some(printed.lines().map(|line| line.parse().unwrap()).collect())
    }

    /// The best time of each. They take turns, so that a machine's slow spells fall on them alike.
    pub fn race(&self, lines: &[&str]) -> Vec<f64> {
        let (started, mut best) = (Instant::now(), vec![f64::MAX; lines.len()]);
        let is_early = || started.elapsed().as_secs_f64() < REPEAT_FOR * lines.len() as f64;
        for _ in (0..).take_while(|&turn| turn < FEWEST_TURNS || is_early()) {
            for (best, line) in best.iter_mut().zip(lines) {
                *best = best.min(self.once(line).seconds);
            }
        }
        best
    }
}

/// The command in `PUZL_PEER_NAME`, with `{}` for the file.
pub fn peer_command(name: &str, file: &str) -> Option<String> {
    Some(std::env::var(format!("PUZL_PEER_{name}")).ok()?.replace("{}", file))
}

impl Measured {
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Results in JSON, each of which must be right.
    pub fn verified(&self) -> Vec<Value> {
        let results = self.json();
        assert!(!results.is_empty() && results.iter().all(referee::accepts));
        results
    }

    pub fn total(&self, field: &str) -> f64 {
        self.verified().iter().filter_map(|result| result[field].as_f64()).sum()
    }
}

/// The ratio is how many times faster puzl is.
pub fn compare(work: &str, ours: f64, peer: &str, theirs: Option<f64>) {
    let theirs = theirs
        .map_or("not run".into(), |theirs| format!("{theirs:.4} s, ratio {:.2}", theirs / ours));
    println!("  {work:<44} {ours:>9.4} s   {peer}: {theirs}");
}

pub fn note(what: &str, figure: String) {
    println!("  {what:<44} {figure}");
}
