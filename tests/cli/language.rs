//! The language, its errors, and the three ways in.

use insta::assert_snapshot;

use crate::support::{SUDOKU, Sandbox, has, project};

#[test]
fn the_subset_prints_what_clisp_prints() {
    let (sandbox, program) = (Sandbox::new(), project("tests/programs/common-lisp.lisp"));
    let printed = sandbox.run(&[program.to_str().unwrap()]).succeeded();
    assert_snapshot!(printed);
    if has("clisp") {
        assert_eq!(
            printed.as_bytes(),
            sandbox.program("clisp").arg(program).output().unwrap().stdout
        );
    }
}

#[test]
fn errors_point_at_their_place_and_say_what_to_do() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(8puzle 'easy)",
        "(8puzzle '(1 2 3 8 0 4 7 6 6))",
        "(8puzzle (1 2 3 0))",
        "(8puzzle 'easi)",
        "(8puzzle easy)",
        "(8puzzle \"nope.puz\")",
        "(8puzzle 'easy :algoritm 'bfs)",
        "(8puzzle 'easy :algorithm 'bsf)",
        "(8puzzle 'easy :algorithm 'dlx)",
        "(8puzzle 'easy :max-nodes)",
        "(solve 'easy)",
        "(sudoku 'easy :next-var 'best)",
        "(generate 'sudoku :difficulty 'brutal)",
        "(field (solve 'tough) :expandd)",
        "(defun f (x) (f x))\n(f 1)",
        "(defun f (x) x) (f)",
        "(* 9999999999 9999999999)",
        "(+ 99999999999999999999 1)",
        "(mod 1 0)",
        "(car 5)",
        "(print \"open",
        "(+ 1 (* 2 3)",
        "(+ 1 2))",
        "(assert (= 1 2))",
        "(format t \"~q\")",
        "(let ((l (list 1))) (setf (cdr l) l) (length l))",
        "(use :max-memory 20) (let (l) (dotimes (i 1000000000000) (push i l)))",
        "(let ((x 1)) (dotimes (i 999) (setq x (list x))) x)",
    ]));
}

#[test]
fn nesting_stops_at_200() {
    let nested =
        |depth| Sandbox::new().eval(&format!("{}0{}", "(1+ ".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(200).succeeded(), "200\n");
    assert!(nested(201).stderr.contains("200 deep") && nested(20_000).status == 2);
}

#[test]
fn deep_data_is_freed_without_a_crash() {
    let forms = "(let (l f) (dotimes (i 1000000) (setq l (list l)) (let ((g f)) (setq f (lambda () g)))) 'done)";
    assert_eq!(Sandbox::new().eval(forms).succeeded(), "DONE\n");
}

#[test]
fn a_script_shows_only_puzzles_results_and_tables_and_stops_at_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.lsp", "(defun twice (x) (* 2 x))");
    sandbox.write("a.puzl", "\u{feff}#!/usr/bin/env puzl\r\n(load 'lib)\r\n(setq r (solve ‘tough))\r\n(twice 2)\r\n(puzzle “1 2/0 3”)\r\n(oops)\r\n(print 1)");
    assert_snapshot!(sandbox.run(&["a.puzl"]).whole());
}

#[test]
fn a_pipe_mixes_forms_and_answers() {
    let input = format!(
        "; comment\n(load '8puzzle)\n(8puzzle)\n1 3 4\n8 6 2 7\n0 5\n(+ 1\n2) 4\n(sudoku)\n{SUDOKU}\n1 2 3/8 4 0/7 6 5\n(npuzzle)\n1 2 3\n0 5 4\n(exit 7)"
    );
    assert_snapshot!(Sandbox::new().feed(&["--format", "line"], input).whole());
}

#[test]
fn help_and_defaults() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(help)",
        "(help 'compare) (help :goal) (defun f (a &key b) \"Mine.\" a) (help 'f)",
        "(algorithms) (heuristics)",
        "(use :algorithm 'bfs :goal 'blank-first) (use :algorithm 'dlx) (use) (field (solve '(tough evil)) :algorithm)",
    ]));
}

#[test]
fn the_highest_status_wins_and_only_shown_results_count() {
    let status = |forms| Sandbox::new().eval(forms).status;
    assert_eq!(status("(solve 'tough)"), 0);
    assert_eq!(status("(solve '(1 2 3 4 5 6 7 8 0)) (solve 'tough)"), 1);
    assert_eq!(status("(field (solve '(1 2 3 4 5 6 7 8 0)) :status)"), 0);
    assert_eq!(status("(solve '(1 2 3 4 5 6 7 8 0)) (car 1)"), 2);
    assert_eq!(Sandbox::new().run(&["--no-such-flag"]).status, 2);
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_quietly() {
    let ran = Sandbox::new().shell("puzl -e '(dotimes (i 10000000000) (print i))' | head -2");
    assert_eq!(ran.whole(), "\n0 \n");
}

#[test]
fn the_man_page_and_completions_have_every_option() {
    let sandbox = Sandbox::new();
    let options = sandbox.run(&["--format", "json", "-e", "(help 'options)"]).json();
    let (man, bash) = (
        sandbox.run(&["--man"]).succeeded().replace("\\-", "-"),
        sandbox.run(&["--completions", "bash"]).succeeded(),
    );
    assert!(options.len() > 30);
    for option in options {
        let flag = option["option"].as_str().unwrap().split(' ').next().unwrap().replace(':', "--");
        assert!(man.contains(&flag) && bash.contains(&flag), "{flag}");
    }
}
