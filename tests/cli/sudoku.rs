//! Sudoku: the strategies, the kernel's back ends, logic and the generator.

use insta::assert_snapshot;
use proptest::prelude::*;

use crate::referee;
use crate::support::{SUDOKU, Sandbox, seeded};

const TYPO: &str =
    "..8....2723.9.7...7.42.....5......7..4..1..8..2......3.....51.8...4.2.5965....3..";
const LOOSE: &str =
    "..8....2723.9.7...7.42.....5......7..4..1..8..2......3.....51.8...4.2.5965.......";

#[test]
fn strategies() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(sudoku 'medium :algorithm 'ac3)",
        "(sudoku 'medium :algorithm 'singles)",
        "(compare 'evil)",
        "(compare 'hard :algorithms '((:next-var degree :values lcv :inference forward-checking) (ac3 :next-var trivial) logic))",
        "(sudoku \"1... ..2. .3.. ....\" :algorithm 'norvig :trace t)",
        "(sudoku 'evil :algorithm 'backtracking :max-nodes 100)",
        "(sudoku \"11.. .... .... ....\")",
        &format!("(sudoku \"{TYPO}\")"),
        "(check \"1... ..2. .3.. ...4\" \"1243 3421 4312 2134\") (check \"1... ..2. .3.. ...4\" \"12.. .... .... ....\") (check \"1... ..2. .3.. ...4\" \"2143 .... .... ....\")",
    ]));
}

#[test]
fn the_built_in_puzzles_are_as_described() {
    let sandbox = Sandbox::new();
    let forms = "(list (field (solve '(easy medium hard hardest impossible evil) :kind 'sudoku) :status)
                       (apply #'< (field (solve '(easy medium hard hardest impossible) :algorithm 'ac3) :expanded))
                       (apply #'> (field (compare 'evil :algorithms '(backtracking priority-queue ordered-values)) :placements)))";
    assert_eq!(
        sandbox.eval(forms).succeeded(),
        format!("(({}) T T)\n", ["\"solved\""; 6].join(" "))
    );
}

#[test]
fn analysis() {
    let marks = "(hint \"1 2 34 34/34 34 1 2/2 1 34 34/34 34 2 1\" :stage 3) (hint \"1 234 34 34/34 34 2 13/24 3 1 12/2 12 13 4\" :stage 2)";
    assert_snapshot!(Sandbox::new().transcript(&[
        "(explain 'hard)",
        "(rate 'hardest) (rate '(easy medium impossible))",
        &format!("(diagnose \"{TYPO}\") (diagnose \"{LOOSE}\") (diagnose 'easy) (diagnose \"11.. .... ..2. ...3\")"),
        &format!("(rate \"{LOOSE}\") (explain \"{TYPO}\") (hint \"{TYPO}\")"),
        &format!("(count-solutions \"{LOOSE}\") (count-solutions \"{LOOSE}\" :limit 5) (count-solutions \"{TYPO}\")"),
        "(hint 'evil) (hint 'evil) (hint 'evil)",
        marks,
        "(generate 'sudoku :count 2 :seed 1 :symmetry 'rotate90) (generate 'sudoku :size 6 :seed 1)",
        "(generate 'sudoku :size 4 :difficulty 'evil :time-limit 0.1)",
    ]));
}

/// Puzzles with a clue or two changed, removed or added, so that they have any number of solutions.
fn spoiled(sandbox: &Sandbox, side: usize, seed: u16, edits: &[(usize, usize)]) -> String {
    let puzzles = sandbox
        .lines(&format!("(generate 'sudoku :size {side} :count {} :seed {seed})", edits.len()));
    let edit = |(puzzle, &(cell, digit)): (&str, &(usize, usize))| {
        let mut cells = puzzle.as_bytes().to_vec();
        let clues: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != b'.').collect();
        cells[if cell % 2 == 0 { clues[cell % clues.len()] } else { cell % (side * side) }] =
            b".123456789"[digit % (side + 1)];
        String::from_utf8(cells).unwrap() + "\n" + puzzle + "\n"
    };
    puzzles.lines().zip(edits).map(edit).collect()
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_complete_strategy_agrees_with_fast(seed: u16, edits in prop::collection::vec((0..1000_usize, 0..10_usize), 12)) {
        let sandbox = Sandbox::new();
        let puzzles = [4, 6, 9].map(|side| spoiled(&sandbox, side, seed, &edits[..if side == 9 { 3 } else { 12 }])).concat();
        let truth = sandbox.results(&["--kind", "sudoku"], &puzzles);
        let mut strategies = vec!["-a dlx".to_owned()];
        for next_var in ["trivial", "static", "mrv", "degree"] {
            for (index, inference) in ["none", "forward-checking", "ac3", "norvig"].into_iter().enumerate() {
                let values = ["ascending", "least-placed", "most-placed", "lcv"][(index + usize::from(seed) + next_var.len()) % 4];
                strategies.push(format!("--next-var {next_var} --values {values} --inference {inference}"));
            }
        }
        for strategy in strategies {
            let results = sandbox.results(&[vec!["--kind", "sudoku"], strategy.split(' ').collect()].concat(), &puzzles);
            prop_assert_eq!(results.len(), puzzles.lines().count());
            for (result, truth) in results.iter().zip(&truth) {
                prop_assert_eq!(result["status"].as_str().unwrap(), truth["status"].as_str().unwrap().replace("multiple", "solved"));
                prop_assert_eq!(referee::accepts(result), referee::accepts(truth));
            }
        }
    }

    #[test]
    fn back_ends_threads_and_neighbours_change_no_answer(seed: u16, edits in prop::collection::vec((0..1000_usize, 0..10_usize), 700)) {
        let puzzles = spoiled(&Sandbox::new(), 9, seed, &edits);
        let answers = |simd, threads, puzzles: &str| Sandbox::new().with("PUZL_SIMD", simd).feed(&["--format", "line", "--threads", threads], puzzles).stdout;
        let reversed = |text: &str| text.lines().rev().map(|line| format!("{line}\n")).collect::<String>();
        let expected = answers("scalar", "1", &puzzles);
        prop_assert!(["multiple", "unsolvable", "invalid"].iter().all(|status| expected.contains(status)));
        prop_assert_eq!(&answers("avx2", "3", &puzzles), &expected);
        prop_assert_eq!(&reversed(&answers("avx512", "2", &reversed(&puzzles))), &expected);
    }
}

#[test]
fn every_strategy_takes_every_size() {
    let sandbox = Sandbox::new();
    for (rows, columns) in [(3, 4), (4, 4), (5, 5), (6, 6), (8, 8)] {
        let side = rows * columns;
        let digit =
            |row: usize, column: usize| (row % rows * columns + row / rows + column) % side + 1;
        let cell = |row, column| {
            if (row * 7 + column * 3) % 11 == 0 { 0 } else { digit(row, column) }.to_string()
        };
        let grid: String = (0..side)
            .map(|row| {
                (0..side).map(|column| cell(row, column)).collect::<Vec<_>>().join(" ") + "\n"
            })
            .collect();
        for algorithm in
            ["fast", "singles", "backtracking", "ordered-values", "ac3", "norvig", "dlx", "logic"]
        {
            assert!(
                referee::accepts(&sandbox.results(&["-a", algorithm], &grid)[0]),
                "{side} {algorithm}"
            );
        }
    }
}

#[test]
fn generated_puzzles_are_proper_minimal_and_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let generate = |options: &str| sandbox.lines(&format!("(generate 'sudoku :seed 9 {options})"));
    let puzzles = generate(":count 300 :threads 1");
    assert!(
        puzzles == generate(":count 300 :threads 3") && puzzles.starts_with(&generate(":count 5"))
    );
    assert!(
        sandbox.results(&[], &puzzles).iter().filter(|it| it["status"] == "solved").count() == 300
    );
    let thinner = |puzzle: &str| {
        puzzle
            .match_indices(char::is_numeric)
            .map(|(at, _)| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..]))
            .collect::<String>()
    };
    assert!(
        sandbox
            .results(&[], puzzles.lines().take(20).map(thinner).collect::<String>())
            .iter()
            .all(|it| it["status"] == "multiple")
    );

    type Image = fn(usize, usize) -> usize;
    let images: [(&str, Image); 4] = [
        ("rotate180", |r, c| 80 - 9 * r - c),
        ("rotate90", |r, c| 9 * c + 8 - r),
        ("mirror", |r, c| 9 * r + 8 - c),
        ("flip", |r, c| 72 - 9 * r + c),
    ];
    for (symmetry, image) in images {
        let cells = generate(&format!(":symmetry '{symmetry}")).into_bytes();
        assert!(
            (0..81).all(|cell| (cells[cell] == b'.') == (cells[image(cell / 9, cell % 9)] == b'.')),
            "{symmetry}"
        );
    }
    let forms = "(mapcar (lambda (l) (field (rate (first (generate 'sudoku :difficulty l :seed 2))) :level)) '(easy medium hard expert evil))
                 (field (rate (generate 'sudoku :technique 'x-wing :seed 2)) :technique)";
    assert_eq!(
        sandbox.eval(forms).succeeded(),
        "(\"easy\" \"medium\" \"hard\" \"expert\" \"evil\")\n(\"x-wing\")\n"
    );
}

/// Asserts that no step of the puzzles' explanations goes against their solutions, and returns how
/// many of them logic finished.
pub fn finished_soundly(puzzles: &[&str]) -> usize {
    let (sandbox, numbered) = (
        Sandbox::new(),
        puzzles.iter().enumerate().map(|(id, it)| format!("{id} {it}\n")).collect::<String>(),
    );
    let solutions = sandbox.results(&[], &numbered);
    let mut open: Vec<usize> = puzzles.iter().map(|puzzle| puzzle.matches('.').count()).collect();
    assert!(solutions.iter().all(referee::accepts));
    for step in sandbox.feed(&["--explain", "--format", "csv"], &numbered).stdout.lines().skip(1) {
        let [id, _, _, _, _, placements, eliminations, ..] =
            step.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{step}")
        };
        let id: usize = id.parse().unwrap();
        let solution = solutions[id]["solution"].as_str().unwrap().as_bytes();
        let is_true = |name: &str| {
            solution[usize::from(name.as_bytes()[1] - b'1') * 9
                + usize::from(name.as_bytes()[3] - b'1')]
                == name.as_bytes()[5]
        };
        assert!(
            placements.split_whitespace().all(is_true)
                && !eliminations.split_whitespace().any(is_true),
            "{} {step}",
            puzzles[id]
        );
        open[id] -= placements.split_whitespace().count();
    }
    open.into_iter().filter(|&open| open == 0).count()
}

#[test]
fn logic_never_goes_against_the_solution() {
    let puzzles = Sandbox::new().lines("(generate 'sudoku :count 150 :seed 4)") + SUDOKU;
    assert_eq!(finished_soundly(&puzzles.lines().collect::<Vec<_>>()), 151);
}
