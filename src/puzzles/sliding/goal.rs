//! The standard goals.

use super::board::{BLANK, Board, Size, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StandardGoal {
    #[default]
    Spiral,
    BlankLast,
    BlankFirst,
}

impl StandardGoal {
    pub const ALL: [Self; 3] = [Self::Spiral, Self::BlankLast, Self::BlankFirst];

    pub fn name(self) -> &'static str {
        match self {
            Self::Spiral => "spiral",
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
        }
    }

    pub fn board(self, size: Size) -> Board {
        let route: Vec<usize> = match self {
            Self::Spiral => spiral_cells(size),
            Self::BlankLast => (0..size.cells()).collect(),
            Self::BlankFirst => (1..size.cells()).chain([0]).collect(),
        };
        let mut tiles = vec![BLANK; size.cells()];
        for (tile, &cell) in (1..size.cells() as Tile).zip(&route) {
            tiles[cell] = tile;
        }
        Board::new(size, tiles).expect("a route visits every cell once")
    }
}

/// Every cell, clockwise from the top left and inwards.
pub fn spiral_cells(size: Size) -> Vec<usize> {
    let mut cells = Vec::with_capacity(size.cells());
    let mut runs = [size.width, size.height - 1];
    let width = size.width as isize;
    let mut cell = -1;
    for (turn, stride) in [1, width, -1, -width].into_iter().cycle().enumerate() {
        let run = &mut runs[turn % 2];
        if *run == 0 {
            break;
        }
        for _ in 0..*run {
            cell += stride;
            cells.push(cell as usize);
        }
        *run -= 1;
    }
    cells
}
