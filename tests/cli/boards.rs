//! Sliding puzzles: the published counts, every algorithm, and the tools of the laboratory.

use insta::assert_snapshot;
use proptest::prelude::*;
use serde_json::Value;

use crate::referee;
use crate::support::{Sandbox, seeded};

/// Moves; generated/distinct/expanded, for each search of the report.
fn report(board: &str, convention: &str) -> Vec<String> {
    let results = Sandbox::new()
        .run(&["--format", "json", "-e", &format!("(8puzzle '{board} :convention '{convention})")])
        .json();
    assert!(!results.is_empty() && results.iter().all(referee::accepts));
    results
        .iter()
        .map(|it| {
            format!("{}; {}/{}/{}", it["length"], it["generated"], it["distinct"], it["expanded"])
        })
        .collect()
}

#[test]
#[rustfmt::skip]
fn textbook_counts() {
    assert_eq!(report("easy", "textbook"), ["5; 136/85/52", "5; 152/53/56", "5; 18/14/6", "5; 15/12/5", "5; 15/12/5"]);
    assert_eq!(report("medium", "textbook"), ["9; 1198/710/445", "9; 1774/446/652", "9; 75/51/26", "9; 25/18/9", "9; 25/18/9"]);
    assert_eq!(report("hard", "textbook"), ["12; 3724/2215/1364", "12; 6186/1365/2270", "12; 196/126/71", "12; 44/30/16", "12; 34/24/12"]);
    assert_eq!(report("tough", "textbook"), ["18; 76856/40592/28620", "18; 181040/28621/66411", "18; 3810/2268/1388", "18; 960/575/359", "20; 264/164/100"]);
    assert_eq!(report("worst", "textbook"), ["30; 483646/181440/181363", "30; 8802382/181364/3272948", "30; 309955/141535/115157", "30; 1929/1136/748", "30; 174/107/69"]);
}

#[test]
#[rustfmt::skip]
fn csc447_counts() {
    assert_eq!(report("easy", "csc447"), ["5; 136/85/52", "5; 251/89/46", "5; 25/18/9", "5; 18/14/6", "5; 15/12/5"]);
    assert_eq!(report("tough", "csc447"), ["18; 76856/40592/28620", "18; 211233/77401/48950", "18; 14763/8715/5287", "18; 2837/1713/1009", "20; 2645/1581/932"]);
    assert_eq!(report("worst", "csc447")[4], "32; 29578/17010/10567");
}

#[test]
fn other_published_figures() {
    let figures = Sandbox::new().eval(
        "(dolist (a '(bfs dfs))
           (let ((r (solve \"1,2,5,3,4,0,6,7,8\" :convention 'columbia :algorithm a)))
             (format t \"~a ~a \" (field r :length) (field r :expanded))))
         (list (field (check-heuristic 'manhattan :convention 'csc447) :overestimated)
               (field (solve '(2 4 0 1 3 8 7 6 5) :heuristic 'manhattan :convention 'csc447) :length)
               (field (solve '(2 4 0 1 3 8 7 6 5)) :length)
               (field (solve \"3 8 1/6 5 4/0 2 7\" :goal 'blank-last :heuristic 'linear-conflict) :length))",
    );
    assert_eq!(figures.succeeded(), "3 10 3 181437 \nNIL\n(813 10 8 26)\n");
}

#[test]
fn admissible_heuristics_are_so_on_every_state() {
    let names = ["misplaced", "manhattan", "linear-conflict", "walking-distance", "pdb"];
    for (options, states) in
        [("", 181_440), (":goal 'blank-last", 181_440), (":size 2 :width 4", 20_160)]
    {
        let forms: String =
            names.map(|name| format!("(check-heuristic '{name} {options})")).concat();
        let verdicts = Sandbox::new().run(&["--format", "json", "-e", &forms]).json();
        assert_eq!(
            verdicts.iter().filter(|it| it["admissible"] == true && it["states"] == states).count(),
            names.len()
        );
    }
}

#[test]
fn the_report() {
    assert_snapshot!(Sandbox::new().transcript(&["(8puzzle '(1 3 4 8 6 2 7 0 5))"]));
}

#[test]
fn the_laboratory() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "(compare 'tough :algorithms '(bfs dfs dfid ucs bidirectional greedy astar (astar :weight 2) (astar :ties oldest) (astar :ties lowest-h) (astar :move-order \"UDLR\") idastar beam (beam :beam-width 1)))",
        "(compare '(easy hard) :algorithms '(bfs (idastar :max-nodes 12)))",
        "(8puzzle \"1 2 3/0 8 4/7 6 5\" :algorithm 'idastar :heuristic 'misplaced :trace t :notation 'number)",
        "(search-tree 'easy :heuristic 'misplaced)",
        "(check-heuristic 'nilsson)",
        "(check 'tough \"LLL\") (check 'tough \"LR\") (check 'easy \"LRURULD\" :kind 'sliding) (check 'easy \"DLDRU\" :kind 'sliding) (check 'easy '(6 2 4 3 2) :kind 'sliding)",
        "(solve 'tough :heuristic (lambda (state goal) 'far))",
        "(defun h (state goal) (/ 1 (first state))) (solve 'tough :heuristic #'h)",
        "(8puzzle '(1 2 3 4 5 6 7 8 0))",
        "(8puzzle \"1,0,3,2,4,5,6,7,8\" :goal 'blank-last)",
        "(solve (generate 'sliding :size 4 :seed 1) :algorithm 'bfs :max-memory 8)",
        "(generate 'sliding :depth 1 :count 5 :seed 1) (generate 'sliding :size 4 :count 2 :seed 1)",
        "(generate 'sliding :depth 31)",
        "(steps (solve \"1 2 3/0 8 4/7 6 5\"))",
    ]));
}

#[test]
fn a_users_heuristic_counts_as_the_built_in_one_does() {
    let forms = "(defun h (state goal)
                   (reduce #'+ (mapcar (lambda (a b) (if (or (zerop a) (= a b)) 0 1)) state goal)))
                 (dolist (a '(greedy astar idastar beam))
                   (assert (= (field (solve 'tough :algorithm a :heuristic 'h) :generated)
                              (field (solve 'tough :algorithm a :heuristic 'misplaced) :generated))))
                 (field (solve 'tough :heuristic 'h) :optimal)";
    assert_eq!(Sandbox::new().eval(forms).succeeded(), "H\nNIL\nNIL\n");
}

#[test]
fn generated_boards_are_different_and_at_their_depth() {
    for (size, depth) in [(3, 14), (4, 24), (5, 20)] {
        let sandbox = Sandbox::new();
        let boards = sandbox
            .lines(&format!("(generate 'sliding :size {size} :depth {depth} :count 8 :seed 3)"));
        assert_eq!(boards.lines().collect::<std::collections::HashSet<_>>().len(), 8);
        let results = sandbox.results(&["-a", "idastar"], boards);
        assert_eq!(results.iter().filter(|it| it["length"] == depth).count(), 8);
    }
}

fn column(results: &[Value], name: &str) -> Vec<Value> {
    results.iter().map(|it| it[name].clone()).collect()
}

/// Boards of that shape, and a goal with its blank anywhere.
fn boards_and_goal(
    sandbox: &Sandbox,
    width: usize,
    height: usize,
    depth: &str,
    seed: u16,
) -> (String, String) {
    let shape = format!("(generate 'sliding :size {height} :width {width} :seed {seed}");
    let goal = sandbox.lines(&format!("{shape})")).trim().to_owned();
    (sandbox.lines(&format!("{shape} :count 3 {depth} :goal \"{goal}\")")), goal)
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_algorithm_solves_and_the_optimal_agree(shape in prop::sample::select(vec![(2, 2), (2, 3), (4, 2), (3, 3)]), seed: u16) {
        let sandbox = Sandbox::new();
        let (boards, goal) = boards_and_goal(&sandbox, shape.0, shape.1, "", seed);
        let shortest = column(&sandbox.results(&["--goal", &goal], &boards), "length");
        for algorithm in ["bfs", "dfs", "ucs", "bidirectional", "greedy", "astar", "idastar", "reduction"] {
            let results = sandbox.results(&["--goal", &goal, "-a", algorithm], &boards);
            prop_assert!(results.len() == 3 && results.iter().all(referee::accepts));
            if !["dfs", "greedy", "reduction"].contains(&algorithm) {
                prop_assert_eq!(column(&results, "length"), shortest.clone());
                prop_assert_eq!(column(&results, "optimal"), vec![true; 3]);
            }
        }
    }

    #[test]
    fn fast_gives_the_first_shortest_solution_in_move_order(
        shape in prop::sample::select(vec![(4, 4), (4, 4), (3, 4), (5, 3), (2, 6), (7, 2)]),
        order in prop::sample::select(vec!["RLDU", "ULRD", "DRUL"]),
        seed: u16,
    ) {
        let sandbox = Sandbox::new();
        let (boards, goal) = boards_and_goal(&sandbox, shape.0, shape.1, ":depth 34", seed);
        let solve = |flags: &[&str]| column(&sandbox.results(&[&["--goal", &goal, "--move-order", order], flags].concat(), &boards), "solution");
        prop_assert_eq!(solve(&[]), solve(&["-a", "idastar", "--heuristic", "linear-conflict"]));
    }

    #[test]
    fn large_boards_of_any_shape_are_solved(width in 2..14_usize, height in 5..14_usize, seed: u16) {
        let sandbox = Sandbox::new();
        let (boards, goal) = boards_and_goal(&sandbox, width.max(4), height, "", seed);
        let (narrow, narrow_goal) = boards_and_goal(&sandbox, 2 + width % 2, 2 * height, "", seed);
        for (boards, goal) in [(boards, goal), (narrow, narrow_goal)] {
            for flags in [["-a", "reduction"], ["--time-limit", "0.05"]] {
                let results = sandbox.results(&[&["--goal", &goal], &flags[..]].concat(), &boards);
                prop_assert!(results.len() == 3 && results.iter().all(|it| referee::accepts(it) && it["optimal"] == false));
            }
        }
    }
}

#[test]
fn the_largest_board_is_solved_and_a_larger_one_refused() {
    let sandbox = Sandbox::new();
    let results = sandbox
        .results(&["-a", "reduction"], sandbox.lines("(generate 'sliding :size 128 :seed 1)"));
    assert!(referee::accepts(&results[0]));
    let tiles: Vec<String> = (0..129 * 129).map(|tile| tile.to_string()).collect();
    let square = tiles.chunks(129).map(|row| row.join(" ") + "\n").collect();
    let narrow: Vec<_> = tiles.chunks(2).take(129).map(|row| row.join(" ")).collect();
    for text in [tiles.join(" "), square, narrow.join("/")] {
        assert!(sandbox.feed(&[], text).stderr.contains("128x128"));
    }
}

#[test]
fn optimal_insists_on_a_proof() {
    let sandbox = Sandbox::new();
    // Too far for the short first search, on a board too large to be proven unasked.
    let board = "3 9 13 1 2 10/16 0 8 4 17 5/7 14 6 15 12 11";
    let solve = |flags: &[&str]| {
        sandbox.results(&[&["--goal", "blank-last"], flags].concat(), board).remove(0)
    };
    let hurried = solve(&["--max-nodes", "100"]);
    let proven = solve(&["--optimal"]);
    assert!(referee::accepts(&hurried) && referee::accepts(&proven));
    assert_eq!(hurried["optimal"], false);
    assert_eq!(proven["optimal"], true);
    assert!(proven["length"].as_u64() < hurried["length"].as_u64());
    assert_eq!(solve(&["--optimal", "--max-nodes", "100"])["status"], "gave-up");
    let refused = sandbox.run(&["--optimal", "-a", "greedy", "easy"]);
    assert!(refused.stderr.contains("greedy cannot prove a solution shortest"));
}

#[test]
fn a_heuristic_that_is_not_zero_at_the_goal_is_told_so() {
    let text = Sandbox::new().eval("(check-heuristic (lambda (s g) 100) :size 2)").succeeded();
    assert!(text.contains("Its estimate at the goal is 100, and not 0."), "{text}");
}
