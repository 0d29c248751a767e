//! The command lines of the constraint solver and of PyDoKu.

use insta::assert_snapshot;

use crate::referee;
use crate::support::{SUDOKU, Sandbox};

pub fn rows(puzzle: &str, blank: &str, separator: &str) -> Vec<String> {
    let cells: Vec<String> =
        puzzle.chars().map(|c| if c == '.' { blank.into() } else { c.into() }).collect();
    cells.chunks(9).map(|row| row.join(separator)).collect()
}

#[test]
fn the_constraint_solvers_flags() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my.txt", rows(SUDOKU, "0", " ").join("\n"))
        .write("odd.txt", rows(SUDOKU, "0", "<td>").join("<tr>"));
    let expanded = |line: &str| {
        sandbox.feed(&format!("{line} --format json").split(' ').collect::<Vec<_>>(), SUDOKU).json()
            [0]["expanded"]
            .clone()
    };
    let mrv = expanded("-s medium");
    for line in ["-sudoku my.txt", "-s my.txt -nv lvp", "-nv mrv", "-s odd.txt", "-a ac3"] {
        assert_eq!(expanded(line), mrv, "{line}");
    }
    assert_ne!(expanded("-sudoku my.txt -next_var trivial"), mrv);
    assert!(sandbox.run(&["--h"]).succeeded().contains("-next_var"));
    assert_snapshot!(
        [&["-s", "odd.txt"][..], &["-s", "mediun"], &["-s", "easy", "-nv", "best"]]
            .map(|flags| sandbox.run(flags).whole())
            .join("\n")
    );
}

#[test]
fn a_csv_gets_its_solution_beside_it_in_the_same_layout() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("in")).unwrap();
    for (separator, ending) in [(",", "\n"), (";", "\r\n")] {
        sandbox.write("in/a.csv", rows(SUDOKU, "0", separator).join(ending));
        assert!(sandbox.run(&["in/a.csv"]).succeeded().contains("solution_a.csv"));
        let written = sandbox.read("in/solution_a.csv");
        let solution = written.replace(|c: char| !c.is_ascii_digit(), "");
        assert!(referee::solves(SUDOKU, &solution));
        assert_eq!(written, rows(&solution, "", separator).join(ending) + ending);
    }
    assert!(sandbox.run(&["in/a.csv", "-v"]).succeeded().contains("Solution"));
    sandbox
        .write("b.csv", rows(SUDOKU, "0", ",").join("\n"))
        .run(&["b.csv", "--format", "line"])
        .succeeded();
    assert!(!sandbox.path("solution_b.csv").exists());
}

#[test]
fn a_bad_csv_leaves_an_earlier_solution_alone() {
    let (sandbox, good) = (Sandbox::new(), rows(SUDOKU, "0", ",").join("\n"));
    sandbox.write("solution_a.csv", "earlier");
    let faults =
        [good.replacen("2,7\n", "2\n", 1), good.replacen('9', "x", 1), good.replacen('0', "9", 1)];
    assert_snapshot!(
        faults.map(|text| sandbox.write("a.csv", text).run(&["a.csv"]).whole()).join("\n")
    );
    assert_eq!(sandbox.read("solution_a.csv"), "earlier");
}

#[test]
fn a_stray_cell_of_any_sort_is_named_with_its_row_and_column() {
    let sandbox = Sandbox::new();
    for stray in ["x1", "n/a", "#N/A", "#DIV/0!", "#REF!", "about 5", "1/2"] {
        for (row, column) in [(1, 1), (1, 5), (4, 1), (4, 5), (9, 1), (9, 9)] {
            let mut lines = rows(SUDOKU, "0", ",");
            lines[row - 1].replace_range(2 * column - 2..2 * column - 1, stray);
            let ran = sandbox.write("a.csv", lines.join("\n")).run(&["a.csv"]);
            let (said, place) = (ran.whole(), format!("row {row}, column {column}"));
            assert!(ran.status == 2 && said.contains(&place), "{stray} at {place}: {said}");
        }
    }
}
