//! A photo or a screenshot of a Sudoku. [`signature`] tells one, [`decode`] gives its pixels, and
//! the engine reads them. `docs/photos.md` gives the limits.

mod decode;
mod signature;

use std::sync::Arc;

use super::cells::sudoku;
use super::item::SourceLine;
use super::{Input, Item, ReadError, ReadItem, ReadPlan};
use crate::engine::limits::{Budget, Limits};
use crate::engine::sudoku::shape::Shape;
use crate::engine::vision::{self, Pixels, Transcription, Unread};
use crate::show::sudoku::transcription::remarks;
pub(super) use signature::PictureFormat;

const MOST_MEGAPIXELS: u64 = 120;

/// Why a picture gives no puzzle. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum PhotoFault {
    #[error("is not a JPEG, PNG or WebP picture")]
    NoPicture,
    #[error("is in the {0} format, which puzl cannot read; save it as a JPEG, PNG or WebP picture")]
    OtherFormat(&'static str),
    #[error("is a kind of {0} that puzl cannot read; save it again as an ordinary JPEG or PNG")]
    Unusual(&'static str),
    #[error("is a {0} picture that is damaged or cut short")]
    Damaged(&'static str),
    #[error("is {width}x{height} pixels, which is over the limit of {MOST_MEGAPIXELS} megapixels")]
    TooManyPixels { width: u32, height: u32 },
    #[error(
        "shows no Sudoku grid that puzl can find; all of the grid must be in the picture, in focus"
    )]
    NoGrid,
}

/// Reads the bytes of a picture's file. Of the budget's limits only cancelling applies, as the
/// others are meant for solving.
pub fn transcribe(
    name: &str,
    bytes: &[u8],
    boxes: Option<Shape>,
    budget: &Budget,
) -> Result<Transcription, ReadError> {
    let refusal = |fault| ReadError::Photo { name: name.to_owned(), fault };
    let decoded = decode::decode(bytes).map_err(refusal)?;
    let pixels = Pixels::new(decoded.image.width() as usize, &decoded.image);
    let mut pixels = pixels.ok_or_else(|| refusal(PhotoFault::NoGrid))?;
    pixels.quarters = decoded.quarters;
    vision::read(&pixels, boxes, &budget.restart(Limits::default())).map_err(|why| match why {
        Unread::NoGrid => refusal(PhotoFault::NoGrid),
        Unread::Stopped(_) => ReadError::Interrupted,
    })
}

/// The one puzzle of an input that is a picture.
pub(super) fn read(
    input: &mut Input,
    plan: &ReadPlan,
    budget: &Budget,
) -> Result<ReadItem, ReadError> {
    let bytes = input.rest_as_bytes()?;
    let name = &input.name;
    let photo = Arc::new(transcribe(name, &bytes, plan.boxes, budget)?);
    let mut notes = remarks(&photo);
    if plan.alphabet.is_some() {
        notes.push("the symbols are read as they are printed, so `:alphabet` is ignored".into());
    }
    let notes = notes.iter().map(|note| format!("in {name}, {note}")).collect();
    let source = SourceLine { name, number: 1, text: "" };
    let read = sudoku::decoded(photo.puzzle.clone(), source, plan);
    let pictured = |item: Item| Item { notes, photo: Some(photo), ..item };
    Ok(match read {
        Ok(item) => Ok(pictured(item)),
        Err(mut bad) => {
            bad.flawed = bad.flawed.map(pictured);
            bad.diagnostic.place = None;
            Err(bad)
        }
    })
}
