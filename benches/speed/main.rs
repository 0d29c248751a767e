//! puzl against its peers, in one run. `docs/performance.md` says how to run it and name the peers.

mod baselines;
mod boards;
#[path = "../../tests/cli/drawing.rs"]
#[allow(dead_code, reason = "the tests draw more kinds of picture")]
mod drawing;
mod language;
mod measure;
mod photos;
mod problems;
#[path = "../../tests/cli/referee.rs"]
mod referee;
mod release;
mod sudoku;
#[path = "../../tests/cli/variant_referee.rs"]
mod variant_referee;

use measure::Bench;

type Section = fn(&Bench);

const SECTIONS: [(&str, Section); 17] = [
    ("start", boards::start),
    ("language", language::language),
    ("textbook", boards::textbook),
    ("fifteen", boards::fifteen),
    ("hardest", boards::hardest),
    ("twenty-four", boards::twenty_four),
    ("large", boards::large),
    ("kernel", sudoku::kernel),
    ("big-grids", sudoku::big_grids),
    ("strategies", sudoku::strategies),
    ("logic", sudoku::logic),
    ("scale", sudoku::scale),
    ("collections", sudoku::collections),
    ("problems", problems::problems),
    ("constraints", problems::constraints),
    ("photos", photos::photos),
    ("release", release::release),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let Some(bench) = Bench::new() else {
        return eprintln!("Set PUZL_CORPUS to the folder of benchmark puzzles.");
    };
    print!("{}", bench.once("puzl --version").stdout);
    for (name, section) in SECTIONS
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("\n{name}");
        section(&bench);
    }
}
