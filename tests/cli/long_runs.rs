//! Runs that take hours: each answer is kept as it comes, and a second run skips what is done.

use std::io::{BufRead, BufReader};

use insta::assert_snapshot;

use crate::referee;
use crate::support::{BOARD, SUDOKU, Sandbox};

/// Each row of the blank-last goal, nearly reversed. No proof for it would end in a day.
const ENDLESS: &str = "6 5 4 3 2 1/12 11 10 9 8 7/18 17 16 15 14 13/24 23 22 21 20 19/\
                       30 29 28 27 26 25/35 34 33 31 32 0";

fn puzzles() -> String {
    format!("{BOARD}\nnonsense\n{SUDOKU}\n2 1 3/8 0 4/7 6 5\n{BOARD}\n")
}

#[test]
fn a_run_that_was_cut_short_anywhere_ends_as_a_whole_one_does() {
    let sandbox = Sandbox::new().with("PUZL_FROZEN_CLOCK", "1");
    sandbox.write("in.txt", puzzles());
    let whole = sandbox.run(&["in.txt", "--format", "json"]);
    assert_eq!((whole.json().len(), whole.status), (5, 2));
    let line_ends = whole.stdout.match_indices('\n').map(|(place, _)| place);
    for cut in line_ends.flat_map(|end| [end - 20, end, end + 1]).chain([0, 3]) {
        sandbox.write("out.json", &whole.stdout[..cut]);
        let resumed = sandbox.run(&["in.txt", "--resume", "out.json"]);
        assert_eq!((sandbox.read("out.json"), resumed.status), (whole.stdout.clone(), 2), "{cut}");
        assert_eq!(resumed.stdout, "");
    }
}

#[test]
fn a_result_that_is_there_is_not_worked_out_again() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", BOARD).write("two.txt", SUDOKU);
    sandbox.run(&["one.txt", "--resume", "out.json", "-a", "bfs"]).succeeded();
    let again = sandbox.run(&["one.txt", "two.txt", "--resume", "out.json"]);
    assert!(again.stderr.contains("out.json already has 1 result"), "{}", again.stderr);
    let kept = sandbox.read("out.json");
    let results: Vec<serde_json::Value> =
        kept.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(results.iter().all(referee::accepts));
    assert_eq!([&results[0]["algorithm"], &results[1]["algorithm"]], ["bfs", "fast"]);
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", puzzles()).write("one.txt", BOARD).write("other.txt", SUDOKU);
    sandbox.write("notes.txt", "my notes").write("run.puzl", "(solve 'easy)");
    sandbox.run(&["in.txt", "--resume", "out.json"]);
    let before = sandbox.read("out.json");
    let refusals = [
        &["other.txt", "--resume", "out.json"][..],
        &["one.txt", "--resume", "out.json"],
        &["in.txt", "--resume", "notes.txt"],
        &["in.txt", "--resume", "in.txt"],
        &["in.txt", "--resume", "out.json", "--distinct"],
        &["run.puzl", "--resume", "out.json"],
    ];
    assert_snapshot!(refusals.map(|arguments| sandbox.run(arguments).whole()).join("\n"));
    assert_eq!([sandbox.read("out.json"), sandbox.read("notes.txt")], [before, "my notes".into()]);
}

#[test]
fn the_answers_before_a_long_search_are_out_while_it_runs() {
    for threads in ["1", "2"] {
        let sandbox = Sandbox::new();
        let quick = "1 2 3/4 5 6/7 0 8\n".repeat(40);
        sandbox.write("in.txt", format!("{quick}{ENDLESS}\n{quick}"));
        let flags = ["--optimal", "--goal", "blank-last", "--format", "line", "--threads", threads];
        let mut child = sandbox.piped(&[&["in.txt"], &flags[..]].concat()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(answers.take(40).map(Result::unwrap).eq(["1 R"; 40]));
        assert!(child.try_wait().unwrap().is_none());
        child.kill().unwrap();
        child.wait().unwrap();
    }
}
