//! One budget reaches everything that can run long, and no option is ignored in silence.

use insta::assert_snapshot;

use crate::support::{SUDOKU, Sandbox};

const ENDLESS: &str = "(lambda (s g) (dotimes (i 1000000000000)) 0)";

#[test]
fn the_time_limit_reaches_a_users_heuristic_and_what_that_calls() {
    let solves_for_good =
        "(lambda (s g) (solve (generate 'sliding :size 6 :seed 1) :algorithm 'idastar) 0)";
    let swallows = "(lambda (s g) (loop (ignore-errors (dotimes (i 1000000000000)))))";
    for heuristic in [ENDLESS, solves_for_good, swallows] {
        let form = format!("(field (solve 'tough :time-limit 0.1 :heuristic {heuristic}) :status)");
        assert_eq!(Sandbox::new().eval(&form).succeeded(), "\"gave-up\"\n");
    }
    let ran = Sandbox::new().eval(&format!("(check-heuristic {ENDLESS} :time-limit 0.1)"));
    assert!(ran.status > 0 && ran.whole().contains("reached the time-limit"), "{}", ran.whole());
}

#[test]
fn the_time_limit_reaches_the_stepper() {
    // The digits 1 to 3 have only two cells of the last row, which the stepper takes ages to see.
    let mut rows = vec!["................"; 16];
    rows[12] = "123.............";
    rows[13] = "....123.........";
    rows[14] = "........123.....";
    rows[15] = "............45..";
    let program = format!("(start \"{}\") (auto)", rows.concat());
    let ran = Sandbox::new().run(&["--time-limit", "0.2", "-e", &program]);
    assert!(ran.status == 1 && ran.stdout.contains("Gave up: reached the time-limit."));
}

#[test]
fn what_holds_or_calls_itself_is_one_short_error() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(defvar c (list (puzzle 'tough) 1)) (progn (setf (second c) c) 1) (solve c)",
        "(defvar c (list 1 2)) (progn (setf (cddr c) c) 1) (solve c)",
        "(defun h (s g) (solve 'tough :heuristic 'h) 0) (solve 'tough :heuristic 'h)",
        "(defun h (s g) (check-heuristic 'h :size 2) 0) (check-heuristic 'h :size 2)",
    ]));
}

#[test]
fn functions_given_as_options_are_freed() {
    let program = "(dotimes (i 3000)
                     (let ((big (make-list 1000)))
                       (solve \"1 2/0 3\" :heuristic (lambda (s g) (if big 0 1)))))";
    assert_eq!(Sandbox::new().run(&["--max-memory", "8", "-e", program]).succeeded(), "NIL\n");
}

#[test]
fn a_table_counts_each_copy_of_a_shared_text() {
    let program = "(let ((text (make-string 1000000 :initial-element #\\a)))
                     (table '(a) (make-list 200 :initial-element (list text))) 'made)";
    let ran = Sandbox::new().run(&["--max-memory", "50", "-e", program]);
    assert!(ran.status == 2 && ran.stderr.contains("max-memory"), "{}", ran.whole());
}

#[test]
fn a_table_holds_what_it_was_given() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(table '(route) '(((manila cebu))))",
        "(table '(nodes time nodes) '((1 2 3)))",
    ]));
}

#[test]
fn an_option_that_has_no_effect_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", SUDOKU);
    let notes =
        |arguments: &[&str]| sandbox.run(&[&["--format", "json"], arguments].concat()).stderr;
    let note = |name| format!("note: {name} does not apply here, and had no effect\n");
    assert_eq!(notes(&["-e", "(solve 'tough :next-var 'mrv)"]), note(":next-var"));
    assert_eq!(notes(&["-e", "(solve 'tough :algorithm 'bfs :ties 'oldest)"]), note(":ties"));
    assert_eq!(notes(&["--count", "100", "in.txt"]), note("--count"));
    assert_eq!(notes(&["--count", "2", "-e", "(generate 'sliding)"]), "");
    assert_eq!(notes(&["-e", "(use :next-var 'mrv) (solve 'tough)"]), "");
    assert_eq!(notes(&["--first", "--threads", "1", "--time-limit", "9", "in.txt"]), "");
}

#[test]
fn advice_is_a_keyword_in_a_program_and_a_flag_on_the_command_line() {
    let sandbox = Sandbox::new();
    let board = "1 2 3/4 5 6/7 0 8";
    assert!(sandbox.eval(&format!("(solve {board:?})")).stdout.contains("`:goal 'blank-last`"));
    for format in ["pretty", "line", "json", "csv"] {
        for copies in [1, 2] {
            let said =
                sandbox.feed(&["--format", format], format!("{board}\n").repeat(copies)).whole();
            assert!(said.contains("`--goal blank-last`") && !said.contains("`:"), "{said}");
        }
    }
    assert!(sandbox.run(&["easy", "-a", "dls"]).whole().contains("`--depth-limit 20`"));
}
