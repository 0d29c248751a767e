//! The program: the command line, the REPL, scripts, batches and the full screen.

mod batch;
mod classic;
mod cli;
mod completion;
mod consoles;
#[cfg(fuzzing)]
pub mod fuzz;
mod inputs;
mod screen;
mod session;
mod tables;
mod task;
mod verbs;

use std::io::Write;

use crate::exit::Exit;
use crate::lang::error::{Cause, Result};
use crate::lang::interpreter::{Interpreter, STACK_BYTES};
use crate::render::output::Output;
use crate::{cpu, interrupt};
use cli::{Command, Request};

/// The status with which Rust ends after a panic.
const PANICKED: u8 = 101;

/// Returns the exit status.
pub fn run() -> u8 {
    match cpu::cap().and_then(|_| cli::parse(std::env::args_os().collect())) {
        // Files of puzzles need no deep stack, and start sooner without a thread.
        Ok(Command::Run(request)) if inputs::has_only_puzzles(&request) => {
            serve(&request).unwrap_or_else(fail)
        }
        Ok(Command::Run(request)) => {
            let thread = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || serve(&request).unwrap_or_else(fail));
            thread.map_or_else(
                |error| fail(format!("cannot start: {error}")),
                |thread| thread.join().unwrap_or(PANICKED),
            )
        }
        Ok(Command::Print(text)) => {
            // A closed pipe, as in `puzl --help | head`, is no failure.
            let _ = std::io::stdout().write_all(text.as_bytes());
            Exit::Success as u8
        }
        Err(message) => fail(message),
    }
}

fn fail(message: String) -> u8 {
    Output::stdout(Default::default()).error(message);
    Exit::Error as u8
}

fn serve(request: &Request) -> Result<u8, String> {
    interrupt::catch_ctrl_c();
    let output = match &request.output {
        Some(path) => inputs::refuse_overwriting(request, path)
            .and_then(|()| Output::file(request.format.unwrap_or_default(), path))?,
        None => Output::stdout(request.format.unwrap_or_default()),
    };
    let stdin = consoles::Stdin::default();
    let mut interpreter = Interpreter::new(verbs::groups(), output, consoles::open(&stdin));
    interpreter.set_defaults(request.options.clone());
    let result = inputs::run(&mut interpreter, request, &stdin);
    conclude(interpreter, result)
}

fn conclude(interpreter: Interpreter, result: Result<()>) -> Result<u8, String> {
    let mut output = interpreter.output;
    let was_interrupted = interrupt::requested() && !output.has_failed();
    let (is_complete, status) = match result.as_ref().map_err(|error| (&*error.0, error)) {
        Err((Cause::Quit(status), _)) => (true, *status),
        _ if was_interrupted => (false, Some(Exit::Interrupted as u8)),
        Ok(()) => (true, None),
        Err((Cause::Interrupted, _)) => {
            (false, (!output.has_failed()).then_some(Exit::Interrupted as u8))
        }
        Err((_, error)) => {
            output.error(error.diagnostic());
            (false, None)
        }
    };
    output.finish(is_complete).map(|exit| status.unwrap_or(exit as u8))
}
