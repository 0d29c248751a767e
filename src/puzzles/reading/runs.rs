//! A run of rows: one puzzle a line, or a grid, and where the grid ends.

use super::block::{Notes, kinds};
use super::line::{Content, Line};
use super::reader::{Layout, PATIENCE, Reader, Reading};
use super::row::{Row, is_separator, number};
use super::settings::MAX_SIDE;
use super::settings::WIDTH;
use super::sheet;
use crate::puzzles::settings::KIND;

/// One more than the tallest puzzle, so that a taller one is seen to be too tall.
const MOST_ROWS: usize = MAX_SIDE + 1;

/// The rows that have been gathered from the front of the reader's lines.
#[derive(Default)]
struct Run {
    rows: Vec<Row>,
    /// For each row, how many lines the run spans with it.
    ends: Vec<usize>,
    /// The heights at which a gap follows.
    breaks: Vec<usize>,
    has_ended: bool,
}

impl Run {
    /// The median of the first three, since the first row may be the bad one.
    fn width(&self) -> usize {
        let mut lengths: Vec<_> = self.rows.iter().take(3).map(Row::len).collect();
        lengths.sort_unstable();
        lengths[lengths.len() / 2]
    }

    fn breaks_at(&self, height: usize) -> bool {
        self.breaks.contains(&height) || (self.has_ended && height == self.rows.len())
    }
}

impl Reader<'_> {
    /// The front line is a row. Returns nothing if all that it did was to settle some lines.
    pub(super) fn rows(&mut self) -> Option<Reading> {
        let first = sheet::row_of(&self.ahead[0].content)?.clone();
        let alone = (!sheet::is_vacant(&self.ahead[0].content)).then(|| self.alone(&first));
        if let Some(alone) = alone.filter(|alone| self.is_one_line(&first, alone.is_ok())) {
            self.ahead.pop_front();
            self.layout = Some(Layout::OneLine);
            return Some(self.remember(alone));
        }
        if let Content::Unsettled(_) = self.ahead[0].content {
            self.settle(0);
            return None;
        }
        Some(self.grid())
    }

    fn alone(&self, row: &Row) -> Reading {
        self.try_block(std::slice::from_ref(row), &Notes::default())
    }

    fn could_begin(&self, rows: &[Row]) -> bool {
        kinds(self.options).any(|kind| kind.could_begin(rows))
    }

    /// The next row from line `index` on, with its index, passing over a gap.
    fn row_from(&mut self, index: usize, waits: bool) -> Option<(usize, Row)> {
        (index..).find_map(|index| {
            let line = if waits { self.peek(index) } else { self.peek_within(index, PATIENCE) };
            match line.map(|line| &line.content) {
                Some(Content::Gap | Content::Ornament) => None,
                content => Some(content.and_then(sheet::row_of).map(|row| (index, row.clone()))),
            }
        })?
    }

    pub(super) fn is_grid_next(&mut self) -> bool {
        let Some((index, row)) = self.row_from(0, false) else { return false };
        let second = self.row_from(index + 1, false).map(|(_, row)| row);
        second.is_some_and(|second| self.alone(&row).is_err() && self.could_begin(&[row, second]))
    }

    /// Whether the front row is a puzzle by itself, good or bad, and not the top of a grid.
    fn is_one_line(&mut self, first: &Row, is_valid: bool) -> bool {
        let is_in_list = self.layout == Some(Layout::OneLine);
        let mut rows = vec![first.clone()];
        // Four numbers start many a 15-puzzle, so only a width settles them.
        let is_told = self.options.get(&WIDTH).is_some()
            || (self.options.get(&KIND).is_some() && first.len() > 4);
        if first.len() > MOST_ROWS || (is_valid && (is_in_list || !self.could_begin(&rows))) {
            return true;
        }
        let (mut next, mut valid) = (1, usize::from(is_valid));
        let has_a_chance = |rows: &[Row], valid| valid > 0 || rows.len() < 3;
        while rows.len() < first.len().max(2) && has_a_chance(&rows, valid) {
            let waits = !(is_valid && is_told && rows.len() == 1)
                && (!is_in_list || self.could_begin(&rows));
            let Some((index, row)) = self.row_from(next, waits) else { break };
            valid += usize::from(self.alone(&row).is_ok());
            rows.push(row);
            next = index + 1;
            if valid * 2 > rows.len() && !self.could_begin(&rows) {
                return true;
            }
        }
        if rows.len() == 1 {
            return true;
        }
        let is_grid = || self.try_block(&rows, &Notes::default()).is_ok();
        let is_mostly_lines =
            if is_in_list { !self.could_begin(&rows) } else { valid * 2 >= rows.len() };
        is_mostly_lines && !is_grid()
    }

    /// Settles the lines from `start` on, which hold a grid and perhaps the beginning of the next.
    fn settle(&mut self, start: usize) {
        let (mut indices, mut width, mut solid) = (Vec::new(), 0, 0);
        let mut next = 0;
        while solid < 2 * width.max(1) && indices.len() < 4 * MOST_ROWS {
            let waits = solid == 0 || (solid < width && indices.len() < width) || next <= start;
            let Some((index, row)) = self.row_from(next, waits) else { break };
            if index > next && indices.len() >= width.max(1) && solid > 0 && next > start {
                break;
            }
            if !sheet::is_vacant(&self.ahead[index].content) {
                (width, solid) = (width.max(row.len()), solid + 1);
            }
            indices.push(index);
            next = index + 1;
        }
        let lines = self.ahead.iter_mut().enumerate().filter(|(index, _)| indices.contains(index));
        sheet::settle(&mut lines.map(|(_, line)| &mut line.content).collect::<Vec<_>>());
        // Padding that lies past a grid that needed none.
        if let Some(Line { content: content @ Content::Unsettled(_), .. }) =
            self.ahead.get_mut(start)
        {
            sheet::settle(&mut [content]);
        }
    }

    /// Adds the next row to `run`, and returns whether there was one.
    fn extend(&mut self, run: &mut Run, waits: bool) -> bool {
        let start = run.ends.last().copied().unwrap_or(0);
        while !run.has_ended && run.rows.len() < MOST_ROWS {
            let found = self.row_from(start, waits);
            let end = found.as_ref().map_or(self.ahead.len(), |(index, _)| *index);
            if self
                .ahead
                .range(start..end)
                .next()
                .is_some_and(|line| matches!(line.content, Content::Gap))
            {
                run.breaks.push(run.rows.len());
            }
            let Some((index, row)) = found else {
                run.has_ended = waits
                    || self.ahead.len() > start
                    || self.input.is_ready(std::time::Duration::ZERO);
                break;
            };
            match self.ahead[index].content {
                Content::Unsettled(_) if row.len() > 2 * run.width() && !row.has_empty_cells() => {
                    self.ahead[index].content = Content::Ornament;
                }
                Content::Unsettled(_) => self.settle(index),
                _ => {
                    run.rows.push(row);
                    run.ends.push(index + 1);
                    return true;
                }
            }
        }
        false
    }

    fn is_valid(&self, rows: &[Row]) -> bool {
        self.try_block(rows, &Notes::default()).is_ok()
    }

    fn grid(&mut self) -> Reading {
        let mut run = Run::default();
        self.extend(&mut run, true);
        let height = self.height(&mut run);
        let rows = &run.rows[..height];
        let rows = sheet::without_headings(rows)
            .filter(|bare| !self.is_valid(rows) && bare.len() > 1)
            .unwrap_or_else(|| rows.to_vec());
        let mut end = run.ends[height - 1];
        let goal = self.goal_after(&mut end).or_else(|| self.goal_in_title());
        let notes = Notes { id: self.title_as_id(end), goal, ..Notes::default() };
        let mut reading = self.accept_block(&rows, &notes);
        let stated =
            self.title.as_ref().and_then(|line| number(line.text.trim_matches(is_separator)));
        if reading.is_ok() && stated == Some(run.width()) && rows.len() < run.width() {
            let message = format!(
                "{} rows follow a size of {}; the grid is cut short",
                rows.len(),
                run.width()
            );
            reading = Err(self.refuse(&self.ahead[0], message));
        }
        self.ahead.drain(..end);
        self.layout = Some(Layout::Grid);
        reading
    }

    /// How many rows of the run belong to its first grid.
    fn height(&mut self, run: &mut Run) -> usize {
        let is_complete = |reader: &Self, run: &Run| {
            let cells: usize = run.rows.iter().map(Row::len).sum();
            cells >= 9 && cells.isqrt().pow(2) == cells && reader.is_valid(&run.rows)
        };
        // Rows are awaited until they make a square, or a gap closes a valid rectangle.
        while run.rows.len() < run.width().max(2) && !is_complete(self, run) {
            let (height, start) = (run.rows.len(), run.ends[run.rows.len() - 1]);
            let is_closed =
                self.peek(start).is_some_and(|line| matches!(line.content, Content::Gap));
            let waits = !(is_closed && height > 1 && self.is_valid(&run.rows));
            if !self.extend(run, waits) {
                break;
            }
        }
        let square = run.rows.len();
        let is_valid = self.is_valid(&run.rows);
        let width = run.width();
        let may_be_taller = !is_valid
            || run.rows.iter().flat_map(Row::cells).filter_map(number).any(|it| it > width);
        if is_valid && !may_be_taller && run.breaks.is_empty() {
            return square;
        }
        let is_unfinished = |run: &Run| {
            let highest =
                run.rows.iter().flat_map(Row::cells).filter_map(number).max().unwrap_or(0);
            let cells: usize = run.rows.iter().map(Row::len).sum();
            width <= 4 && (cells <= highest || (cells < 9 && width < 2))
        };
        while !(run.breaks_at(run.rows.len()) && run.rows.len() > square) {
            let waits = !is_valid && is_unfinished(run);
            if !self.extend(run, waits) {
                break;
            }
        }
        let mut ends = (2..=run.rows.len()).rev().filter(|&height| run.breaks_at(height));
        let is_puzzle = |&height: &usize| {
            let rows = &run.rows[..height];
            self.is_valid(rows) || (height <= square + 1 && sheet::without_headings(rows).is_some())
        };
        if let Some(height) = ends.find(is_puzzle) {
            return height;
        }
        let paragraph =
            (1..=run.rows.len()).find(|&height| run.breaks_at(height)).unwrap_or(run.rows.len());
        let rest =
            (square..=run.rows.len()).find(|&height| run.breaks_at(height)).map(|end| end - square);
        match rest {
            // A short grid must not borrow rows from the next.
            Some(rest) if paragraph < square && !rest.is_multiple_of(square) => paragraph,
            Some(rest)
                if !is_valid
                    && paragraph > square
                    && !rest.is_multiple_of(square)
                    && rest < square =>
            {
                paragraph
            }
            _ if !is_valid && paragraph == MOST_ROWS && width >= MOST_ROWS => paragraph,
            _ => square,
        }
    }

    /// A second grid under the word `goal`. It moves `end` past both.
    fn goal_after(&mut self, end: &mut usize) -> Option<String> {
        let says = |line: &Line, word: &str| {
            matches!(line.content, Content::Title)
                && line.text.trim_matches(is_separator).to_lowercase().starts_with(word)
        };
        let is_promised =
            self.title.as_ref().is_some_and(|it| says(it, "start") || says(it, "initial"));
        let is_board =
            self.ahead.range(..*end).filter_map(|line| sheet::row_of(&line.content)).count() < 9;
        let title = (*end..*end + 2).filter(|_| is_board || is_promised).find(|&index| {
            let line =
                if is_promised { self.peek(index) } else { self.peek_within(index, PATIENCE) };
            line.is_some_and(|line| says(line, "goal"))
        })?;
        let height =
            self.ahead.range(..*end).filter(|line| sheet::row_of(&line.content).is_some()).count();
        let mut rows = Vec::new();
        *end = title + 1;
        while rows.len() < height
            && let Some((index, row)) = self.row_from(*end, true)
        {
            *end = index + 1;
            if row.cells().any(|cell| !cell.is_empty()) {
                rows.push(row.cells().collect::<Vec<_>>().join(","));
            }
        }
        Some(rows.join("/"))
    }

    /// The goal that a title such as `8-puzzle, blank-last goal` names.
    fn goal_in_title(&self) -> Option<String> {
        let name =
            self.title.as_ref()?.text.trim_end().strip_suffix(" goal")?.rsplit(' ').next()?;
        ["spiral", "blank-last", "blank-first"].contains(&name).then(|| name.to_owned())
    }
}
