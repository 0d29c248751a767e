//! A diagnosis, in sentences and as a grid with the cells at fault marked.

use super::variant::rule_text;
use super::{picture, view, words};
use crate::engine::sudoku::Sudoku;
use crate::engine::sudoku::diagnose::{Cure, Diagnosis};
use crate::engine::sudoku::digits::EMPTY;
use crate::engine::sudoku::grid::Candidate;
use crate::engine::sudoku::shape::{Cell, Shape};
use crate::engine::sudoku::variant::Rule;
use crate::show::exit::Exit;
use crate::show::picture::Ink;
use crate::show::record::Record;
use crate::show::text::Text;
use crate::show::verdict::Verdict;
use crate::words::counted;

#[derive(Default)]
struct Findings {
    solutions: u64,
    /// The cells at fault, or those that vary.
    cells: Vec<Cell>,
    /// Each is enough by itself.
    fixes: Vec<String>,
    sentences: Vec<String>,
}

pub fn verdict(puzzle: &Sudoku, diagnosis: &Diagnosis) -> Verdict {
    let shape = puzzle.shape();
    let Findings { solutions, cells, fixes, sentences } = match diagnosis {
        Diagnosis::Proper => Findings {
            solutions: 1,
            sentences: vec!["nothing is wrong: it has exactly one solution".into()],
            ..Findings::default()
        },
        Diagnosis::WrongClues { core, changes } => wrong_clues(puzzle, core, changes),
        Diagnosis::WrongRules { core, is_least } => wrong_rules(puzzle, core, *is_least),
        Diagnosis::WrongMarks { missing } => wrong_marks(shape, missing),
        Diagnosis::Several { solutions, may_be_more, varying, cure } => {
            several(shape, *solutions, *may_be_more, varying, cure)
        }
    };
    let places: Vec<String> = cells.iter().map(|&cell| shape.position(cell).to_string()).collect();
    let fields = Record::default()
        .with("solutions", solutions)
        .with("cells", places.join(" "))
        .with("fixes", fixes.join(", "))
        .with("fixed", diagnosis.mended(puzzle).map(|mended| mended.to_string()));
    let grid = puzzle.grid();
    Verdict {
        sentences,
        fields,
        figure: if cells.is_empty() { Text::new() } else { view::grid(puzzle, grid, &cells) },
        picture: Some(picture::marked(puzzle, grid, &cells, Ink::Removed)),
        exit: if solutions == 0 { Exit::Unsolved } else { Exit::Success },
        ..Verdict::default()
    }
}

fn wrong_clues(puzzle: &Sudoku, core: &[Cell], changes: &[Candidate]) -> Findings {
    let shape = puzzle.shape();
    let held = |&cell: &Cell| puzzle.grid().candidate_at(cell);
    let fix = |change: &Candidate| {
        let old = words::candidate(shape, held(&change.cell));
        match change.digit {
            EMPTY => format!("remove {old}"),
            digit => format!("change {old} to {}", shape.symbol(digit)),
        }
    };
    let fixes: Vec<String> = changes.iter().map(fix).collect();
    let noun = if core.iter().all(|&cell| puzzle.is_clue(cell)) { "clue" } else { "digit" };
    let cause = format!(
        "it has no solution. These {} conflict together, and each is part of the conflict: {}",
        counted(core.len(), noun),
        words::candidates(shape, core.iter().map(held))
    );
    let cure = if fixes.is_empty() {
        format!(
            "no change to one {noun} gives exactly one solution; \
             check the marked {noun}s against the source"
        )
    } else {
        format!("each of these changes gives exactly one solution: {}", fixes.join("; "))
    };
    Findings { solutions: 0, cells: core.to_vec(), fixes, sentences: vec![cause, cure] }
}

fn wrong_rules(puzzle: &Sudoku, core: &[usize], is_least: bool) -> Findings {
    let rules = core.iter().map(|&place| &puzzle.rules()[place]);
    let mut cells: Vec<Cell> = rules.clone().flat_map(Rule::cells).collect();
    cells.sort_unstable();
    cells.dedup();
    let texts: Vec<String> = rules.map(|rule| rule_text(rule, puzzle.shape())).collect();
    let claim = match core.len() {
        1 => "This rule cannot hold".to_owned(),
        count if is_least => {
            format!("These {count} rules conflict together, and each is part of the conflict")
        }
        count => format!("These {count} rules cannot all hold"),
    };
    let cause = format!("it has no solution, whatever its clues. {claim}: {}", texts.join(" "));
    Findings { solutions: 0, cells, fixes: Vec::new(), sentences: vec![cause] }
}

fn wrong_marks(shape: Shape, missing: &[Candidate]) -> Findings {
    let cells: Vec<Cell> = missing.iter().map(|mark| mark.cell).collect();
    let marks: Vec<String> = missing.iter().map(|&mark| words::candidate(shape, mark)).collect();
    let fix = format!("put back {}", marks.join(" and "));
    let sentences = vec![
        format!(
            "it has no solution, since the pencil marks of {} lack the right digit",
            words::cells(shape, cells.iter().copied())
        ),
        format!("to give it one, {fix}"),
    ];
    Findings { solutions: 0, cells, fixes: vec![fix], sentences }
}

fn several(
    shape: Shape,
    solutions: u64,
    may_be_more: bool,
    varying: &[Cell],
    cure: &Cure,
) -> Findings {
    let cause = format!(
        "it has {}{solutions} solutions, which differ in {}: {}",
        if may_be_more { "at least " } else { "" },
        counted(varying.len(), "cell"),
        words::cells(shape, varying.iter().copied())
    );
    let mut fixes = Vec::new();
    let cure = match cure {
        Cure::AnyOneOf(clues) => {
            fixes.extend(clues.iter().map(|&clue| words::candidate(shape, clue)));
            format!("any one of these clues makes it unique: {}", fixes.join(", "))
        }
        Cure::AllOf(clues) => format!(
            "no one clue makes it unique, but these {} together do: {}",
            clues.len(),
            words::candidates(shape, clues.iter().copied())
        ),
    };
    Findings { solutions, cells: varying.to_vec(), fixes, sentences: vec![cause, cure] }
}
