//! A result as the user gets it: a kind's [`Answer`], with the puzzle and its place in its file.
//! Records, lines and views are made from the answer when they are asked for.

use std::borrow::Cow;
use std::sync::Arc;

use super::answer::{Answer, Invalid};
use super::entry::{Entry, qualifier_fields};
use super::kind::Puzzle;
use crate::engine::vision::Transcription;
use crate::formats::Claim;
use crate::show::Show;
use crate::show::answer::{Caption, Status};
use crate::show::exit::Exit;
use crate::show::picture::Picture;
use crate::show::player::Frames;
use crate::show::record::Record;
use crate::show::sudoku::transcription;
use crate::show::text::Text;

#[derive(Clone)]
pub struct Outcome {
    pub id: Option<String>,
    pub line: Option<usize>,
    /// `None` for text that is no puzzle.
    pub puzzle: Option<Arc<dyn Puzzle>>,
    /// How the puzzle was read from a picture, if it was.
    photo: Option<Arc<Transcription>>,
    pub answer: Arc<dyn Answer>,
    /// The answer's message, or how the answer differs from the one that its file gave.
    message: Option<String>,
    contradicts_file: bool,
}

impl Outcome {
    /// Ties an answer to its entry, and checks it against the answer that the entry's file gave.
    pub fn new(entry: &Entry, answer: Arc<dyn Answer>) -> Self {
        // A number after a grid may be something other than a count, so it fails no run.
        let is_count = |claim: &Claim| matches!(claim, Claim::SolutionCount(_));
        let contradiction = dispute(entry, &*answer, |claim| !is_count(claim));
        let miscount = dispute(entry, &*answer, is_count);
        let outcome = Self::placed(entry.id.clone(), entry.line, answer);
        Self {
            puzzle: Some(entry.puzzle.clone()),
            photo: entry.photo.clone(),
            contradicts_file: contradiction.is_some(),
            message: contradiction.or(miscount).or(outcome.message),
            ..outcome
        }
    }

    /// The result for text that is no puzzle.
    pub fn invalid(id: Option<String>, line: Option<usize>, reason: String) -> Self {
        Self::placed(id, line, Arc::new(Invalid(reason)))
    }

    /// The result for a puzzle that breaks a rule, or that the options do not fit.
    pub fn refused(entry: &Entry, reason: String) -> Self {
        Self::new(entry, Arc::new(Invalid(reason)))
    }

    fn placed(id: Option<String>, line: Option<usize>, answer: Arc<dyn Answer>) -> Self {
        let message = match (answer.message(), answer.status(), line) {
            (Some(message), Status::Invalid, Some(line)) => Some(format!("line {line}: {message}")),
            (message, ..) => message,
        };
        Self { id, line, puzzle: None, photo: None, answer, message, contradicts_file: false }
    }

    pub fn status(&self) -> Status {
        self.answer.status()
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// This result with its message in other words, if they differ.
    pub fn reworded(&self, reword: impl Fn(&str) -> Cow<str>) -> Option<Self> {
        let message = reword(self.message()?);
        let is_new = Some(&*message) != self.message();
        is_new.then(|| Self { message: Some(message.into()), ..self.clone() })
    }

    pub fn contradicts_file(&self) -> bool {
        self.contradicts_file
    }

    /// Its puzzle, with what was chosen for it when it was solved.
    pub fn entry(&self) -> Option<Entry> {
        let puzzle = self.answer.puzzle_as_solved().or_else(|| self.puzzle.clone())?;
        Some(Entry { id: self.id.clone(), ..Entry::from(puzzle) })
    }

    pub fn caption(&self) -> Caption<'_> {
        let is_warning = self.exit() != Exit::Success;
        Caption { id: self.id.as_deref(), message: self.message(), is_warning }
    }

    pub fn record(&self) -> Record {
        let figures = self.answer.figures();
        let qualifiers = self.puzzle.as_deref().map(qualifier_fields).unwrap_or_default();
        Record::default()
            .with("id", self.id.clone())
            .with("kind", self.puzzle.as_ref().map(|puzzle| puzzle.kind().name))
            .with("puzzle", self.puzzle.as_ref().map(ToString::to_string))
            .with("status", self.status().name())
            .with("solution", self.answer.solution())
            .with("length", figures.length)
            .with("optimal", figures.optimal)
            .with("goal", figures.goal)
            .with("algorithm", figures.algorithm)
            .with("heuristic", figures.heuristic)
            .with("generated", figures.generated)
            .with("distinct", figures.distinct)
            .with("expanded", figures.expanded)
            .with("placements", figures.placements)
            .with("seconds", figures.time)
            .with("rating", figures.rating)
            .with("message", self.message.clone())
            .with_optional(&figures.own)
            .with_optional(&qualifiers)
            .with_optional(&transcription::fields(self.photo.as_deref()))
    }

    /// The figures, without the puzzle and its solution.
    pub fn facts(&self) -> Record {
        let mut left_out = vec!["id", "kind", "puzzle", "solution", "goal"];
        left_out.extend(self.puzzle.iter().flat_map(|it| it.qualifiers()).map(|field| field.name));
        self.record().without(&left_out).joined(&self.extra())
    }

    /// The last column of a table of many: the answer, or what went wrong.
    pub fn brief(&self) -> String {
        match &self.message {
            Some(message) if self.exit() != Exit::Success => message.clone(),
            _ => self.answer.brief(),
        }
    }
}

/// The first fault among the `chosen` things that an entry's file says about its answer.
fn dispute(entry: &Entry, answer: &dyn Answer, chosen: impl Fn(&Claim) -> bool) -> Option<String> {
    if entry.claims.is_empty() || answer.status() == Status::Invalid {
        return None;
    }
    let puzzle = answer.puzzle_as_solved().unwrap_or_else(|| entry.puzzle.clone());
    entry.claims.iter().filter(|claim| chosen(claim)).find_map(|claim| match claim {
        Claim::Unreadable(reason) => Some(format!("the file's answer cannot be read: {reason}")),
        Claim::NoSolution if answer.status().has_solution() => {
            Some("the file says that it has no solution, but it has one".into())
        }
        claim => puzzle.dispute(claim, answer),
    })
}

impl Show for Outcome {
    fn summary(&self) -> String {
        self.answer.line()
    }

    fn pretty(&self, width: usize) -> Text {
        self.answer.view(self.caption(), width)
    }

    fn row(&self) -> Option<Record> {
        let figures = self.answer.figures();
        let row = Record::default()
            .with("id", self.id.clone())
            .with("status", self.status().name())
            .with("algorithm", figures.algorithm)
            .with("length", figures.length)
            .with("expanded", figures.expanded)
            .with("time", figures.time)
            .with("answer", self.brief());
        Some(row)
    }

    fn records(&self) -> Vec<Record> {
        vec![self.record()]
    }

    fn extra(&self) -> Record {
        self.answer.figures().extra
    }

    fn lines(&self) -> Vec<String> {
        vec![self.answer.line()]
    }

    fn asides(&self) -> Vec<String> {
        let assumption = self.answer.assumption();
        let message = match (&self.message, self.status(), self.line) {
            (None, ..) => None,
            (message, ..) if *message == assumption => None,
            // The line itself says so.
            (_, Status::Multiple, _) if !self.contradicts_file => None,
            (Some(message), Status::Invalid, _) | (Some(message), _, None) => Some(message.clone()),
            (Some(message), _, Some(line)) => Some(format!("line {line}: {message}")),
        };
        assumption.into_iter().chain(message).collect()
    }

    fn exit(&self) -> Exit {
        let least = if self.contradicts_file { Exit::Unsolved } else { Exit::Success };
        self.status().exit().max(least)
    }

    fn picture(&self) -> Option<Picture> {
        let of_puzzle = || self.puzzle.as_ref().map(|puzzle| puzzle.picture());
        self.answer.picture(self.caption()).or_else(of_puzzle)
    }

    fn frames(&self) -> Option<Frames> {
        self.answer.frames(self.caption(), self.facts())
    }

    fn bytes(&self) -> usize {
        self.answer.bytes()
    }
}
