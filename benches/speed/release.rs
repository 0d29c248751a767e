//! The main jobs against an earlier build, whose path is in `PUZL_PEER_RELEASE`.

use std::fs;

use crate::measure::{Bench, compare, peer_command};

pub fn release(bench: &Bench) {
    let Some(earlier) = peer_command("RELEASE", "") else { return };
    let head = |name: &str, lines: usize| {
        let text = fs::read_to_string(bench.corpus(name)).unwrap();
        let head: String = text.split_inclusive('\n').take(lines).collect();
        bench.scratch(&format!("{lines}-{}", name.replace('/', "-")), &head)
    };
    let whole = |name: &str| bench.corpus(name);
    let generate = bench.scratch("generate.puzl", "(generate 'sudoku :count 5000 :seed 1)");
    let top = fs::read_to_string(whole("sudoku/top1465.txt")).unwrap().repeat(30);
    let top = bench.scratch("top.txt", &top);
    let korf = "--convention korf -a";
    for (work, arguments) in [
        ("one hard Sudoku", head("sudoku/hardest-11plus.txt", 1)),
        ("17-clue", whole("sudoku/17-clue.txt")),
        ("hardest-11plus", head("sudoku/hardest-11plus.txt", 20_000)),
        ("top1465, 30 times", top),
        ("17-clue, as JSON", format!("--format json {}", whole("sudoku/17-clue.txt"))),
        ("16x16 grids", head("sudoku/16x16-minimal.txt", 10)),
        ("norvig on top1465", format!("-a norvig {}", whole("sudoku/top1465.txt"))),
        ("backtracking", format!("-a backtracking {}", head("sudoku/minimal-20k.txt", 200))),
        ("generating", generate),
        ("rating", format!("--rate {}", head("sudoku/minimal-20k.txt", 200))),
        ("the report on worst", "--format pretty worst".into()),
        ("idastar", format!("{korf} idastar {}", head("sliding/korf-easy40.txt", 12))),
        ("astar", format!("{korf} astar {}", head("sliding/korf-easy40.txt", 8))),
        ("Korf's 100", format!("--goal blank-first {}", whole("sliding/korf100.txt"))),
    ] {
        let command = |program: &str| format!("{program} --format line --threads 1 {arguments}");
        let seconds = bench.race(&[&command("puzl"), &command(&earlier)]);
        compare(work, seconds[0], "the release", Some(seconds[1]));
    }
}
