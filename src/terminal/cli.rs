//! The command line. Flags, `--help`, the man page and completions come from the table of options.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, ValueHint, value_parser};
use clap_complete::Shell;
use strum::VariantNames;

use super::tables::TablesAction;
use crate::engine::limits::cpu::Level;
use crate::show::format::Format;
use crate::verbs::finder::extension;
use crate::verbs::options::{About, Options};
use crate::verbs::settings;

/// The first screen of `--help`.
const JOBS: &str = "\
Learn    puzl                            the REPL; (help) lists what it can do
         puzl board.txt                  five searches, with their node counts
         puzl lecture.puzl               run a script
Play     puzl --hint photo.jpg           the next step of a Sudoku
         puzl --explain grid.txt         every step, in words
         puzl --play grid.txt            a game on the full screen
Set      puzl -e \"(generate 'sudoku)\"    evaluate, then exit
         puzl --rate grids.txt           how hard each grid is
Collect  puzl --format line < grids.txt  one answer a line, on all cores
         puzl --distinct grids.txt       one of each set of equivalent grids

A board's goal is the spiral, unless you give --goal blank-last or another.";

const FOOTNOTES: &str = "\
For a Sudoku assignment:
  puzl -s medium -nv mrv   a Sudoku by AC-3 (also -sudoku and -next_var)
  puzl input.csv -v        write solution_input.csv, and print both grids

Exit status: 0 all solved, 1 something was unsolvable or gave up, 2 bad usage, bad input or a
script error, 130 interrupted.

Environment: PUZL_CACHE_DIR moves the tables, PUZL_SIMD=scalar|avx2|avx512 caps the instruction
set, PUZL_FROZEN_CLOCK=1 shows every time as zero, and NO_COLOR turns colour off.";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Solve,
    Explain,
    Hint,
    Diagnose,
    Rate,
    Canonical,
    Play,
}

#[derive(Default)]
pub struct Request {
    pub mode: Mode,
    pub forms: Vec<String>,
    pub files: Vec<PathBuf>,
    pub script: Option<Script>,
    /// The Sudoku of `-s`.
    pub sudoku: Option<PathBuf>,
    /// Whether `-s` or `-nv` asks for the constraint solver's habits.
    pub is_constraint_solver: bool,
    pub is_verbose: bool,
    pub tables: Option<TablesAction>,
    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    /// The file of results to go on with.
    pub resume: Option<PathBuf>,
    pub options: Options,
}

/// What follows `--script`.
pub struct Script {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

impl Request {
    /// Every input that it names, in the order in which they are read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let script = self.script.iter().map(|script| &script.path);
        self.sudoku.iter().chain(&self.files).chain(script).map(PathBuf::as_path)
    }
}

pub enum Command {
    Run(Request),
    Print(String),
}

/// Offers an option's names to `--help` and completion, and leaves judging a value to the option.
#[derive(Clone)]
struct Suggesting(fn() -> Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(self.0())
            .filter(|names| !names.is_empty())
            .map(|names| Box::new(names.into_iter().map(PossibleValue::new)) as _)
    }
}

fn flag(&About { name, value, summary, choices, .. }: &About) -> Arg {
    let arg = Arg::new(name)
        .long(name)
        .help(summary)
        .help_heading("Options that are also keywords")
        .value_parser(Suggesting(choices));
    let arg = if name == "algorithm" { arg.short('a') } else { arg };
    match value {
        "" => {
            arg.num_args(0..=1).require_equals(true).default_missing_value("t").value_name("t|nil")
        }
        _ => arg.value_name(value).allow_negative_numbers(true),
    }
}

fn instructions_in_use() -> &'static str {
    Level::best_up_to(super::process::instruction_cap().unwrap_or(Level::Scalar)).into()
}

fn command() -> clap::Command {
    let switch = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
    };
    let path = |name: &'static str| {
        Arg::new(name)
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::FilePath)
    };
    clap::Command::new("puzl")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(format!("{} (SIMD: {})", env!("CARGO_PKG_VERSION"), instructions_in_use()))
        .before_help(JOBS)
        .after_help(FOOTNOTES)
        .args_override_self(true)
        .max_term_width(100)
        .arg(
            path("files").action(ArgAction::Append).help(
                "Scripts (.puzl, .lsp, .lisp) to run, or files of puzzles to solve; - is stdin",
            ),
        )
        .arg(
            Arg::new("eval")
                .short('e')
                .long("eval")
                .value_name("FORMS")
                .action(ArgAction::Append)
                .allow_negative_numbers(true)
                .help("Evaluate, then exit"),
        )
        .arg(
            Arg::new("script")
                .value_parser(value_parser!(OsString))
                .value_hint(ValueHint::FilePath)
                .long("script")
                .value_names(["FILE", "ARG"])
                .num_args(1..)
                .allow_hyphen_values(true)
                .conflicts_with_all(["files", "eval", "sudoku", "mode"])
                .help("Run a program as CLISP does, with the rest of the line in *args*"),
        )
        .arg(
            path("sudoku")
                .short('s')
                .long("sudoku")
                .value_name("NAME|FILE")
                .help("Solve a Sudoku by AC-3"),
        )
        .arg(Arg::new("nv").long("nv").hide(true))
        .arg(
            switch("verbose", "For a CSV of one grid, also print the puzzle and its solution")
                .short('v'),
        )
        .arg(
            Arg::new("format")
                .long("format")
                .value_name("FORMAT")
                .ignore_case(true)
                .value_parser(PossibleValuesParser::new(Format::VARIANTS))
                .help("How to show results"),
        )
        .arg(
            path("output")
                .short('o')
                .long("output")
                .help("Write the results to this file, all at once"),
        )
        .arg(
            path("resume")
                .long("resume")
                .conflicts_with_all(["output", "eval", "script", "format", "verbose"])
                .conflicts_with_all(["explain", "hint", "diagnose", "canonical", "play", "tables"])
                .help("Add each result to this file as JSON, and skip the puzzles that it has"),
        )
        .arg(switch("explain", "Explain each Sudoku, step by step"))
        .arg(switch("hint", "Give the next step of each puzzle, in full"))
        .arg(switch("diagnose", "Find the typo in each Sudoku that has no solution or several"))
        .arg(switch("rate", "Rate each Sudoku"))
        .arg(switch("canonical", "Print each Sudoku's canonical form"))
        .arg(switch("play", "Play a puzzle or a saved game on the full screen"))
        .arg(
            Arg::new("tables")
                .long("tables")
                .value_name("ACTION")
                .value_parser(PossibleValuesParser::new(TablesAction::VARIANTS))
                .help("Manage the cached tables for boards"),
        )
        .arg(
            Arg::new("completions")
                .long("completions")
                .value_name("SHELL")
                .value_parser(value_parser!(Shell))
                .help("Print completions for a shell"),
        )
        .arg(switch("man", "Print the manual page"))
        .group(ArgGroup::new("mode").args([
            "explain",
            "hint",
            "diagnose",
            "rate",
            "canonical",
            "play",
            "tables",
            "completions",
            "man",
        ]))
        .args(settings::all().iter().map(|setting| flag(setting.about())))
}

/// The constraint solver's flags have one dash, or underscores.
fn respelled(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut is_flag = true;
    let respell = |argument: OsString| {
        is_flag &= argument != "--" && argument != "--script";
        let Some(text) = argument.to_str().filter(|_| is_flag) else { return argument };
        let (name, value) = text.split_at(text.find('=').unwrap_or(text.len()));
        match name {
            "-sudoku" => format!("--sudoku{value}").into(),
            "-nv" | "-next_var" | "--next_var" => format!("--nv{value}").into(),
            "--h" | "-help" => "--help".into(),
            _ => argument,
        }
    };
    arguments.into_iter().map(respell).collect()
}

pub fn parse(arguments: Vec<OsString>) -> Result<Command, String> {
    let matches = match command().try_get_matches_from(respelled(arguments)) {
        Ok(matches) => matches,
        Err(error)
            if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) =>
        {
            return Ok(Command::Print(error.to_string()));
        }
        Err(error) => {
            return Err(error
                .to_string()
                .trim_start_matches("error: ")
                .trim_end()
                .replace("\n\n", "\n"));
        }
    };
    let mut text = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("completions") {
        clap_complete::generate(shell, &mut command(), "puzl", &mut text);
    } else if matches.get_flag("man") {
        clap_mangen::Man::new(command()).render(&mut text).map_err(|error| error.to_string())?;
    } else {
        return request(&matches).map(Command::Run);
    }
    Ok(Command::Print(String::from_utf8_lossy(&text).into()))
}

fn request(matches: &ArgMatches) -> Result<Request, String> {
    let text = |name: &str| matches.get_one::<String>(name).map(String::as_str);
    let sudoku = matches.get_one::<PathBuf>("sudoku").cloned();
    let output = matches.get_one::<PathBuf>("output").cloned();
    if let Some(path) = output.as_ref().filter(|it| ["pdf", "png"].contains(&&*extension(it))) {
        let name = path.display();
        return Err(format!("-o writes text; to draw, use a form such as (export X \"{name}\")"));
    }
    let is_constraint_solver = sudoku.is_some() || text("nv").is_some();
    let modes = [
        ("explain", Mode::Explain),
        ("hint", Mode::Hint),
        ("diagnose", Mode::Diagnose),
        ("rate", Mode::Rate),
        ("canonical", Mode::Canonical),
        ("play", Mode::Play),
    ];
    let mode = modes.into_iter().find(|(name, _)| matches.get_flag(name));
    let resume = matches.get_one::<PathBuf>("resume").cloned();
    let format_of_output = || match resume {
        Some(_) => Some(Format::Json),
        None => extension(output.as_ref()?).parse().ok(),
    };
    Ok(Request {
        mode: mode.map_or(Mode::Solve, |(_, mode)| mode),
        forms: matches.get_many("eval").into_iter().flatten().cloned().collect(),
        files: matches.get_many("files").into_iter().flatten().cloned().collect(),
        script: script(matches),
        is_verbose: matches.get_flag("verbose"),
        tables: text("tables").and_then(|action| action.parse().ok()),
        format: text("format").and_then(|name| name.parse().ok()).or_else(format_of_output),
        sudoku,
        is_constraint_solver,
        output: output.filter(|path| path.as_os_str() != "-"),
        resume,
        options: options(matches, is_constraint_solver)?,
    })
}

fn script(matches: &ArgMatches) -> Option<Script> {
    let mut words = matches.get_raw("script")?;
    let path = words.next()?.into();
    Some(Script { path, arguments: words.map(|word| word.to_string_lossy().into()).collect() })
}

fn options(matches: &ArgMatches, is_constraint_solver: bool) -> Result<Options, String> {
    let mut options = Options::default();
    if is_constraint_solver {
        options.imply(&settings::KIND, "sudoku")?;
        options.imply(&settings::ALGORITHM, "ac3")?;
    }
    for setting in settings::all() {
        let name = setting.about().name;
        let old_spelling = matches.get_one::<String>("nv").filter(|_| name == "next-var");
        if let Some(value) = matches.get_one::<String>(name).or(old_spelling) {
            options.set(setting, value).map_err(|refusal| {
                match setting.about().takes_function {
                    true => {
                        format!("{refusal}. Your own function goes in a form: (solve X :{name} 'f)")
                    }
                    false => refusal,
                }
            })?;
        }
    }
    Ok(options)
}
