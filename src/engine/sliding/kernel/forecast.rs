//! How many nodes an iteration would take, judged from a sample of each level, and
//! which lenses would make it cheapest.

use super::expand::{BatchNode, BatchScratch, Expander, Tree};
use super::lens::{Lens, MAX_LENSES};
use crate::engine::limits::Budget;

/// About how many times larger a node's subtree is for each move that it has to spare.
const GAIN_A_SPARE_MOVE: f64 = 2.4;
/// What a node costs apart from its lenses, counted in lenses.
const OVERHEAD: f64 = 0.3;
/// A sample follows one node of a level for so many that the iteration is expected to take.
const NODES_A_SAMPLE: u64 = 150_000;
/// A wider level would overflow a node's note of its parent.
const MOST_SAMPLED: u64 = 16_000;

pub struct Forecaster<'a> {
    tree: Tree<'a>,
    bound: u8,
    /// How many nodes of a level are followed.
    width: usize,
    scratch: &'a mut BatchScratch,
    budget: &'a Budget,
}

/// Some lenses, and the nodes that an iteration would generate with them.
pub struct Forecast {
    pub lenses: Vec<Lens>,
    pub nodes: f64,
}

impl Forecast {
    fn cost(&self) -> f64 {
        self.nodes * (OVERHEAD + self.lenses.len() as f64)
    }
}

impl<'a> Forecaster<'a> {
    /// The samples take a small part of the nodes that are `expected`.
    pub fn new(
        tree: Tree<'a>,
        bound: u8,
        expected: u64,
        scratch: &'a mut BatchScratch,
        budget: &'a Budget,
    ) -> Self {
        let width = (expected / NODES_A_SAMPLE).min(MOST_SAMPLED) as usize;
        Self { tree, bound, width, scratch, budget }
    }

    /// Adds the lens that saves most, for as long as one pays for its lookups.
    pub fn choose(&mut self, offered: &[Lens]) -> Forecast {
        // The best lens alone is not always one of the best pair, so it is chosen again.
        let alone = self.extend(&[], offered);
        let pair = self.extend(&alone.lenses, offered);
        let mut chosen = self.extend(&pair.lenses[1..], offered);
        while chosen.lenses.len() < MAX_LENSES {
            let more = self.extend(&chosen.lenses, offered);
            if more.cost() >= chosen.cost() {
                break;
            }
            chosen = more;
        }
        chosen
    }

    /// These lenses and the best one more. Each round drops the worse half, and looks closer.
    fn extend(&mut self, lenses: &[Lens], offered: &[Lens]) -> Forecast {
        let width = self.width;
        let with = |lens: &Lens| Forecast { lenses: [lenses, &[*lens]].concat(), nodes: 0.0 };
        let mut rivals: Vec<Forecast> = offered.iter().map(with).collect();
        while rivals.len() > 1 {
            self.width = (2 * width).div_ceil(rivals.len());
            rivals = rivals.into_iter().map(|rival| self.forecast(rival.lenses)).collect();
            rivals.sort_by(|one, other| one.nodes.total_cmp(&other.nodes));
            rivals.truncate(rivals.len().div_ceil(2));
        }
        self.width = width;
        rivals.remove(0)
    }

    pub fn forecast(&mut self, lenses: Vec<Lens>) -> Forecast {
        let nodes = match lenses.len() {
            1 => self.sample::<1>(&lenses),
            2 => self.sample::<2>(&lenses),
            3 => self.sample::<3>(&lenses),
            _ => self.sample::<MAX_LENSES>(&lenses),
        };
        Forecast { lenses, nodes }
    }

    fn sample<const L: usize>(&mut self, lenses: &[Lens]) -> f64 {
        let mut expander = Expander::<L>::new(self.tree, lenses);
        let mut level = vec![self.tree.root(lenses)];
        // How many nodes each one of the level stands for.
        let mut weights = vec![1.0];
        let mut nodes = 0.0;
        // If the budget runs out, the iteration finds that at once, whatever the forecast.
        for left in (0..self.bound).rev().take_while(|_| self.budget.poll(0).is_ok()) {
            let children = |node: &BatchNode<L>| self.tree.automaton.branches(node.cursor) as f64;
            nodes +=
                level.iter().zip(&weights).map(|(it, weight)| children(it) * weight).sum::<f64>();
            level = expander.expand_all(self.scratch, &level, left);
            weights = level.iter().map(|node| weights[usize::from(node.parent)]).collect();
            if level.len() > self.width {
                thin(&mut level, &mut weights, left, self.width);
            }
        }
        nodes
    }
}

/// Keeps about `width` nodes, each with a chance in proportion to the work that it stands for.
fn thin<const L: usize>(
    level: &mut Vec<BatchNode<L>>,
    weights: &mut Vec<f64>,
    left: u8,
    width: usize,
) {
    let work = |(node, weight): (&BatchNode<L>, &f64)| {
        weight * GAIN_A_SPARE_MOVE.powi((left - node.estimate()).into())
    };
    let works: Vec<f64> = level.iter().zip(&*weights).map(work).collect();
    let scale = width as f64 / works.iter().sum::<f64>();
    let mut credit = 0.5;
    let mut kept = 0;
    for (index, work) in works.into_iter().enumerate() {
        let chance = f64::min(work * scale, 1.0);
        credit += chance;
        if credit >= 1.0 {
            credit -= 1.0;
            level[kept] = level[index];
            weights[kept] = weights[index] / chance;
            kept += 1;
        }
    }
    level.truncate(kept);
    weights.truncate(kept);
}
