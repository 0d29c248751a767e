use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::board::{Board, Size, Tile};
use super::check::{Assessment, assess};
use super::context::locked;
use super::fast::{self, FastPlan};
use super::generate::{BoardRequest, TooDeep, generate};
use super::goal::StandardGoal;
use super::heuristics::{BoardHeuristic, Estimate};
use super::kernel::{self, TableKey, TableStore};
use super::layers::Layers;
use super::moves::{Move, MoveOrder};
use super::*;
use crate::engine::limits::cpu::Level;
use crate::engine::limits::{Budget, Limits, Platform, Stop};
use crate::engine::random::Random;
use crate::engine::search::{self, Abort, Algorithm, Ending, GoalTest};

fn context(cache: &TableCache) -> Context<'_> {
    Context { budget: Budget::default(), cache, batch_size: 1, building_threads: 1 }
}

fn spiral(width: usize, height: usize) -> Board {
    StandardGoal::Spiral.board(Size { width, height })
}

fn tough() -> Board {
    Board::new(Size { width: 3, height: 3 }, vec![2, 1, 3, 8, 0, 4, 6, 7, 5]).unwrap()
}

fn textbook(search: search::Plan) -> Plan<'static, &'static str> {
    Plan {
        method: Method::Textbook(search),
        heuristic: BoardHeuristic::Builtin(Estimate::Manhattan),
        order: MoveOrder::default(),
        convention: Convention::Textbook,
        must_prove: false,
    }
}

fn at_depth(goal: &Board, depth: usize, count: usize, context: &Context) -> Vec<Board> {
    let request = BoardRequest { count, seed: 1, depth: Some(depth), order: MoveOrder::default() };
    let boards = generate(goal, &request, context).unwrap().boards;
    assert_eq!(boards.len(), count);
    boards
}

fn leads_to(start: &Board, moves: &[Move], goal: &Board) -> bool {
    start.along(moves).nth(moves.len()).as_ref() == Some(goal)
}

#[test]
fn every_search_finds_a_path_and_each_guarantee_holds() {
    let cache = TableCache::new(None);
    let context = context(&cache);
    let goal = spiral(3, 3);
    for start in at_depth(&goal, 9, 5, &context) {
        for &algorithm in Algorithm::VARIANTS {
            for &goal_test in GoalTest::VARIANTS {
                let mut search =
                    search::Plan { goal_test, depth_limit: 12, ..search::Plan::new(algorithm) };
                search.local.restarts = 100_000;
                let answer = solve(&start, &goal, &textbook(search), &context, None).unwrap();
                let moves = answer.moves().unwrap_or_else(|| panic!("{search:?} on {start}"));
                assert!(leads_to(&start, moves, &goal), "{search:?} on {start}");
                assert!(!answer.is_optimal() || moves.len() == 9, "{search:?} on {start}");
            }
        }
    }
}

#[test]
fn parity_tells_exactly_the_boards_that_moves_reach() {
    let goal = spiral(3, 2);
    let mut layers = Layers::new(&goal);
    let mut reached = 1;
    while layers.advance() {
        for board in layers.boards() {
            let mut tiles = board.tiles().to_vec();
            let first = if board.blank() < 2 { 2 } else { 0 };
            tiles.swap(first, first + 1);
            assert!(board.reaches(&goal));
            assert!(!Board::new(goal.size(), tiles).unwrap().reaches(&goal));
            reached += 1;
        }
    }
    assert_eq!(reached, 720 / 2);
}

#[test]
fn the_heuristics_that_are_called_admissible_are_so() {
    let cache = TableCache::new(None);
    for &estimate in Estimate::VARIANTS {
        let heuristic = BoardHeuristic::<()>::Builtin(estimate);
        let audit = audit::audit(&spiral(4, 2), heuristic, Convention::Textbook, &context(&cache));
        let findings = audit.unwrap().findings;
        assert_eq!(findings.states, 20160);
        assert_eq!(findings.overestimated == 0, estimate.is_admissible(Convention::Textbook));
        assert_eq!(findings.goal_estimate, None);
    }
}

#[test]
fn a_heuristics_error_comes_back_and_its_stop_keeps_the_counts() {
    let cache = TableCache::new(None);
    let run = |abort: fn() -> Abort<&'static str>| {
        let estimate =
            |tiles: &[Tile], _: &Budget| if tiles[0] == 0 { Err(abort()) } else { Ok(0.0) };
        let plain = textbook(search::Plan::new(Algorithm::Astar));
        let plan = Plan { heuristic: BoardHeuristic::Custom(&estimate), ..plain };
        solve(&tough(), &spiral(3, 3), &plan, &context(&cache), None)
    };
    assert_eq!(run(|| Abort::Failed("no")).unwrap_err(), SolveError::Heuristic("no"));
    let Ok(Answer::Searched { run, .. }) = run(|| Stop::Time.into()) else { panic!("it searched") };
    assert_eq!(run.ending, Ending::Stopped(Stop::Time));
    assert!(run.statistics.expanded > 1);
}

/// Each level's kernel against the others, and against the plain IDA* that has no tables.
#[test]
fn the_kernel_agrees_with_its_twins_at_every_level_of_instructions() {
    for goal in [spiral(3, 3), spiral(4, 3), spiral(4, 4)] {
        let cache = TableCache::new(None);
        let boards = at_depth(&goal, 28, 4, &context(&cache));
        let by_level = |level| {
            let cache = TableCache::new(None);
            let budget = Budget::start(Limits::default(), Platform::unsupervised(level));
            let context = context(&cache).with_budget(budget);
            let solve = |start| {
                let solution = kernel::solve(start, &goal, MoveOrder::default(), &context);
                let solution = solution.unwrap().unwrap();
                (solution.moves, solution.effort.generated)
            };
            boards.iter().map(solve).collect::<Vec<_>>()
        };
        let scalar = by_level(Level::Scalar);
        for level in Level::supported() {
            assert_eq!(by_level(level), scalar, "{level:?}");
        }
        for (start, (moves, _)) in boards.iter().zip(&scalar) {
            let plan = textbook(search::Plan::new(Algorithm::Idastar));
            let plain = solve(start, &goal, &plan, &context(&cache), None).unwrap();
            assert_eq!(plain.moves(), Some(&moves[..]));
        }
    }
}

/// Half the first moves of such a board are left out, and never those of the first solution.
#[test]
fn a_board_that_is_its_own_mirror_image_keeps_its_first_solution() {
    let cache = TableCache::new(None);
    let size = Size { width: 3, height: 3 };
    let goal = StandardGoal::BlankFirst.board(size);
    let mirrored = |cell: u16| cell % 3 * 3 + cell / 3;
    let is_symmetric = |board: &Board| {
        let tile = |cell: u16| board.tiles()[usize::from(cell)];
        (0..9).all(|cell| tile(mirrored(cell)) == mirrored(tile(cell)))
    };
    let candidates = [
        [0, 3, 6, 1, 8, 7, 2, 5, 4],
        [4, 3, 2, 1, 0, 5, 6, 7, 8],
        [4, 3, 6, 1, 0, 5, 2, 7, 8],
        [8, 7, 6, 5, 4, 3, 2, 1, 0],
        [8, 5, 6, 7, 4, 3, 2, 1, 0],
    ];
    let boards = candidates.map(|tiles| Board::new(size, tiles.to_vec()).unwrap());
    let boards: Vec<_> = boards.iter().filter(|it| it.reaches(&goal) && is_symmetric(it)).collect();
    assert!(boards.len() > 1);
    for start in boards {
        for order in [MoveOrder::default(), Convention::Korf.move_order()] {
            let plan = Plan { order, ..textbook(search::Plan::new(Algorithm::Idastar)) };
            let plain = solve(start, &goal, &plan, &context(&cache), None).unwrap();
            let fast = kernel::solve(start, &goal, order, &context(&cache)).unwrap().unwrap();
            assert_eq!(plain.moves(), Some(&fast.moves[..]));
        }
    }
}

#[derive(Clone, Default)]
struct MemoryStore(Arc<Mutex<FxHashMap<TableKey, Vec<u8>>>>);

impl TableStore for MemoryStore {
    fn holds(&self, key: TableKey) -> bool {
        locked(&self.0).contains_key(&key)
    }

    fn load(&self, key: TableKey, bits: &mut [u8]) -> bool {
        bits.copy_from_slice(&locked(&self.0)[&key]);
        true
    }

    fn save(&self, key: TableKey, bits: &[u8]) -> io::Result<()> {
        locked(&self.0).insert(key, bits.to_vec());
        Ok(())
    }
}

#[test]
fn tables_have_the_same_bits_whatever_builds_them() {
    let build = |level, building_threads| {
        let store = MemoryStore::default();
        let cache = TableCache::new(Some(Box::new(store.clone())));
        let budget = Budget::start(Limits::default(), Platform::unsupervised(level));
        let context = Context { budget, building_threads, ..context(&cache) };
        kernel::PatternHeuristic::new(&spiral(4, 4), &context).unwrap();
        std::mem::take(&mut *locked(&store.0))
    };
    let plain = build(Level::Scalar, 1);
    assert_eq!(plain.len(), 3);
    assert!(plain == build(Level::BEST, 3));
}

#[test]
fn large_boards_get_a_path_and_a_true_lower_bound() {
    let cache = TableCache::new(None);
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    let context = context(&cache).with_budget(Budget::default().restart(limits));
    for goal in [spiral(7, 7), spiral(2, 20), spiral(11, 4)] {
        let request = BoardRequest { count: 1, seed: 2, depth: None, order: MoveOrder::default() };
        let start = &generate(&goal, &request, &context).unwrap().boards[0];
        let solution = fast::solve(start, &goal, FastPlan::default(), &context).unwrap();
        let reduced = large::reduction(start, &goal);
        assert!(leads_to(start, &solution.moves, &goal) && leads_to(start, &reduced, &goal));
        assert!(
            solution.lower_bound < solution.moves.len() && solution.moves.len() <= reduced.len()
        );
    }
}

/// No time passes on this platform, so the limit on nodes ends the work.
#[test]
fn a_large_board_takes_far_fewer_moves_than_placing_its_tiles_one_by_one() {
    let goal = spiral(30, 24);
    let mut tiles = goal.tiles().to_vec();
    let mut random = Random::new(1, 0);
    let start = loop {
        random.shuffle(&mut tiles);
        let board = Board::new(goal.size(), tiles.clone()).unwrap();
        if board.reaches(&goal) {
            break board;
        }
    };
    let time = Some(std::time::Duration::from_millis(100));
    let limits = Limits { time, nodes: Some(5_000_000), ..Limits::default() };
    let solution = large::anytime(&start, &goal, 0, &Budget::default().restart(limits)).unwrap();
    assert!(leads_to(&start, &solution.moves, &goal));
    assert!(5 * solution.moves.len() < 4 * large::reduction(&start, &goal).len());
}

#[test]
fn no_board_is_deeper_than_the_farthest() {
    let cache = TableCache::new(None);
    let request = BoardRequest { count: 1, seed: 0, depth: Some(7), order: MoveOrder::default() };
    let error = generate(&spiral(2, 2), &request, &context(&cache)).err();
    assert_eq!(error, Some(TooDeep { depth: 7, farthest: 6 }));
}

#[test]
fn moves_are_assessed_against_the_optimum() {
    let cache = TableCache::new(None);
    let goal = spiral(3, 3);
    let assess =
        |end: &Board| assess(&tough(), end, 20, &goal, FastPlan::default(), &context(&cache));
    assert_eq!(assess(&goal), Assessment::Correct { shortest: 18 });
    assert_eq!(assess(&tough()), Assessment::Astray { distance: Some(18) });
}
