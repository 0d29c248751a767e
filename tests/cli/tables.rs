//! The cache of tables: whatever happens to it, the answers stay the same.

use std::fs;

use crate::referee;
use crate::support::Sandbox;

/// Its largest tables are big enough to be cached, and quick to build.
const SHAPE: [&str; 4] = ["--width", "3", "--size", "4"];

fn sandbox() -> Sandbox {
    Sandbox::new().with("PUZL_CACHE_DIR", "cache")
}

fn solutions(sandbox: &Sandbox, threads: &str) -> Vec<String> {
    let boards = sandbox.lines("(generate 'sliding :size 4 :depth 36 :count 4 :seed 1)");
    let results =
        sandbox.results(&["--threads", threads, "-a", "astar", "--heuristic", "pdb"], &boards);
    let fast = sandbox.results(&["--threads", threads], &boards);
    assert!(
        results.iter().chain(&fast).filter(|it| referee::accepts(it) && it["length"] == 36).count()
            == 8
    );
    fast.iter().map(|it| it["solution"].to_string()).collect()
}

fn files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(sandbox.path("cache")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn damaged_tables_are_rebuilt() {
    let sandbox = sandbox();
    let (expected, tables) = (solutions(&sandbox, "1"), files(&sandbox));
    let whole: Vec<Vec<u8>> = tables.iter().map(|path| fs::read(path).unwrap()).collect();
    type Damage = fn(&mut Vec<u8>, &[u8]);
    let damages: [Damage; 4] = [
        |bytes, _| bytes.truncate(1000),
        |bytes, _| bytes[2000] ^= 1,
        |bytes, _| bytes[12] = b'0',
        |bytes, other| *bytes = other.to_vec(),
    ];
    assert_eq!(tables.len(), 3);
    for damage in damages {
        for (index, path) in tables.iter().enumerate() {
            let mut bytes = whole[index].clone();
            damage(&mut bytes, &whole[(index + 1) % 3]);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(solutions(&sandbox, "2"), expected);
        assert!(tables.iter().zip(&whole).all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let blocked = sandbox();
    blocked.write("cache", "a file where the folder should be");
    assert_eq!(solutions(&blocked, "2"), solutions(&Sandbox::new(), "2"));
}

#[test]
#[cfg(unix)]
fn a_full_cache_leaves_no_part_of_a_table() {
    let sandbox = sandbox();
    let ran = sandbox.shell("trap '' XFSZ; ulimit -f 100; puzl --format line --heuristic pdb -e \"(solve (generate 'sliding :size 4 :depth 9))\"");
    assert!(ran.succeeded().starts_with("9 "));
    // Only the smallest table fits.
    let mut others = files(&sandbox);
    others.retain(|path| !path.to_string_lossy().contains("3tiles"));
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn builders_may_race_or_be_killed() {
    let sandbox = sandbox();
    let build = || {
        sandbox
            .piped(&["--heuristic", "pdb", "-e", "(solve (generate 'sliding :size 4 :depth 9))"])
            .spawn()
            .unwrap()
    };
    let mut killed = build();
    while !sandbox.path("cache").exists() {
        std::thread::yield_now();
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!([build(), build()].iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(solutions(&sandbox, "2"), solutions(&Sandbox::new(), "1"));
}

#[test]
fn list_build_and_clear() {
    let sandbox = sandbox();
    let listed = || sandbox.run(&["--tables", "list", "--format", "json"]).json().len();
    assert!(
        sandbox
            .run(&[&["--tables", "build"], &SHAPE[..]].concat())
            .stderr
            .contains("5-6 tables for 4x3")
    );
    solutions(&sandbox, "2");
    let mine = ["notes.txt", "my-blank-timetable", "my-blank.table", "4x4-blank0-2tiles-7.table"];
    for name in mine {
        sandbox.write(&format!("cache/{name}"), "mine");
    }
    assert!(listed() >= 3);
    sandbox.run(&["--tables", "clear"]).succeeded();
    assert_eq!((listed(), files(&sandbox).len()), (0, mine.len()));
    assert!(
        sandbox
            .run(&["--tables", "build", "--max-memory", "100"])
            .stderr
            .contains("raise `--max-memory`")
    );
}

#[test]
fn threads_share_one_hard_board_and_agree() {
    let sandbox = Sandbox::new();
    let board = sandbox.lines("(generate 'sliding :size 4 :depth 60 :seed 2)");
    let solve =
        |threads| sandbox.feed(&["--format", "line", "--threads", threads], &board).succeeded();
    assert!(solve("1").starts_with("60 ") && solve("1") == solve("2") && solve("1") == solve("5"));
}
