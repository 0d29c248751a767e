//! Hints, pencil marks in the game, and the whole ladder of techniques.

use insta::assert_snapshot;

use crate::support::{SUDOKU, Sandbox};

/// It needs chains.
const EVIL: &str =
    "..7..8.2.....74....6........5.7.9...49..3..6....2......2...56.41...8.5.....9..13.";

#[test]
fn a_hint_is_one_step_that_can_be_acted_on() {
    let sandbox = Sandbox::new();
    sandbox.write("grid.txt", SUDOKU);
    let game = "(progn (start \"1.....2..3.....4\" :half-solver nil) nil)";
    let transcript = sandbox.transcript(&[
        "(help 'x-wing)",
        "(help 'xy-chain)",
        "(hints \"1.....2..3.....4\" :technique 'naked-single)",
        &format!("{game} (pencil 1 2 '(2 4)) (strike 1 2 2) (hint) (undo) (pencil) (apply-hint)"),
    ]);
    assert_snapshot!(transcript + &sandbox.run(&["--hint", "grid.txt"]).whole());
}

#[test]
fn hints_alone_finish_a_grid_that_needs_chains() {
    let sandbox = Sandbox::new();
    let rated = sandbox.results(&["--rate"], EVIL).remove(0);
    assert!(rated["rating"].as_f64().unwrap() >= 7.0, "{rated}");
    let hints = "(apply-hint)\n".repeat(200);
    let played = sandbox.feed(&[], format!("(start \"{EVIL}\" :half-solver nil)\n{hints}"));
    assert!(played.stdout.contains("The grid is solved."), "{}", played.whole());
}

#[test]
fn one_of_the_hardest_grids_has_an_exact_rating_and_only_a_limit_gives_a_bound() {
    let hardest =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let sandbox = Sandbox::new();
    let rated = sandbox.results(&["--rate"], hardest).remove(0);
    assert!(rated["exact"] == true && rated["rating"].as_f64().unwrap() > 11.0, "{rated}");
    let cut_short = sandbox.results(&["--rate", "--time-limit", "0.001"], hardest).remove(0);
    assert!(cut_short["status"] == "gave-up" && cut_short["exact"] != true, "{cut_short}");
}

#[test]
fn the_command_line_says_what_to_type_next() {
    let sandbox = Sandbox::new();
    sandbox
        .write("typo.txt", "12.. ..3. .... ....".replace(' ', "\n"))
        .write("b.txt", "1 2 3/4 5 6/7 0 8");
    let commands = [
        &["--rate", "typo.txt"][..],
        &["--diagnose", "typo.txt"],
        &["--diagnose", "b.txt"],
        &["diagnose"],
        &["typo.txt", "-o", "grid.pdf"],
        &["b.txt", "--heuristic", "mine"],
        &["-e", "(check \"b.txt\" \"R\")"],
    ];
    assert_snapshot!(commands.map(|arguments| sandbox.run(arguments).whole()).join("\n"));
    assert!(!sandbox.path("grid.pdf").exists());
}
