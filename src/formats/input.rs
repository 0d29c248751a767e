//! The bytes of a [`Feed`] as numbered lines, in constant memory.
//!
//! A line ends in a line feed, a carriage return, or both. The `peek` methods look ahead and use
//! nothing up, so that each format can be asked whether the input is its own.

use std::io;
use std::time::Duration;

use super::error::ReadError;
use super::feed::{Exhausted, Feed, Sender};
use super::photo::PictureFormat;
use crate::engine::limits::MIB;

/// The most bytes in a line, and in anything else that is read whole.
pub const MAX_LINE: usize = 64 * MIB;
/// How many lines [`Input::peek_first`] tries.
const MOST_PEEKED_LINES: usize = 10_000;

pub struct Input<'a> {
    /// What messages call it.
    pub name: String,
    /// The size in bytes, if it is known.
    pub size: Option<u64>,
    feed: Box<dyn Feed + 'a>,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts.
    start: usize,
    bytes_fed: u64,
    has_ended: bool,
    /// Whether the last line ended in a carriage return, whose line feed may be yet to come.
    is_after_return: bool,
    line_number: usize,
    /// The first line that was not UTF-8, since this was last taken.
    pub(super) undecoded_line: Option<usize>,
    /// An error that was met where it could not be returned.
    failure: Option<ReadError>,
}

impl<'a> Input<'a> {
    pub fn new(name: &str, first_line: usize, feed: impl Feed + 'a) -> Self {
        Self {
            name: name.to_owned(),
            size: None,
            feed: Box::new(feed),
            buffer: Vec::new(),
            start: 0,
            bytes_fed: 0,
            has_ended: false,
            is_after_return: false,
            line_number: first_line,
            undecoded_line: None,
            failure: None,
        }
    }

    pub fn text(name: &str, first_line: usize, text: &str) -> Self {
        Self {
            buffer: text.into(),
            bytes_fed: text.len() as u64,
            has_ended: true,
            ..Self::new(name, first_line, Exhausted)
        }
    }

    pub fn sender(&self) -> Sender {
        self.feed.sender()
    }

    /// The number of the next line.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_fed.saturating_sub(self.arrived().len() as u64)
    }

    /// Whether [`Self::next_line`] has something to go on, after waiting at most `patience`.
    pub fn is_ready(&mut self, patience: Duration) -> bool {
        self.skip_line_feed();
        self.has_ended || line_end(self.arrived()).is_some() || self.feed.is_ready(patience)
    }

    /// The next line, without its ending. Bytes that are not UTF-8 become U+FFFD.
    pub fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        let Some(length) = self.await_line(0)? else { return Ok(None) };
        let line = self.decode(length);
        self.pass_line(length);
        Ok(Some(line))
    }

    /// Puts a line back, to be the next.
    pub fn unread(&mut self, line: String) {
        self.skip_line_feed();
        let bytes = (line + "\n").into_bytes();
        let room = self.start.saturating_sub(bytes.len())..self.start;
        self.start = room.start;
        self.buffer.splice(room, bytes);
        self.is_after_return = false;
        self.line_number -= 1;
    }

    /// Whether it is a picture, and unread. This waits only for bytes that could make it one.
    pub fn is_picture(&mut self) -> Result<bool, ReadError> {
        if self.bytes_read() > 0 || self.sender() == Sender::Person {
            return Ok(false);
        }
        while !self.has_ended && PictureFormat::may_follow(self.arrived()) {
            self.fill()?;
        }
        Ok(PictureFormat::of(self.arrived()).is_some())
    }

    /// The first line that is `wanted`. Only the top of the input is tried.
    pub fn peek_first(
        &mut self,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, ReadError> {
        if self.is_picture()? {
            return Ok(None);
        }
        let mut offset = 0;
        for _ in 0..MOST_PEEKED_LINES {
            let Some(length) = self.await_line(offset)? else { break };
            let line = text_of(&self.arrived()[offset..][..length]);
            if wanted(&line) {
                return Ok(Some(line));
            }
            offset += length + 1;
        }
        Ok(None)
    }

    /// All that is left, as one text.
    pub fn rest(&mut self) -> Result<String, ReadError> {
        let mut text = String::new();
        while let Some(length) = self.await_line(0)? {
            if text.len() + length > MAX_LINE {
                return Err(ReadError::TooLarge { name: self.name.clone() });
            }
            text += &self.decode(length);
            if self.arrived().len() > length {
                text.push('\n');
            }
            self.pass_line(length);
        }
        Ok(text)
    }

    /// All that is left, of an input that is not text.
    pub(super) fn rest_as_bytes(&mut self) -> Result<Vec<u8>, ReadError> {
        while !self.has_ended {
            self.fill()?;
            if self.arrived().len() > MAX_LINE {
                return Err(ReadError::TooLarge { name: self.name.clone() });
            }
        }
        Ok(self.buffer.split_off(self.start))
    }

    /// The lines that have arrived and have not been read.
    pub fn into_rest(mut self) -> Vec<String> {
        self.has_ended = true;
        std::iter::from_fn(|| self.next_line().ok().flatten()).collect()
    }

    /// Moves up to `most` lines of one `length` to `out`, while they have arrived and are `wanted`.
    pub fn take_lines(
        &mut self,
        length: usize,
        most: usize,
        wanted: impl Fn(&[u8]) -> bool,
        out: &mut Vec<u8>,
    ) {
        out.reserve(most * length);
        while out.len() < most * length
            && let Some(line) = self.line_of_length(length).filter(|line| wanted(line))
        {
            out.extend_from_slice(line);
            self.pass_line(length);
        }
    }

    /// The next line, if it has arrived and seems to have that length. It is not used up.
    #[inline]
    pub fn line_of_length(&mut self, length: usize) -> Option<&[u8]> {
        self.top_up(length + "\r\n".len());
        match self.arrived().get(..=length) {
            Some([line @ .., b'\n' | b'\r']) => Some(line),
            _ => None,
        }
    }

    /// Whether more than white space and commas has arrived, after waiting at most `patience`.
    pub(super) fn has_more(&mut self, patience: Duration) -> bool {
        let is_filler = |&byte: &u8| byte.is_ascii_whitespace() || byte == b',';
        while self.arrived().iter().all(is_filler) && self.arrived().len() < MIB {
            if self.has_ended || !self.feed.is_ready(patience) {
                return false;
            }
            self.failure = self.fill().err();
        }
        true
    }

    /// The bytes that have arrived and are not yet used up.
    #[inline]
    pub(super) fn arrived(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The bytes from `offset` ahead. It waits for some, so none means the end of the input.
    #[inline]
    pub(super) fn peek_bytes(&mut self, offset: usize) -> Result<&[u8], ReadError> {
        self.skip_line_feed();
        while self.arrived().len() <= offset {
            if self.has_ended {
                return self.failure.take().map_or(Ok(&[]), Err);
            }
            self.fill()?;
            self.skip_line_feed();
        }
        Ok(&self.arrived()[offset..])
    }

    /// Uses up `count` bytes that have arrived, and returns them as text.
    pub(super) fn take(&mut self, count: usize) -> String {
        let text = self.decode(count);
        self.skip(count);
        text
    }

    /// Uses up `count` bytes that have arrived.
    pub(super) fn skip(&mut self, count: usize) {
        for index in self.start..self.start + count {
            let byte = self.buffer[index];
            if byte == b'\r' || (byte == b'\n' && !self.is_after_return) {
                self.line_number += 1;
            }
            self.is_after_return = byte == b'\r';
        }
        self.start += count;
    }

    fn decode(&mut self, count: usize) -> String {
        let bytes = &self.buffer[self.start..][..count];
        if let Err(error) = str::from_utf8(bytes) {
            let lines_before = memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
            self.undecoded_line.get_or_insert(self.line_number + lines_before);
        }
        text_of(bytes)
    }

    /// Reads on, if that takes no waiting.
    #[inline]
    fn top_up(&mut self, wanted: usize) {
        if self.arrived().len() < wanted && !self.has_ended && self.feed.is_ready(Duration::ZERO) {
            self.failure = self.fill().err();
        }
        self.skip_line_feed();
    }

    /// The length of the line that starts `offset` bytes ahead, once all of it has arrived.
    fn await_line(&mut self, offset: usize) -> Result<Option<usize>, ReadError> {
        let mut searched = 0;
        loop {
            self.skip_line_feed();
            let bytes = self.arrived().get(offset..).unwrap_or_default();
            let end = line_end(&bytes[searched..]).map(|found| searched + found);
            searched = bytes.len();
            let line = self.line_number;
            if offset + end.unwrap_or(searched) > MAX_LINE {
                return Err(ReadError::LineTooLong { name: self.name.clone(), line });
            }
            match end {
                Some(end) if bytes[end] == 0 => {
                    return Err(ReadError::Binary { name: self.name.clone(), line });
                }
                Some(end) => return Ok(Some(end)),
                None if !self.has_ended => self.fill()?,
                None => {
                    self.failure.take().map_or(Ok(()), Err)?;
                    return Ok((searched > 0).then_some(searched));
                }
            }
        }
    }

    #[inline]
    fn pass_line(&mut self, length: usize) {
        self.is_after_return = self.arrived().get(length) == Some(&b'\r');
        self.start = self.buffer.len().min(self.start + length + 1);
        self.line_number += 1;
    }

    #[inline]
    fn skip_line_feed(&mut self) {
        if self.is_after_return && self.start < self.buffer.len() {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.is_after_return = false;
        }
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        let filled = self.feed.fill(&mut self.buffer);
        self.bytes_fed += (self.buffer.len() - kept) as u64;
        self.has_ended = !matches!(filled, Ok(true));
        filled.map(drop).map_err(|cause| match cause.kind() {
            io::ErrorKind::Interrupted => ReadError::Interrupted,
            _ => ReadError::Io { name: self.name.clone(), cause },
        })
    }
}

/// Where the first line ends. A zero byte, which no text holds, ends the search too.
fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr3(b'\n', b'\r', 0, bytes)
}

/// Files that were joined end to end bring their byte-order marks along.
fn text_of(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned()
}
