//! Runs the binary in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const PUZL: &str = env!("CARGO_BIN_EXE_puzl");
pub const SUDOKU: &str =
    "..8....2723.9.7...7.42.....5......7..4..1..8..2......3.....51.8...4.2.5965....4..";
pub const BOARD: &str = "1 3 4/8 6 2/7 0 5";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(&'static str, PathBuf)>,
}

pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

impl Sandbox {
    /// Tables are shared between tests, and between runs of them.
    pub fn new() -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
        Self { folder: TempDir::new().unwrap(), variables: vec![("PUZL_CACHE_DIR", cache)] }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<PathBuf>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("HOME", self.folder.path())
            .env("PUZL_FROZEN_CLOCK", "1");
        command.env_remove("NO_COLOR").env_remove("XDG_STATE_HOME").env("TERM", "xterm-256color");
        command.envs(self.variables.iter().map(|(name, value)| (name, value)));
        command
    }

    pub fn piped(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(PUZL);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.piped(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // puzl may stop reading early, which is no fault of the test.
        std::thread::spawn(move || drop(stdin.write_all(&input)));
        Ran::of(child.wait_with_output().unwrap())
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.feed(arguments, "")
    }

    pub fn eval(&self, forms: &str) -> Ran {
        self.run(&["-e", forms])
    }

    /// A shell command, with `puzl` on the path.
    pub fn shell(&self, line: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(PUZL).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        Ran::of(
            self.program("sh")
                .args(["-c", line])
                .env("PATH", path)
                .stdin(Stdio::null())
                .output()
                .unwrap(),
        )
    }

    /// Each program with what it printed.
    pub fn transcript(&self, programs: &[&str]) -> String {
        programs.iter().map(|forms| format!("> {forms}\n{}\n", self.eval(forms).whole())).collect()
    }

    /// The JSON results for an input.
    pub fn results(&self, flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
        self.feed(&[&["--format", "json"], flags].concat(), input).json()
    }

    /// The puzzles that some forms make, one a line.
    pub fn lines(&self, forms: &str) -> String {
        self.run(&["--format", "line", "-e", forms]).succeeded()
    }
}

impl Ran {
    fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            status: output.status.code().expect("it was killed"),
        }
    }

    pub fn whole(&self) -> String {
        let stderr: String = self.stderr.lines().map(|line| format!("! {line}\n")).collect();
        let status =
            if self.status == 0 { String::new() } else { format!("[exit {}]\n", self.status) };
        format!("{}{stderr}{status}", self.stdout)
    }

    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{}", self.whole());
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// Whether a program that only some tests need is there. CI has them all, and so insists.
pub fn has(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("PUZL_ALL_TOOLS").is_none(), "{program} is missing");
    is_there
}
