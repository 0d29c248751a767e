//! A shape's units and peers as tables, so that a search never divides.

use std::sync::{Arc, Mutex, PoisonError};

use crate::puzzles::sudoku::shape::{Cell, Shape, Unit};

pub struct Layout {
    pub shape: Shape,
    units: Vec<(Unit, Vec<Cell>)>,
    peers: Vec<Vec<u16>>,
}

impl Layout {
    /// The tables cost more than an easy puzzle does, so those of the latest shape are kept.
    pub fn of(shape: Shape) -> Arc<Self> {
        static LATEST: Mutex<Option<Arc<Layout>>> = Mutex::new(None);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|layout| layout.shape != shape);
        Arc::clone(latest.get_or_insert_with(|| Arc::new(Self::new(shape))))
    }

    fn new(shape: Shape) -> Self {
        let peers_of = |cell| shape.peers(cell).map(|peer| peer as u16).collect();
        Self {
            shape,
            units: shape.units().map(|unit| (unit, shape.cells_of(unit).collect())).collect(),
            peers: (0..shape.cells()).map(peers_of).collect(),
        }
    }

    /// Each unit with its cells.
    pub fn units(&self) -> impl Iterator<Item = (Unit, &[Cell])> {
        self.units.iter().map(|(unit, cells)| (*unit, cells.as_slice()))
    }

    #[inline]
    pub fn peers(&self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> {
        self.peers[cell].iter().map(|&peer| Cell::from(peer))
    }
}
