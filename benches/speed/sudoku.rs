//! Sudoku.

use std::fmt::Write;
use std::fs;
use std::time::Instant;

use crate::measure::{Bench, Measured, compare, note, peer_command};
use crate::{baselines, referee};

const SOLVE: &str = "puzl --format line --threads 1";

fn verify(ours: &Measured, file: &str) {
    let puzzles = fs::read_to_string(file).unwrap();
    let pairs = puzzles.lines().zip(ours.stdout.lines());
    let right = pairs.filter(|(puzzle, line)| referee::solves(puzzle, line));
    assert_eq!(right.count(), puzzles.lines().count());
}

fn verified_time(bench: &Bench, command: &str, file: &str) -> f64 {
    let ours = bench.best(&format!("{command} {file}")).unwrap();
    verify(&ours, file);
    ours.seconds
}

/// Races puzl's commands, whose answers must be right, against the peers that are named.
fn against_peers(bench: &Bench, file: &str, ours: &[(String, String)], peers: &[&str]) {
    let named = peers.iter().filter_map(|&peer| Some((peer, peer_command(peer, file)?)));
    let (peers, theirs): (Vec<_>, Vec<_>) = named.unzip();
    ours.iter().for_each(|(_, command)| verify(&bench.once(command), file));
    let lines: Vec<&str> =
        ours.iter().map(|(_, command)| command).chain(&theirs).map(String::as_str).collect();
    let times = bench.race(&lines);
    for ((work, _), &time) in ours.iter().zip(&times) {
        if peers.is_empty() {
            compare(work, time, "peers", None);
        }
        for (peer, &theirs) in peers.iter().zip(&times[ours.len()..]) {
            compare(work, time, &peer.to_lowercase(), Some(theirs));
        }
    }
}

pub fn kernel(bench: &Bench) {
    for name in ["17-clue", "top1465", "hardest-11plus"] {
        let file = bench.corpus(&format!("sudoku/{name}.txt"));
        let ours = [(name.to_owned(), format!("{SOLVE} {file}"))];
        against_peers(
            bench,
            &file,
            &ours,
            &["TDOKU", "SCHOKU", "SUDOKU_CRATE", "SUDOKU_REFERENCE"],
        );
    }
    let hardest = bench.corpus("sudoku/hardest-11plus.txt");
    let puzzles = fs::read_to_string(&hardest).unwrap();
    let one = bench.scratch("one.txt", &puzzles[..82]);
    let ours = [("one hard puzzle, with start-up".into(), format!("{SOLVE} {one}"))];
    against_peers(bench, &one, &ours, &["TDOKU"]);
    let some = bench.scratch("some.txt", &puzzles[..82 * 5000]);
    let script = format!("(dolist (p (read-puzzles {some:?})) (show (solve p)))");
    let command = format!("{SOLVE} {}", bench.scratch("alone.puzl", &script));
    against_peers(bench, &some, &[("5000 hard puzzles, each alone".into(), command)], &["TDOKU"]);
    let [two, one] = [2, 1].map(|threads| format!("{SOLVE} --threads {threads} {hardest}"));
    verify(&bench.once(&two), &hardest);
    let times = bench.race(&[&two, &one]);
    compare("hardest-11plus, two threads", times[0], "one thread", Some(times[1]));
}

/// The usual encoding: exactly one digit in each cell, and one place for each digit in each unit.
fn cnf(puzzle: &str) -> String {
    let (clues, variable) =
        (referee::digits(puzzle), |cell: usize, digit: usize| cell * 25 + digit + 1);
    let mut clauses: String = clues
        .iter()
        .enumerate()
        .filter(|&(_, &clue)| clue > 0)
        .map(|(cell, clue)| format!("{} 0\n", variable(cell, clue - 1)))
        .collect();
    for (a, b) in (0..25).flat_map(|a| (0..25).map(move |b| (a, b))) {
        let groups: [&dyn Fn(usize) -> usize; 4] = [
            &|n| variable(a * 25 + b, n),
            &|n| variable(a * 25 + n, b),
            &|n| variable(n * 25 + a, b),
            &|n| variable((a / 5 * 5 + n / 5) * 25 + a % 5 * 5 + n % 5, b),
        ];
        for group in groups {
            clauses += &((0..25).map(|n| format!("{} ", group(n))).collect::<String>() + "0\n");
            (0..25).for_each(|n| {
                (0..n).for_each(|m| writeln!(clauses, "-{} -{} 0", group(n), group(m)).unwrap())
            });
        }
    }
    // The clues go first, so that the solver drops most clauses as it reads them.
    format!("p cnf {} {}\n{clauses}", 25 * 625, clauses.lines().count())
}

pub fn big_grids(bench: &Bench) {
    let file = bench.corpus("sudoku/25x25-45-percent.txt");
    let puzzles = fs::read_to_string(&file).unwrap();
    let theirs = bench.best("cadical --version").map(|_| {
        // Reading the clauses is not solving, so the time to read them alone is taken off.
        let solve = |puzzle| {
            let file = bench.scratch("grid.cnf", &cnf(puzzle));
            bench.once(&format!("cadical -q -n {file}")).seconds
                - bench.once(&format!("cadical -q -n -d 0 {file}")).seconds
        };
        puzzles.lines().map(solve).sum()
    });
    compare(
        "25x25-45-percent, first solution",
        verified_time(bench, &format!("{SOLVE} --first"), &file),
        "cadical",
        theirs,
    );
}

pub fn strategies(bench: &Bench) {
    let (top, evil) = (bench.corpus("sudoku/top1465.txt"), bench.corpus("sudoku/named/evil.txt"));
    for (algorithm, flag) in [("fast", " --count-solutions"), ("norvig", "")] {
        let theirs =
            bench.best(&format!("qqwing --solve --one-line{flag} < {top}")).map(|it| it.seconds);
        compare(
            &format!("{algorithm} on top1465"),
            verified_time(bench, &format!("{SOLVE} -a {algorithm}"), &top),
            "qqwing",
            theirs,
        );
    }
    let puzzle = fs::read_to_string(&evil).unwrap();
    let ours = bench
        .once(&format!(
            "puzl --format json --threads 1 -a backtracking {}",
            bench.scratch("evil.txt", &puzzle.repeat(50))
        ))
        .verified();
    let bare = |_| {
        let (digits, started) = (referee::digits(puzzle.trim()), Instant::now());
        assert_eq!(ours[0]["placements"], baselines::backtrack(std::hint::black_box(&digits)));
        started.elapsed().as_secs_f64()
    };
    let best = ours.iter().filter_map(|it| it["seconds"].as_f64()).fold(f64::MAX, f64::min);
    compare("backtracking on evil.txt", best, "bare", (0..50).map(bare).reduce(f64::min));
}

pub fn logic(bench: &Bench) {
    let script = bench.scratch("generate.puzl", "(generate 'sudoku :count 5000 :seed 1)");
    let theirs = bench.best("qqwing --generate 250 --one-line").map(|it| it.seconds * 20.0);
    compare(
        "generating 5000 minimal puzzles",
        bench.time(&format!("{SOLVE} {script}")),
        "qqwing, 250 x 20",
        theirs,
    );
    for name in ["rated.tsv", "top1465.txt"] {
        let text = fs::read_to_string(bench.corpus(&format!("sudoku/{name}"))).unwrap();
        let grids: Vec<&str> = text.lines().filter_map(|line| line.get(..81)).collect();
        let file = bench.scratch("rated.txt", &(grids.join("\n") + "\n"));
        let ours = bench.time(&format!("{SOLVE} --rate {file}"));
        for (peer, variable) in [("skfr", "SKFR"), ("SukakuExplainer", "SUKAKU")] {
            let theirs = bench.peer(variable, &file).map(|it| it.seconds);
            compare(&format!("rating {name}"), ours, peer, theirs);
        }
    }
}

pub fn scale(bench: &Bench) {
    let puzzles = fs::read_to_string(bench.corpus("sudoku/minimal-20k.txt")).unwrap();
    for copies in [50, 150, 500] {
        let command = format!(
            "puzl --format line -o /dev/null {}",
            bench.scratch("many.txt", &puzzles.repeat(copies))
        );
        note(
            &format!("{} million puzzles, all cores", copies / 50),
            format!("{:.2} s, {:.0} MiB", bench.once(&command).seconds, bench.mebibytes(&command)),
        );
    }
}

pub fn collections(bench: &Bench) {
    let file = bench.corpus("sudoku/17-clue.txt");
    let theirs = bench.peer("MINLEX", &file).map(|it| it.seconds);
    let ours = bench.time(&format!("{SOLVE} --canonical {file}"));
    compare("canonical forms of 17-clue", ours, "sudoku-minlexing-tool", theirs);

    let puzzles = fs::read_to_string(bench.corpus("sudoku/minimal-20k.txt")).unwrap();
    let million = bench.scratch("million.txt", &puzzles.repeat(50));
    // A comma is a blank to the reader, and keeps the form one word.
    let filter =
        format!("{SOLVE} --fields puzzle --where (and(<,clues,24)(=,solutions,1)) {million}");
    let seconds = bench.race(&[&filter, &format!("{SOLVE} {million}")]);
    compare("filtering a million puzzles", seconds[0], "solving them", Some(seconds[1]));
    note("its memory", format!("{:.0} MiB", bench.mebibytes(&filter)));
}
