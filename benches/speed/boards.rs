//! The language and sliding puzzles.

use std::fs;
use std::time::Instant;

use crate::baselines;
use crate::measure::{Bench, Measured, compare, note, peer_command};

const SOLVE: &str = "puzl --goal blank-first --format json --threads 1";

const MANHATTAN: &str = "
(defun manhattan-of (state goal)
  (let ((total 0) (cell 0))
    (dolist (tile state total)
      (unless (zerop tile)
        (let ((home (position tile goal)))
          (setq total (+ total (abs (- (floor cell 3) (floor home 3))) (abs (- (mod cell 3) (mod home 3)))))))
      (setq cell (1+ cell)))))";
const IN_CLISP: &str = "
(compile 'manhattan-of)
(defun run () (dotimes (i 181440) (manhattan-of '(5 6 7 4 0 8 3 2 1) '(1 2 3 8 0 4 7 6 5))))
(compile 'run)
(run)";

pub fn start(bench: &Bench) {
    compare(
        "a trivial -e",
        bench.time("puzl -e 1"),
        "clisp",
        bench.best("clisp -q -x 1").map(|it| it.seconds),
    );
    note(
        "the report on worst",
        format!("{:.3} s, {:.0} MiB", bench.time("puzl worst"), bench.mebibytes("puzl worst")),
    );
    let ours = bench.scratch(
        "check.puzl",
        &format!("{MANHATTAN} (assert (field (check-heuristic 'manhattan-of) :admissible))"),
    );
    let theirs = bench
        .best(&format!("clisp {}", bench.scratch("check.lisp", &format!("{MANHATTAN}{IN_CLISP}"))));
    compare(
        "check-heuristic, written in the language",
        bench.time(&format!("puzl {ours}")),
        "clisp, compiled",
        theirs.map(|it| it.seconds),
    );
}

pub fn textbook(bench: &Bench) {
    let lines = fs::read_to_string(bench.corpus("sliding/korf-easy40.txt")).unwrap();
    for algorithm in ["idastar", "astar"] {
        let command = |line| {
            format!("{SOLVE} --convention korf -a {algorithm} {}", bench.scratch("board.txt", line))
        };
        let (mut ours, mut theirs, mut largest) = (0.0, 0.0, None);
        for line in lines.lines() {
            let (run, started) = (bench.once(&command(line)), Instant::now());
            let length = baselines::pathfinding(algorithm, line);
            (ours, theirs) = (ours + run.seconds, theirs + started.elapsed().as_secs_f64());
            assert_eq!(f64::from(length), run.total("length"));
            largest = largest.max(run.verified()[0]["distinct"].as_u64().zip(Some(line)));
        }
        compare(&format!("{algorithm} on korf-easy40"), ours, "pathfinding", Some(theirs));
        if let Some((states, line)) = largest {
            let bytes = bench.mebibytes(&command(line)) * 1_048_576.0;
            note("bytes a stored state, at the largest", format!("{:.1}", bytes / states as f64));
        }
    }
}

pub fn fifteen(bench: &Bench) {
    let [korf, hardest] =
        ["korf100", "fifteen-80-moves"].map(|name| bench.corpus(&format!("sliding/{name}.txt")));
    // The ten runs take about as long as the peer's one.
    let cold = (0..10).map(|_| {
        bench.empty_cache();
        bench.once(&format!("{SOLVE} {korf}")).seconds
    });
    compare(
        "Korf's 100, from an empty cache",
        cold.fold(f64::MAX, f64::min),
        "slidy",
        bench.peer("SLIDY", &korf).map(|it| it.seconds),
    );
    let one =
        bench.scratch("one.txt", fs::read_to_string(&hardest).unwrap().lines().next().unwrap());
    bench.empty_cache();
    note(
        "one 80-move board, from an empty cache",
        format!("{:.0} MiB", bench.mebibytes(&format!("{SOLVE} {one}"))),
    );
    note(
        "building the largest tables",
        format!(
            "{:.1} s",
            bench.once("puzl --tables build --goal blank-first --threads 1").seconds
        ),
    );
    for (name, file, runs) in [("Korf's 100", &korf, 5), ("the 80-move boards", &hardest, 1)] {
        let ours = (0..runs)
            .map(|_| bench.once(&format!("{SOLVE} {file}")).total("seconds"))
            .fold(f64::MAX, f64::min);
        let theirs = bench
            .peer("SLIDING_REFERENCE", file)
            .and_then(|it| it.stdout.rsplit(" cpu=").next()?.split(' ').next()?.parse().ok());
        compare(&format!("{name}, search alone"), ours, "reference", theirs);
    }
    let search = |threads| {
        (0..3)
            .map(|_| bench.once(&format!("{SOLVE} --threads {threads} {one}")).total("seconds"))
            .fold(f64::MAX, f64::min)
    };
    compare("one 80-move board, two threads", search(2), "one thread", Some(search(1)));
}

/// One run of puzl and one of an earlier build, each from an empty cache. Their moves must agree.
fn against_release(bench: &Bench, work: &str, arguments: &str) -> Measured {
    let run = |program: &str| {
        bench.empty_cache();
        bench.once(&format!("{} {arguments}", SOLVE.replace("puzl", program)))
    };
    let moves = |run: &Measured| -> Vec<_> {
        run.verified().iter().map(|result| result["solution"].clone()).collect()
    };
    let ours = run("puzl");
    let theirs = peer_command("RELEASE", "").map(|earlier| run(&earlier));
    assert!(theirs.iter().all(|theirs| moves(theirs) == moves(&ours)));
    compare(work, ours.seconds, "the release", theirs.map(|it| it.seconds));
    ours
}

pub fn hardest(bench: &Bench) {
    let far = fs::read_to_string(bench.corpus("sliding/fifteen-80-moves.txt")).unwrap();
    for (work, board) in [
        ("the transposed board", "0 4 8 12/1 5 9 13/2 6 10 14/3 7 11 15"),
        ("the board turned half round", "15 14 13 12/11 10 9 8/7 6 5 4/3 2 1 0"),
        ("an 80-move board", far.lines().next().unwrap()),
    ] {
        against_release(bench, work, &bench.scratch("board.txt", board));
    }
}

/// The easiest are those for which Korf and Felner generated the fewest nodes.
pub fn twenty_four(bench: &Bench) {
    const EASIEST: usize = 12;
    let read = |name| fs::read_to_string(bench.corpus(name)).unwrap();
    let boards = read("sliding/korf-felner50.txt");
    let published = read("sliding/korf-felner50-expected.tsv");
    let figure = |row: &str, column| row.split('\t').nth(column).unwrap().parse::<u64>().unwrap();
    let mut cases: Vec<_> = boards.lines().zip(published.lines().skip(1)).collect();
    cases.sort_by_key(|(_, row)| figure(row, 2));
    let (boards, rows): (Vec<_>, Vec<_>) = cases.into_iter().take(EASIEST).unzip();
    let arguments = format!("--optimal {}", bench.scratch("easiest.txt", &boards.join("\n")));
    let ours = against_release(bench, "the twelve easiest 24-puzzles", &arguments);
    for (result, row) in ours.verified().iter().zip(rows) {
        assert_eq!(result["length"], figure(row, 1));
    }
    note("nodes generated", format!("{:.0} million", ours.total("generated") / 1e6));
}

pub fn large(bench: &Bench) {
    for name in ["korf-felner50", "random-6x6", "random-10x10", "random-20x20", "random-100x100"] {
        let ours = bench.once(&format!("{SOLVE} {}", bench.corpus(&format!("sliding/{name}.txt"))));
        let count = ours.verified().len() as f64;
        note(
            name,
            format!(
                "{:.1} moves in {:.2} s, on average",
                ours.total("length") / count,
                ours.seconds / count
            ),
        );
    }
}
