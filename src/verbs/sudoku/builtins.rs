//! The verbs that only Sudokus have.

use super::settings::{SYMMETRY, TECHNIQUE};
use super::{SUDOKU, collection, hint};
use crate::engine::sudoku::{self, Sudoku};
use crate::show::sudoku as shown;
use crate::show::verdict::Verdict;
use crate::verbs::call::Call;
use crate::verbs::data::Data;
use crate::verbs::entry::Entry;
use crate::verbs::finder::one_or_list;
use crate::verbs::game::sudoku as game;
use crate::verbs::job::Job;
use crate::verbs::options::Settings;
use crate::verbs::options::common::LIMIT;
use crate::verbs::present::present;
use crate::verbs::verb::Verb;
use crate::verbs::{Result, settings};

pub static VERBS: &[Verb] = &[
    Verb {
        name: "sudoku",
        parameters: "&optional puzzle",
        summary: "Prints a Sudoku beside its solution",
        example: "(sudoku 'evil :algorithm 'ordered-values)",
        options: || settings::solving_only(&SUDOKU),
        run: |call| present(call, &SUDOKU),
    },
    Verb {
        name: "count-solutions",
        parameters: "puzzle",
        summary: "How many solutions a Sudoku or a CSP has, up to :limit (a million by default); also of each of a list",
        example: "(count-solutions \"1... .... .... ....\" :limit 100)",
        options: || [vec![&LIMIT as _], analysing()].concat(),
        run: collection::count_solutions,
    },
    Verb {
        name: "minimize",
        parameters: "puzzle",
        summary: "A Sudoku, or each of a list, without the clues that it can spare",
        example: "(minimize 'easy :symmetry 'rotate180)",
        options: || [vec![&SYMMETRY as _], analysing()].concat(),
        run: collection::minimize,
    },
    Verb {
        name: "canonical",
        parameters: "puzzle",
        summary: "The one form that all equivalent Sudokus share, of one or each of a list",
        example: "(canonical 'easy)",
        options: analysing,
        run: collection::canonical,
    },
    Verb {
        name: "diagnose",
        parameters: "puzzle",
        summary: "Finds the typo in a Sudoku that has no solution or several",
        example: "(diagnose \"1.3. 3..2 .... 2..1\")",
        options: analysing,
        run: diagnose,
    },
    Verb {
        name: "explain",
        parameters: "puzzle &key singles",
        summary: "The path by logic, a sentence a step; with :singles t no run is folded",
        example: "(explain 'medium)",
        options: analysing,
        run: explain,
    },
    Verb {
        name: "hints",
        parameters: "puzzle",
        summary: "Every step that is available now, easiest first",
        example: "(hints 'hard :technique 'pointing)",
        options: || [analysing(), vec![&TECHNIQUE as _]].concat(),
        run: hints,
    },
    Verb {
        name: "rate",
        parameters: "puzzle",
        summary: "The rating, the level and the hardest technique, of a Sudoku or each of a list",
        example: "(rate 'hard)",
        options: analysing,
        run: rate,
    },
    Verb {
        name: "place",
        parameters: "row column digit",
        summary: "Enters a digit in the game; 0 clears the cell",
        example: "(progn (start) (place 1 2 7))",
        options: Vec::new,
        run: game::place,
    },
    Verb {
        name: "pencil",
        parameters: "&optional row column digits",
        summary: "Sets a cell's pencil marks in the game; alone, marks every candidate",
        example: "(progn (start) (pencil 1 2 '(3 7)))",
        options: Vec::new,
        run: game::pencil,
    },
    Verb {
        name: "strike",
        parameters: "row column digit",
        summary: "Removes a pencil mark in the game",
        example: "(progn (start) (strike 1 2 7))",
        options: Vec::new,
        run: game::strike,
    },
    Verb {
        name: "half-solver",
        parameters: "on",
        summary: "Switches the game's half-solver on or off",
        example: "(progn (start) (half-solver nil))",
        options: Vec::new,
        run: game::half_solver,
    },
];

pub fn analysing() -> Settings {
    [vec![&settings::KIND as _], (SUDOKU.settings)().reading, settings::limits()].concat()
}

fn diagnose(call: &mut Call) -> Result<Data> {
    let puzzle: Sudoku = call.puzzle(0, &SUDOKU)?;
    call.run(|job| diagnosis(&puzzle, job)).map(Data::object)
}

pub fn diagnosis(puzzle: &Sudoku, job: Job) -> Result<Verdict> {
    Ok(shown::diagnose::verdict(puzzle, &sudoku::diagnose::diagnose(puzzle, &job.budget())?))
}

fn explain(call: &mut Call) -> Result<Data> {
    let argument = call.argument(0)?;
    let entry = call.finder().of_kind(&SUDOKU).one(&argument)?;
    let folds_singles = !call.keyword("singles")?.is_some_and(|singles| singles.is_true());
    call.run(|job| entry.explain(folds_singles, job)).map(Data::from)
}

fn hints(call: &mut Call) -> Result<Data> {
    let position: Sudoku = call.puzzle(0, &SUDOKU)?;
    let technique = call.options.get(&TECHNIQUE).copied();
    match call.run(|job| Ok(hint::list(&position, technique, job)?))? {
        Ok(steps) => Ok(Data::objects(steps)),
        Err(why_none) => {
            call.session.output.note(why_none);
            Ok(Data::Nil)
        }
    }
}

fn rate(call: &mut Call) -> Result<Data> {
    let argument = call.argument(0)?;
    let entries = call.finder().of_kind(&SUDOKU).many(&argument)?;
    let outcomes = call.run(|job| job.try_for_each(&entries, entries.len(), Entry::rate))?;
    Ok(one_or_list(&argument, outcomes.into_iter().map(Data::object).collect()))
}
