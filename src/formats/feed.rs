//! Where bytes come from. A front end implements [`Feed`], or wraps a reader in [`Decoded`].

use std::io::{self, Read};
use std::time::Duration;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most bytes that one call of [`Decoded::fill`] appends. It starts small, since touching a large
/// buffer takes longer than solving a Sudoku.
const FIRST_BLOCK: usize = 2 << 10;
const LARGEST_BLOCK: usize = 64 << 10;

pub trait Feed {
    /// Waits for some bytes and appends them. Returns whether there were any left. An error of the
    /// kind `Interrupted` means that the user has cancelled.
    fn fill(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool>;

    /// Whether [`Self::fill`] would return, after waiting at most `patience`. This decides when
    /// results are written, and never what the bytes mean.
    fn is_ready(&mut self, _patience: Duration) -> bool {
        true
    }

    fn sender(&self) -> Sender {
        Sender::File
    }
}

/// Who sends the bytes. It settles whether the reader may wait to see what follows a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    /// All the bytes are there already.
    File,
    /// A program, which may be waiting for each answer before it sends the next puzzle.
    Pipe,
    /// Someone who was asked for a puzzle, and expects its answer as soon as it is whole.
    Person,
}

/// A reader's bytes, with UTF-16 turned to UTF-8 where a byte-order mark announces it. All other
/// bytes pass unchanged.
pub struct Decoded<R> {
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    block: usize,
}

impl<R: Read> Decoded<R> {
    pub fn new(bytes: R) -> Self {
        let bytes =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self { bytes, block: FIRST_BLOCK }
    }
}

impl<R: Read> Feed for Decoded<R> {
    fn fill(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        let start = buffer.len();
        buffer.resize(start + self.block, 0);
        let read = self.bytes.read(&mut buffer[start..]);
        buffer.truncate(start + read.as_ref().map_or(0, |&count| count));
        let count = read?;
        if count == self.block {
            self.block = LARGEST_BLOCK;
        }
        Ok(count > 0)
    }
}

/// The feed of an input whose bytes are all in hand.
pub(super) struct Exhausted;

impl Feed for Exhausted {
    fn fill(&mut self, _: &mut Vec<u8>) -> io::Result<bool> {
        Ok(false)
    }
}
