//! `grade`: each row of a class's table is checked as `check` would, and so are its [`counts`].

mod counts;

use self::counts::{Counter, FIGURES};
use super::call::Call;
use super::data::Data;
use super::entry::Entry;
use super::finder::Finder;
use super::job::Job;
use super::options::{Options, Settings};
use super::{Result, reading, settings};
use crate::formats::submissions::{self, Submission};
use crate::formats::{answers, is_blank_mark};
use crate::show::Show;
use crate::show::answer::Status;
use crate::show::exit::Exit;
use crate::show::record::{Field, Record};
use crate::show::table::Table;
use crate::words::{counted, listed, sentence};

/// What is found of one row.
#[derive(Default)]
struct Mark {
    is_correct: bool,
    is_optimal: Field,
    sentences: Vec<String>,
}

struct Grader<'a, 'c> {
    call: &'a mut Call<'c>,
    /// The puzzle of any row that names none.
    common: Option<Entry>,
    /// The options that a column may set for its row.
    settings: Settings,
    counter: Counter,
}

pub fn grade(call: &mut Call) -> Result<Data> {
    let path = call.path(0)?;
    let submissions = submissions::read(call.session.files.open(&path)?)?;
    let Some(first) = submissions.first() else {
        let advice = "it needs a header such as id,puzzle,solution and a row for each answer";
        return Err(format!("{} has nothing to grade; {advice}", path.display()).into());
    };
    let common = call.keyword("puzzle")?.map(|puzzle| call.finder().one(&puzzle)).transpose()?;
    let mut grader =
        Grader { call, common, settings: settings::solving(), counter: Counter::default() };
    grader.note_unused_columns(first);
    let mut table = Table::default();
    let mut correct = 0;
    for (number, submission) in (1..).zip(&submissions) {
        let mark = grader.mark(submission).unwrap_or_else(|error| Mark {
            sentences: vec![sentence(&error.diagnostic().message)],
            ..Mark::default()
        });
        grader.call.session.check_cancelled()?;
        correct += usize::from(mark.is_correct);
        let row = Record::default()
            .with("id", submission.id().map_or(format!("{number}"), str::to_owned))
            .with("correct", mark.is_correct)
            .with("optimal", mark.is_optimal)
            .with("message", mark.sentences.join(" "));
        table.rows.push(row);
    }
    table.notes.push(format!("{correct} of {} correct.", counted(submissions.len(), "answer")));
    table.exit = if correct == submissions.len() { Exit::Success } else { Exit::Unsolved };
    Ok(Data::object(table))
}

impl Grader<'_, '_> {
    fn note_unused_columns(&self, submission: &Submission) {
        let is_used = |name: &str| {
            let is_option = self.settings.iter().any(|setting| setting.about().name == name);
            name.is_empty() || is_option || Submission::is_basic(name) || FIGURES.contains(&name)
        };
        let unused: Vec<&str> =
            submission.columns().map(|(name, _)| name).filter(|it| !is_used(it)).collect();
        if !unused.is_empty() {
            self.call
                .session
                .output
                .note(format!("`grade` passes over the columns {}", listed(unused, "and")));
        }
    }

    fn mark(&mut self, submission: &Submission) -> Result<Mark> {
        if let Some(fault) = &submission.fault {
            return Err(fault.as_str().into());
        }
        let options = self.options(submission)?;
        let entry = self.entry(submission, &options)?;
        let counter = &mut self.counter;
        self.call.run_with(&options, |job| {
            let (mut mark, answer) = match submission.answer() {
                Some(answer) => check(&entry, answer, job)?,
                None => (Mark { is_correct: true, ..Mark::default() }, Record::default()),
            };
            for remark in counter.remarks(&entry, submission, &answer, job)? {
                let is_turn = mark.is_correct && !remark.is_right && !mark.sentences.is_empty();
                let but = if is_turn { "but " } else { "" };
                mark.sentences.push(sentence(&format!("{but}{}", remark.words)));
                mark.is_correct &= remark.is_right;
            }
            if mark.sentences.is_empty() {
                return Err("this row has no answer".into());
            }
            Ok(mark)
        })
    }

    fn options(&self, submission: &Submission) -> Result<Options> {
        let mut options = self.call.options.clone();
        for (name, cell) in submission.columns().filter(|(_, cell)| !is_blank_mark(cell)) {
            if let Some(&setting) =
                self.settings.iter().find(|setting| setting.about().name == name)
            {
                options.set(setting, cell)?;
            }
        }
        Ok(options)
    }

    /// A cell is a built-in name or the puzzle itself, and never a file to open.
    fn entry(&self, submission: &Submission, options: &Options) -> Result<Entry> {
        let Some(text) = submission.puzzle() else {
            return Ok(self
                .common
                .clone()
                .ok_or("this row has no puzzle; `:puzzle` gives one for all")?);
        };
        let finder = Finder::new(self.call.session, options);
        match finder.named(text) {
            Some(Err(_)) => {
                finder.of_kind(&super::sliding::SLIDING).named(text).expect("both kinds have it")
            }
            Some(entry) => entry,
            None => Ok(reading::read_one(text, options).map_err(|fault| fault.message)?),
        }
    }
}

/// The mark, and the fields of the verdict behind it.
fn check(entry: &Entry, answer: &str, job: Job) -> Result<(Mark, Record)> {
    if answers::says_unsolvable(answer) {
        let (is_correct, words) = match entry.solve(job)?.status() {
            Status::Unsolvable => (true, "Correct: it has no solution."),
            status if status.has_solution() => (false, "Wrong: it has a solution."),
            _ => (false, "Not checked: the search for a solution gave up."),
        };
        return Ok((
            Mark { is_correct, is_optimal: Field::Null, sentences: vec![words.into()] },
            Record::default(),
        ));
    }
    let verdict = entry.puzzle.check(answer, job)?;
    let is_true = |name| verdict.fields.get(name) == Some(&Field::Flag(true));
    let is_unfinished = verdict.fields.get("complete") == Some(&Field::Flag(false));
    let mark = Mark {
        is_correct: is_true("correct") && !is_unfinished,
        is_optimal: verdict.fields.get("optimal").cloned().unwrap_or_default(),
        sentences: vec![verdict.summary()],
    };
    Ok((mark, verdict.fields))
}
