//! The databases of one frame that are in memory, and the choice of when to get a larger one.
//!
//! The work so far, and the boards still to come, give a guess at the work ahead. The tier that
//! is taken is the one for which getting it and searching with it cost least together.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::build::{self, RowGraph};
use super::frame::{BoardFrame, Views};
use super::space::Space;
use super::table::PatternTable;
use super::tiers::{Tier, tiers};
use super::{MAX_CELLS, TableKey};
use crate::engine::limits::{MIB, Progress, Stop, Work};
use crate::engine::sliding::Context;
use crate::engine::sliding::board::{Board, Size};
use crate::engine::sliding::context::locked;

/// What a byte of table costs, in nodes of search.
const BUILDING_COST: f64 = 0.8;
const LOADING_COST: f64 = 0.02;
const NODES_A_SECOND: f64 = 30e6;
/// Building may take this long whatever the time limit.
const GRACE_SECONDS: f64 = 0.1;
/// One hard board says little about a long file.
const MOST_TO_COME: f64 = 32.0;
/// Smaller tiers are built sooner than they are read.
const WORTH_STORING: usize = MIB;
/// Smaller tiers are built before a progress bar could be read.
const WORTH_REPORTING: usize = 8 * MIB;

pub struct Database {
    /// The tier's place among its frame's.
    pub rank: usize,
    pub tables: Vec<PatternTable>,
    /// Each split's places in `tables`.
    pub splits: Vec<Vec<usize>>,
}

pub struct FrameDatabases {
    frame: BoardFrame,
    pub tiers: Vec<Tier>,
    /// It stays locked while one is built, so that the boards of a batch wait and do not repeat that.
    loaded: Mutex<Vec<Arc<Database>>>,
    /// The boards that have been begun, and the nodes that they have taken.
    pub boards: AtomicU64,
    pub nodes: AtomicU64,
    /// Those nodes, each times the strength of the tables that it had.
    difficulty: Mutex<f64>,
}

struct Fetched {
    database: Arc<Database>,
    /// What kept a new table from being stored.
    saved: io::Result<()>,
}

impl FrameDatabases {
    pub fn new(frame: BoardFrame) -> Self {
        Self {
            frame,
            tiers: tiers(frame),
            loaded: Mutex::default(),
            boards: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            difficulty: Mutex::default(),
        }
    }

    fn key(&self, homes: u32) -> TableKey {
        TableKey { size: self.frame.size, blank_home: self.frame.blank_home, homes }
    }

    pub fn record(&self, nodes: u64, database: &Database) {
        self.nodes.fetch_add(nodes, Relaxed);
        *locked(&self.difficulty) += nodes as f64 * self.tiers[database.rank].strength;
    }

    /// The database to go on with, or `None` if none fits the limits. The next iteration is
    /// `expected` to take that many nodes.
    pub fn choose(&self, expected: u64, context: &Context) -> Result<Option<Arc<Database>>, Stop> {
        let mut loaded = locked(&self.loaded);
        // A limit on nodes must mean the same whatever happens to be loaded.
        let ranks = if context.budget.limits().nodes.is_some() { 1 } else { self.tiers.len() };
        let current = loaded.iter().map(|it| it.rank).filter(|&rank| rank < ranks).max();
        let strength = current.map_or(0.0, |rank| self.tiers[rank].strength);
        let begun = self.boards.load(Relaxed).max(1);
        let to_come = (context.batch_size as f64 / begun as f64 - 1.0).clamp(1.0, MOST_TO_COME);
        // An iteration that finds a solution ends half-way, on average.
        let ahead = (*locked(&self.difficulty) + expected as f64 / 2.0 * strength) * to_come;
        // The next iteration may end at once, so a long wait must first be earned by as much work.
        let earned = (self.nodes.load(Relaxed) as f64 * to_come).max(NODES_A_SECOND);
        let cost = |rank: usize| {
            let getting = self.cost_to_get(rank, current, ahead, context)?;
            let is_earned = current.is_none() || getting <= earned;
            is_earned.then(|| (rank, getting + ahead / self.tiers[rank].strength))
        };
        let costs = (current.unwrap_or(0)..ranks).filter_map(cost);
        let Some((rank, _)) = costs.min_by(|(_, one), (_, other)| one.total_cmp(other)) else {
            return Ok(None);
        };
        Ok(Some(self.fetch(&mut loaded, rank, context)?.database))
    }

    /// In nodes of search, or `None` if the limits forbid it. `ahead` is the difficulty to come.
    fn cost_to_get(
        &self,
        rank: usize,
        current: Option<usize>,
        ahead: f64,
        context: &Context,
    ) -> Option<f64> {
        if current == Some(rank) {
            return Some(0.0);
        }
        let limits = context.budget.limits();
        let tier = &self.tiers[rank];
        let bytes = tier.bytes() as f64;

        // A batch starts with the best that the store has.
        let starts_batch = current.is_none() && context.batch_size > 1;
        let loading = if starts_batch { -bytes } else { bytes * LOADING_COST };
        let may_pay = current.is_none_or(|current| ahead / self.tiers[current].strength > loading);
        if !may_pay {
            return None;
        }
        let store = context.cache.kernel.store.as_ref().filter(|_| tier.bytes() >= WORTH_STORING);
        let is_missing = |&&homes: &&u32| store.is_none_or(|store| !store.holds(self.key(homes)));
        let missing: f64 =
            tier.groups.iter().filter(is_missing).map(|&it| tier.table_bytes(it)).sum();
        if missing == 0.0 {
            return (tier.bytes() <= limits.memory).then_some(loading);
        }

        let building = missing * BUILDING_COST;
        let seconds = building / NODES_A_SECOND;
        let is_in_time = limits.time.is_none_or(|time| {
            seconds < GRACE_SECONDS + time.as_secs_f64() * context.batch_size as f64
        });
        let fits = tier.building_bytes() <= limits.memory;
        (fits && is_in_time).then_some(building)
    }

    /// The database of one tier, whatever it costs, if the memory allows.
    pub fn get(&self, rank: usize, context: &Context) -> Result<Arc<Database>, Stop> {
        context.budget.hold(self.tiers[rank].building_bytes())?;
        Ok(self.fetch(&mut locked(&self.loaded), rank, context)?.database)
    }

    /// Takes a tier from memory, or else loads or builds each of its tables.
    fn fetch(
        &self,
        loaded: &mut Vec<Arc<Database>>,
        rank: usize,
        context: &Context,
    ) -> Result<Fetched, Stop> {
        if let Some(database) = loaded.iter().find(|it| it.rank == rank) {
            return Ok(Fetched { database: database.clone(), saved: Ok(()) });
        }
        let tier = &self.tiers[rank];
        let store = context.cache.kernel.store.as_ref().filter(|_| tier.bytes() >= WORTH_STORING);
        let mut tables = self.empty_tables(tier)?;
        let bytes = tables.iter().map(|table| table.bits.len()).sum();
        let mut missing = Vec::new();
        for table in &mut tables {
            let key = self.key(table.homes);
            match store.filter(|store| store.holds(key)) {
                Some(store) if store.load(key, &mut table.bits) => continue,
                Some(_) => table.bits.fill(0),
                None => {}
            }
            missing.push(table);
        }

        let work = Work::BuildingTables {
            rows: self.frame.size.height,
            columns: self.frame.size.width,
            largest_group: tier.largest_group(),
        };
        if !missing.is_empty() && !loaded.is_empty() && tier.bytes() > WORTH_REPORTING {
            context.budget.report(Progress::LargerTables { bytes });
        }
        let total: u64 = missing.iter().map(|table| table.entries()).sum();
        let mut done = 0;
        let mut graphs = FxHashMap::default();
        let mut saved = Ok(());
        for table in missing {
            let graph =
                graphs.entry(table.space.tiles).or_insert_with(|| RowGraph::new(&table.space));
            let report = |found| {
                if tier.bytes() > WORTH_REPORTING {
                    context.budget.report_work(work, done + found, total + 1);
                }
            };
            build::fill(table, graph, &context.budget, context.building_threads, &report)?;
            done += table.entries();
            if let Some(store) = store {
                saved = saved.and(store.save(self.key(table.homes), &table.bits));
            }
        }
        context.budget.report_work(work, total, total);
        let database = Arc::new(Database { rank, tables, splits: tier.splits.clone() });
        loaded.push(database.clone());
        Ok(Fetched { database, saved })
    }

    /// Groups of equally many tiles share their numbering.
    fn empty_tables(&self, tier: &Tier) -> Result<Vec<PatternTable>, Stop> {
        let mut spaces = FxHashMap::default();
        let mut tables = Vec::new();
        for &homes in &tier.groups {
            let tiles = homes.count_ones() as usize;
            let space =
                spaces.entry(tiles).or_insert_with(|| Arc::new(Space::new(self.frame.size, tiles)));
            tables.push(PatternTable::empty(space.clone(), homes, self.frame.blank_home)?);
        }
        Ok(tables)
    }
}

#[derive(Debug)]
pub enum BuildError {
    TooLarge(Size),
    Memory { needed: usize },
    Stopped(Stop),
    NotSaved(io::Error),
}

/// Makes sure that the store holds the strongest tables for a goal. Returns their groups' sizes.
pub fn build_largest(goal: &Board, context: &Context) -> Result<Vec<u32>, BuildError> {
    if goal.size().cells() > MAX_CELLS {
        return Err(BuildError::TooLarge(goal.size()));
    }
    let databases = context.cache.kernel.databases(Views::new(goal).frame);
    let tiers = &databases.tiers;
    // Several splits are passed over if the memory has room only for one.
    let is_wanted =
        |tier: &Tier| tier.splits.len() == 1 || context.budget.hold(tier.building_bytes()).is_ok();
    let rank = tiers.iter().rposition(is_wanted).expect("the first tier has one split");
    let tier = &tiers[rank];
    let needed = tier.building_bytes();
    context.budget.hold(needed).map_err(|_| BuildError::Memory { needed })?;
    let fetched = databases.fetch(&mut locked(&databases.loaded), rank, context);
    fetched.map_err(BuildError::Stopped)?.saved.map_err(BuildError::NotSaved)?;
    Ok(tier.splits[0].iter().map(|&group| tier.groups[group].count_ones()).collect())
}
