//! The terminal's front end: the command line, the REPL, batches, the full screen, files and
//! signals. [`run`] reads the command line, builds the interpreter, and hands it each input.

mod advice;
mod batch;
mod classic;
mod cli;
mod completion;
mod console;
mod files;
mod inputs;
mod paint;
mod process;
mod progress;
mod repl;
mod resume;
mod screen;
mod signals;
mod spelling;
mod streams;
mod tables;

use std::cell::RefCell;
use std::io::IsTerminal;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use self::cli::{Command, Request};
use self::console::{Keyboard, Stdin};
use self::files::Disk;
use self::process::Process;
use self::resume::Earlier;
use self::streams::Streams;
use crate::engine::limits::Platform;
use crate::lisp::error::Cause;
use crate::show::exit::Exit;
use crate::verbs::Result;
use crate::verbs::frontend::{Console, Frontend, Screen};
use crate::verbs::interpreter::Interpreter;
use crate::verbs::job::Resources;
use crate::verbs::output::Output;

/// This front end's own parts, which the interpreter knows only by their traits.
pub struct Terminal {
    process: Arc<Process>,
    streams: Rc<Streams>,
    disk: Rc<Disk>,
    stdin: Rc<Stdin>,
    keyboard: Rc<Keyboard>,
    /// The results that `--resume` has found.
    earlier: RefCell<Option<Earlier>>,
}

/// Returns the exit status.
pub fn run() -> u8 {
    let process = Process::new();
    let status = match cli::parse(std::env::args_os().collect()) {
        Ok(Command::Run(request)) => serve(&request, &process),
        Ok(Command::Print(text)) => print(&text, &process),
        Err(message) => Err(message.into()),
    };
    status.unwrap_or_else(|error| {
        if error.is_interruption() {
            return Exit::Interrupted as u8;
        }
        Streams::standard(&process).error(&error.diagnostic());
        Exit::Error as u8
    })
}

fn print(text: &str, process: &Arc<Process>) -> Result<u8> {
    process::instruction_cap()?;
    let streams = Streams::standard(process);
    streams.write(text.as_bytes());
    streams.finish(true)?;
    Ok(Exit::Success as u8)
}

fn serve(request: &Request, process: &Arc<Process>) -> Result<u8> {
    let terminal = Terminal::new(request, process)?;
    let frontend = terminal.frontend(request)?;
    let mut interpreter =
        Interpreter::new(frontend, request.options.clone(), process::language_stack());
    let result = inputs::run(&mut interpreter, request, &terminal);
    terminal.conclude(result, &interpreter.session.output)
}

impl Terminal {
    fn new(request: &Request, process: &Arc<Process>) -> Result<Self> {
        let signals = &process.signals;
        let written = request.output.as_deref().or(request.resume.as_deref());
        let disk = Disk::new(signals.clone(), written);
        let mut earlier = None;
        let streams = match written {
            Some(path)
                if disk.is_stdin_the_output() || request.paths().any(|it| disk.is_output(it)) =>
            {
                let flag = if request.resume.is_some() { "--resume" } else { "-o" };
                let path = path.display();
                return Err(format!("{path} is also an input; give {flag} another name").into());
            }
            Some(path) if request.resume.is_some() => {
                let (found, file) = Earlier::open(path)?;
                earlier = Some(found);
                Streams::adding_to(process, file, path)
            }
            Some(path) => Streams::to_file(process, path)?,
            None => Streams::standard(process),
        };
        Ok(Self {
            process: process.clone(),
            streams: Rc::new(streams),
            disk: Rc::new(disk),
            stdin: Rc::new(Stdin::new(signals.clone())),
            keyboard: Rc::new(Keyboard::new(signals.clone())),
            earlier: RefCell::new(earlier),
        })
    }

    fn frontend(&self, request: &Request) -> Result<Frontend> {
        let console: Rc<dyn Console> =
            if std::io::stdin().is_terminal() { self.keyboard.clone() } else { self.stdin.clone() };
        Ok(Frontend {
            format: request.format.unwrap_or_default(),
            screen: self.streams.clone(),
            files: self.disk.clone(),
            console,
            full_screen: Box::new(screen::TerminalScreen::new(self.process.signals.clone())),
            resources: Resources {
                platform: Platform::new(self.process.clone(), process::instruction_cap()?),
                tables: tables::cache(&self.process.signals),
                cores: LazyLock::new(process::count_cores),
                fresh_seed: process::fresh_seed,
                unix_time: || std::time::UNIX_EPOCH.elapsed().unwrap_or_default(),
            },
        })
    }

    /// Reports how the work ended, finishes the output, and gives the exit status.
    fn conclude(&self, result: Result<()>, output: &Output) -> Result<u8> {
        // A write that fails cancels the work, and is reported when the output is finished.
        let was_interrupted = self.process.signals.is_cancelled() && !self.streams.has_failed();
        let mut is_complete = !self.disk.was_output_wanted_as_input();
        let mut chosen_status = None;
        match result {
            Err(error) if let Cause::Quit(status) = *error.0 => chosen_status = status,
            _ if was_interrupted => {
                is_complete = false;
                chosen_status = Some(Exit::Interrupted as u8);
            }
            Ok(()) => {}
            Err(error) => {
                is_complete = false;
                if !error.is_interruption() {
                    output.error(&error.diagnostic());
                }
            }
        }
        output.fresh_line();
        self.streams.finish(is_complete)?;
        if self.disk.was_output_wanted_as_input() && output.exit() != Exit::Error {
            return Err("the file of -o is also an input, so it was left as it was".into());
        }
        Ok(chosen_status.unwrap_or(output.exit() as u8))
    }
}
