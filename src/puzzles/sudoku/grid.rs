//! A grid of digits, whole or in part. Its digits may clash: [`Grid::conflicts`] says where.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::digits::{Digit, Digits, EMPTY};
use super::shape::{Cell, Position, Shape, Symbol, Unit};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    digits: Vec<Digit>,
}

/// One digit twice in a unit.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub first: Position,
    pub second: Position,
    pub unit: Unit,
    pub symbol: Symbol,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} and {} both hold {} in {}", self.first, self.second, self.symbol, self.unit)
    }
}

impl Grid {
    /// `None` unless there is one digit a cell, none above the side.
    pub fn new(shape: Shape, digits: Vec<Digit>) -> Option<Self> {
        let fits = digits.iter().all(|&digit| usize::from(digit) <= shape.side());
        (fits && digits.len() == shape.cells()).then_some(Self { shape, digits })
    }

    pub fn empty(shape: Shape) -> Self {
        Self { shape, digits: vec![EMPTY; shape.cells()] }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.digits.len()).filter(|&cell| self[cell] == EMPTY)
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.digits.len()).filter(|&cell| self[cell] != EMPTY)
    }

    pub fn is_full(&self) -> bool {
        !self.digits.contains(&EMPTY)
    }

    /// The digits that no peer of `cell` holds.
    pub fn candidates(&self, cell: Cell) -> Digits {
        let seen = self.shape.peers(cell).map(|peer| self[peer]).filter(|&digit| digit != EMPTY);
        Digits::up_to(self.shape.side()) - seen.collect()
    }

    /// Every repeat, paired with the first cell of its unit that holds the same digit.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let shape = self.shape;
        let mut conflicts = Vec::new();
        for unit in shape.units() {
            let mut holders = [None; Shape::MAX_SIDE + 1];
            for cell in shape.cells_of(unit).filter(|&cell| self[cell] != EMPTY) {
                let second = shape.position(cell);
                let first = *holders[usize::from(self[cell])].get_or_insert(second);
                let on_one_line = first.row == second.row || first.column == second.column;
                if first != second && !(on_one_line && matches!(unit, Unit::Box(_))) {
                    conflicts.push(Conflict {
                        first,
                        second,
                        unit,
                        symbol: shape.symbol(self[cell]),
                    });
                }
            }
        }
        conflicts
    }
}

impl Index<Cell> for Grid {
    type Output = Digit;

    #[inline]
    fn index(&self, cell: Cell) -> &Digit {
        &self.digits[cell]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Digit {
        &mut self.digits[cell]
    }
}

/// The one-line form: a character a cell, or numbers and slashes above 25x25.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = self.shape.side();
        for (cell, &digit) in self.digits.iter().enumerate() {
            if cell > 0 && side > Shape::MAX_LETTERED_SIDE {
                f.write_str(if cell.is_multiple_of(side) { "/" } else { " " })?;
            }
            write!(f, "{}", self.shape.symbol(digit))?;
        }
        Ok(())
    }
}
