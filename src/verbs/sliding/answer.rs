//! A board's result as the verbs see it.

use std::sync::Arc;

use super::puzzle::SlidingPuzzle;
use crate::show::answer::{Caption, Figures, Status};
use crate::show::picture::Picture;
use crate::show::player::Frames;
use crate::show::record::Record;
use crate::show::sliding::{BoardResult, picture, view};
use crate::show::text::Text;
use crate::verbs::answer::{Answer, Positions};
use crate::verbs::kind::Puzzle;
use crate::words::excerpt;

/// Every shortest solution of a 15-puzzle fits in a table whole.
const LONGEST_BRIEF: usize = 81;

impl Answer for BoardResult {
    fn status(&self) -> Status {
        self.status()
    }

    fn solution(&self) -> Option<String> {
        self.written_moves()
    }

    fn message(&self) -> Option<String> {
        self.message()
    }

    fn figures(&self) -> Figures {
        self.figures()
    }

    fn view(&self, caption: Caption, width: usize) -> Text {
        view::result(self, caption, width)
    }

    fn picture(&self, caption: Caption) -> Option<Picture> {
        Some(picture::strip(self, caption))
    }

    fn line(&self) -> String {
        match self.length().zip(self.written_moves()) {
            Some((0, _)) => "0".into(),
            Some((length, moves)) => format!("{length} {moves}"),
            None => self.status().name().into(),
        }
    }

    fn brief(&self) -> String {
        match self.written_moves() {
            Some(moves) if !self.answer.is_optimal() => {
                format!("{} (not proven shortest)", excerpt(&moves))
            }
            Some(moves) if moves.len() > LONGEST_BRIEF => excerpt(&moves),
            Some(moves) => moves,
            None => self.line(),
        }
    }

    fn assumption(&self) -> Option<String> {
        let note = "the goal is the spiral; for tiles in row order, give `:goal 'blank-last`";
        self.is_goal_assumed.then(|| note.into())
    }

    fn puzzle_as_solved(&self) -> Option<Arc<dyn Puzzle>> {
        let goal = (!self.is_goal_assumed).then(|| self.goal.clone());
        Some(Arc::new(SlidingPuzzle { board: self.start.clone(), goal }))
    }

    fn frames(&self, caption: Caption, facts: Record) -> Option<Frames> {
        Some(picture::frames(self, caption, facts))
    }

    fn positions(&self) -> Positions<'_> {
        let boards = self.answer.moves().into_iter().flat_map(|moves| self.start.along(moves));
        Box::new(
            boards
                .map(|board| Arc::new(SlidingPuzzle { board, goal: Some(self.goal.clone()) }) as _),
        )
    }

    fn bytes(&self) -> usize {
        1024 + 4 * self.start.size().cells() + self.length().unwrap_or(0)
    }
}
