//! The part of a question that takes the rows in order: the tests of `where`, and then `distinct`.

use rustc_hash::FxHashSet;

use super::Row;
use super::filter::{Test, Verdict};
use crate::engine::sudoku::canonical::Form;
use crate::lisp::Machine;
use crate::verbs::Result;
use crate::verbs::output::Output;
use crate::verbs::session::Session;

/// A set takes up to about this much for each form, counting the old table while it grows.
const BYTES_PER_FORM: usize = 3 * size_of::<Form>();

pub struct Sieve {
    tests: Vec<Test>,
    seen: FxHashSet<Form>,
}

impl Sieve {
    pub(super) fn new(tests: Vec<Test>) -> Self {
        Self { tests, seen: FxHashSet::default() }
    }

    /// Keeps the rows that pass a stage. `machine` is asked for only if the stage has a form.
    pub fn pass<'m>(
        &mut self,
        stage: usize,
        rows: &mut Vec<Row>,
        session: &Session,
        machine: impl FnOnce() -> &'m mut Machine,
    ) -> Result<()> {
        let kept = match self.tests.get_mut(stage) {
            Some(test) => judge_all(test, rows, session, machine())?,
            None => self.find_new(rows, session)?,
        };
        let mut kept = kept.into_iter();
        rows.retain(|row| {
            let is_kept = kept.next() == Some(true);
            if !is_kept {
                report(row, &session.output);
            }
            is_kept
        });
        Ok(())
    }

    /// A puzzle that has no form is kept, since it is not known to be a repeat.
    fn find_new(&mut self, rows: &[Row], session: &Session) -> Result<Vec<bool>> {
        if session.program_budget().hold(self.seen.len() * BYTES_PER_FORM).is_err() {
            let count = self.seen.len();
            return Err(format!(
                "{count} distinct puzzles outgrow the memory; raise `:max-memory`"
            )
            .into());
        }
        let is_new = |row: &Row| row.form.map_or(row.is_readable(), |form| self.seen.insert(form));
        Ok(rows.iter().map(is_new).collect())
    }
}

fn judge_all(
    test: &mut Test,
    rows: &[Row],
    session: &Session,
    machine: &mut Machine,
) -> Result<Vec<bool>> {
    let budget = session.program_budget();
    let limits = budget.limits();
    let mut kept = Vec::with_capacity(rows.len());
    machine.within(&budget, |machine| {
        for row in rows {
            let verdict = match limits.time {
                Some(_) => machine.within(&budget.restart(limits), |it| test.judge(row, it))?,
                None => test.judge(row, machine)?,
            };
            if let Verdict::Lacks(column) = verdict
                && row.is_readable()
            {
                let cause = format!("the form needs `{}`", column.name());
                session.output.note_once(format!("{cause}, so puzzles with none are left out"));
            }
            kept.push(matches!(verdict, Verdict::Holds));
        }
        Ok(kept)
    })
}

/// Says what is wrong with a row whose result will not be shown.
pub(super) fn report(row: &Row, output: &Output) {
    if let Some(trouble) = row.trouble() {
        output.raise(trouble.exit);
        output.note_once(trouble.message);
    }
}
