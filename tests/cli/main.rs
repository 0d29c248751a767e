//! Tests of the real binary. Those in `corpus` run only when `PUZL_CORPUS` names a folder.

mod batches;
mod boards;
mod classic;
mod collections;
mod constraints;
mod corpus;
mod debugging;
mod docs;
mod drawing;
mod export;
mod formats;
mod game;
mod hints;
mod kinds;
mod language;
mod layers;
mod library;
mod limits;
mod long_runs;
mod marks;
mod photos;
mod problems;
mod reading;
mod referee;
mod sudoku;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
mod variant_referee;
mod variants;
mod writing;
