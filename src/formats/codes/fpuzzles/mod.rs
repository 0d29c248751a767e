//! Links of f-puzzles, and SudokuPad's `fpuzzles` links, which hold the same data: JSON that
//! lz-string has packed into base 64. The puzzle is all in the link, and nothing is fetched.

mod fields;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::engine::sudoku::Sudoku;
use crate::engine::sudoku::digits::{Digit, EMPTY};
use crate::engine::sudoku::grid::Grid;
use crate::engine::sudoku::shape::{Cell, Shape, Unit};
use crate::engine::sudoku::variant::{CellRule, Rule};
use crate::formats::cells::sudoku;
use crate::formats::item::SourceLine;
use crate::formats::rules::with_rules;
use crate::formats::{Claim, Parsed, ReadItem, ReadPlan};
use crate::words::{counted, listed};

const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];
pub const PREFIX: &str = "fpuz";
/// What the data follows in a link.
const DATA_MARKS: [&str; 3] = ["load=", "fpuzzles", PREFIX];
/// How `{"size":` begins once it is packed.
const PACKED_BEGINNING: &str = "N4Ig";
/// Unpacking can square the length, so that of the data is limited.
const LONGEST_DATA: usize = 24_000;
/// These may copy a rule, or be the only trace of one that the setter gives in words.
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

struct Linked {
    sudoku: Sudoku,
    /// The setter's, if the link has it.
    solution: Option<Grid>,
    notes: Vec<String>,
}

pub fn read(text: &str, source: SourceLine, plan: &ReadPlan) -> Option<ReadItem> {
    let read = |Linked { sudoku, solution, notes }| {
        let mut item = sudoku::decoded(sudoku, source, plan)?;
        if let Parsed::Sudoku(sudoku) = &item.puzzle {
            item.claims.extend(solution.map(|grid| Claim::Solution(grid.reshaped(sudoku.shape()))));
        }
        item.notes.extend(notes);
        Ok(item)
    };
    Some(linked(text)?.map_err(|reason| source.fault(reason)).and_then(read))
}

/// `None` if the text is not meant as such a link.
fn linked(text: &str) -> Option<Result<Linked, String>> {
    let link = text.split_whitespace().next()?.trim_end_matches(['>', ')']);
    let is_bare = |mark| link.strip_prefix(mark).is_some_and(|it| it.starts_with(PACKED_BEGINNING));
    let path = match SITES.iter().find_map(|site| link.split_once(site)) {
        Some((before, path)) if !before.contains([',', ';']) => path,
        None if DATA_MARKS.into_iter().any(is_bare) => link,
        _ => return None,
    };
    let marks = DATA_MARKS.iter().filter_map(|mark| Some((path.find(mark)?, mark.len())));
    match marks.min_by_key(|&(place, _)| place) {
        Some((place, length)) => Some(unpack(&path[place + length..]).and_then(|it| puzzle(&it))),
        // The address of a site's front page is only a title.
        None if !path.contains(char::is_alphanumeric) => None,
        None => {
            Some(Err("puzl fetches nothing, and reads such a link only if it has the puzzle in \
                          it, after `?load=` or `fpuzzles`"
                .into()))
        }
    }
}

fn unpack(data: &str) -> Result<Value, String> {
    let data = data.split(['&', '?', '#', ',', ';', '"']).next().unwrap_or_default();
    let data = percent_decode_str(data).decode_utf8_lossy().replace(' ', "+");
    if data.len() > LONGEST_DATA {
        return Err(format!("this f-puzzles link is over the limit of {LONGEST_DATA} characters"));
    }
    let json = lz_str::decompress_from_base64(&data).map(|units| String::from_utf16_lossy(&units));
    let document = json.and_then(|json| serde_json::from_str::<Value>(&json).ok());
    document.filter(Value::is_object).ok_or("this f-puzzles link is damaged or cut short".into())
}

fn damaged(field: &str) -> String {
    format!("the `{field}` of this f-puzzles link is damaged")
}

/// A `value`, which may be written as a string.
fn number(value: &Value) -> Option<u16> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_u64()?.try_into().ok(),
    }
}

/// Whether a field says nothing, as when it is absent.
fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false))
        || value.as_str().is_some_and(|text| text.trim().is_empty())
        || value.as_array().is_some_and(Vec::is_empty)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn puzzle(document: &Value) -> Result<Linked, String> {
    let rows = items(&document["grid"]);
    let side = number(&document["size"]).map_or(rows.len(), usize::from);
    let shape = Shape::of_side(side).ok_or_else(|| damaged("size"))?;
    if rows.len() != side || rows.iter().any(|row| items(row).len() != side) {
        return Err(damaged("grid"));
    }
    let cells: Vec<&Value> = rows.iter().flat_map(items).collect();
    let digit = |value: &Value| Digit::try_from(number(value)?).ok();
    let is_clue = |cell: &Value| cell["given"] == true && !is_blank(&cell["value"]);
    let clue = |cell: &&Value| if is_clue(cell) { digit(&cell["value"]) } else { Some(EMPTY) };
    let clues = cells.iter().map(clue).collect::<Option<_>>().and_then(|it| Grid::new(shape, it));
    let clues = clues.ok_or_else(|| damaged("grid"))?;

    let mut rules = Vec::from_iter(regions(&cells, shape)?);
    rules.extend(fields::rules(document, shape)?);
    for (cell, fields) in cells.iter().enumerate() {
        rules.extend(cell_rules(cell, fields)?);
    }

    let mut notes = Vec::from_iter(note_on_drawings(document));
    let entered = cells.iter().filter(|cell| !is_clue(cell) && !is_blank(&cell["value"])).count();
    if entered > 0 {
        notes.push(format!("left out {} that a player entered", counted(entered, "digit")));
    }
    let solution = items(&document["solution"]).iter().map(digit).collect::<Option<_>>();
    let solution = solution.and_then(|digits| Grid::new(shape, digits)).filter(Grid::is_full);
    Ok(Linked { sudoku: with_rules(Sudoku::new(clues), rules)?, solution, notes })
}

/// The regions, unless they are the boxes.
fn regions(cells: &[&Value], shape: Shape) -> Result<Option<Rule>, String> {
    let own_box = |cell| shape.unit_index(shape.units_of(cell)[2]) - shape.unit_index(Unit::Box(0));
    let region = |cell: Cell| match cells[cell].get("region") {
        None => Ok(own_box(cell)),
        Some(Value::Null) => {
            let position = shape.position(cell);
            Err(format!(
                "in this f-puzzles link {position} is in no region, which puzl cannot have"
            ))
        }
        Some(region) => number(region).map(usize::from).ok_or_else(|| damaged("region")),
    };
    let regions = Rule::regions((0..cells.len()).map(region).collect::<Result<Vec<_>, _>>()?);
    let are_boxes = shape.has_boxes() && regions == Rule::regions((0..cells.len()).map(own_box));
    Ok((!are_boxes).then_some(regions))
}

fn cell_rules(cell: Cell, fields: &Value) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    match fields["parity"].as_str() {
        Some("Odd") => rules.push(Rule::Cells(CellRule::Odd, vec![cell])),
        Some("Even") => rules.push(Rule::Cells(CellRule::Even, vec![cell])),
        _ if is_blank(&fields["parity"]) => {}
        _ => return Err(damaged("parity")),
    }
    let marks = items(&fields["givenPencilMarks"]).iter().map(number).collect::<Option<Vec<_>>>();
    let marks = marks.ok_or_else(|| damaged("givenPencilMarks"))?;
    if !marks.is_empty() {
        rules.push(fields::one_of(cell, &marks));
    }
    Ok(rules)
}

fn note_on_drawings(document: &Value) -> Option<String> {
    let is_own = |drawing: &Value| is_blank(&drawing["fromConstraint"]);
    let drawn = DRAWINGS.iter().filter(|&name| items(&document[name]).iter().any(is_own));
    let names: Vec<String> = drawn.map(|name| format!("`{name}`")).collect();
    (!names.is_empty()).then(|| {
        format!(
            "the link's drawings ({}) are no rules to puzl; if the setter gives them a meaning, \
             add it with `:rules`",
            listed(names, "and")
        )
    })
}
