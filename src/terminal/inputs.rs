//! What to do with each thing that the command line names.

use std::path::Path;

use super::cli::{Mode, Request};
use super::spelling::Spelling;
use super::{Terminal, advice, batch, classic, repl, tables};
use crate::formats::Input;
use crate::lisp::source::Source;
use crate::verbs::data::Data;
use crate::verbs::finder::{Finder, extension};
use crate::verbs::game::current::CurrentGame;
use crate::verbs::game::{play, verbs};
use crate::verbs::interpreter::Interpreter;
use crate::verbs::load::is_script;
use crate::verbs::reading::EACH_LINE;
use crate::verbs::session::Session;
use crate::verbs::{Result, builtins, entered, query};

const STDIN: &str = "-";

pub fn run(interpreter: &mut Interpreter, request: &Request, terminal: &Terminal) -> Result<()> {
    let session = interpreter.session.clone();
    if let Some(action) = request.tables {
        tables::manage(action, &request.options, &session, &terminal.process.signals)?;
    } else if let Some(script) = &request.script {
        begin_program(request, terminal)?;
        interpreter.run_as_clisp(session.files.open(&script.path)?, &script.arguments)?;
    } else if request.mode == Mode::Play {
        play(request, &session)?;
    } else if request.paths().next().is_some() || !request.forms.is_empty() {
        run_named(interpreter, request, terminal)?;
    } else if !session.console.is_interactive() {
        run_file(interpreter, request, Path::new(STDIN), terminal)?;
    } else if request.is_constraint_solver {
        return Err("name a puzzle, as in `-s medium` or `-s my.txt`, or pipe one in".into());
    } else if request.mode != Mode::Solve {
        return Err("name a file of Sudokus, or pipe one in".into());
    } else {
        begin_program(request, terminal)?;
        return repl::run(interpreter, terminal);
    }
    session.note_ignored(&request.options);
    terminal.earlier.take().map_or(Ok(()), |mut earlier| earlier.finish())
}

/// From here on the user writes forms, and so keywords.
fn begin_program(request: &Request, terminal: &Terminal) -> Result<()> {
    if request.resume.is_some() {
        return Err("--resume is for files of puzzles, and not for a program".into());
    }
    terminal.streams.spelling.set(Spelling::Keywords);
    Ok(())
}

fn play(request: &Request, session: &Session) -> Result<()> {
    let mut names = request.paths().map(|path| Data::from(&*path.to_string_lossy()));
    let name = names.next();
    if names.next().is_some() {
        return Err("--play takes one file".into());
    }
    play::play(session, name.as_ref(), session.job(&request.options)).map(drop)
}

/// The files, and then the forms of `-e`.
fn run_named(interpreter: &mut Interpreter, request: &Request, terminal: &Terminal) -> Result<()> {
    for path in request.paths() {
        match run_file(interpreter, request, path, terminal) {
            // The other files of puzzles are still worth solving.
            Err(error)
                if request.files.len() > 1
                    && request.resume.is_none()
                    && !is_script(path)
                    && !error.is_from_program() =>
            {
                interpreter.session.output.error(&error.diagnostic());
            }
            result => result?,
        }
    }
    for text in &request.forms {
        begin_program(request, terminal)?;
        interpreter.evaluate(Source { name: "-e".into(), first_line: 1, text: text.clone() })?;
    }
    Ok(())
}

/// A saved game is resumed, a program is run, and any other file's puzzles are worked on.
fn run_file(
    interpreter: &mut Interpreter,
    request: &Request,
    path: &Path,
    terminal: &Terminal,
) -> Result<()> {
    let session = interpreter.session.clone();
    terminal.streams.spelling.set(Spelling::Flags);
    let is_stdin = path == Path::new(STDIN);
    let mut input = if is_stdin { terminal.stdin.take()? } else { open(path, request, &session)? };
    let only_solves = request.mode == Mode::Solve && !request.is_constraint_solver;
    if matches!(request.mode, Mode::Hint | Mode::Diagnose) && !is_script(path) {
        let job = session.job(&request.options);
        return match CurrentGame::resume(path, &mut input)? {
            Some(saved) if request.mode == Mode::Hint => advice::hint_in_game(saved, &session, job),
            Some(saved) => advice::for_file(position(&input, &saved), request.mode, &session, job),
            None => advice::for_file(input, request.mode, &session, job),
        };
    }
    if request.options.is_on(&EACH_LINE) && !is_script(path) {
        return batch::run(input, request, interpreter, terminal);
    }
    if let Some(saved) = CurrentGame::resume(path, &mut input)? {
        if only_solves && request.format.is_none() {
            return verbs::begin(&session, saved).map(drop);
        }
        input = position(&input, &saved);
    } else if is_script(path) || (!is_stdin && is_executable_script(path, &mut input)?) {
        begin_program(request, terminal)?;
        return interpreter.run_script(input);
    } else if is_stdin && only_solves && entered::holds_forms(&mut input)? {
        begin_program(request, terminal)?;
        terminal.stdin.put_back(input);
        return repl::run_piped(interpreter);
    }
    if request.is_constraint_solver && request.mode == Mode::Solve && !input.is_picture()? {
        input = classic::leniently(input, &request.options, &session)?;
    } else if classic::wants_solution_file(request, path)
        && !query::is_asked(&request.options)
        && classic::solve_csv(path, request, &session)?
    {
        return Ok(());
    }
    batch::run(input, request, interpreter, terminal)
}

/// A saved game's position, as a file of one puzzle.
fn position(input: &Input, saved: &CurrentGame) -> Input<'static> {
    Input::text(&input.name, 1, &saved.game.position().file_line())
}

/// A file, or else the built-in puzzle of that name.
fn open(path: &Path, request: &Request, session: &Session) -> Result<Input<'static>> {
    let name = path.display().to_string();
    if !session.files.is_file(path) {
        let finder = Finder::new(session, &request.options);
        if let Some(entry) = finder.named(&name) {
            return Ok(Input::text(&name, 1, &entry?.file_line()));
        }
        let was_meant_as_name =
            request.sudoku.as_deref() == Some(path) && extension(path).is_empty();
        if was_meant_as_name && !session.files.exists(path) {
            return Err(finder.unknown_name(&name));
        }
        if let Some(verb) = builtins::verbs().find(|verb| verb.name == name)
            && !session.files.exists(path)
        {
            let example = verb.example.replace('"', "\\\"");
            let advice = format!("a verb goes in a form, as in puzl -e \"{example}\"");
            return Err(
                format!("no file is named {name}; {advice}, and --help has the flags").into()
            );
        }
    }
    Ok(session.files.open(path)?)
}

fn is_executable_script(path: &Path, input: &mut Input) -> Result<bool> {
    Ok(path.extension().is_none()
        && input.peek_first(|_| true)?.is_some_and(|line| line.starts_with("#!/")))
}
