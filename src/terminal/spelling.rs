//! Messages name an option as it is typed at the prompt. On the command line it is a flag.

use std::borrow::Cow;

use crate::verbs::settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Keywords,
    Flags,
}

const OPENING: &str = "`:";
/// The one verb that messages send people to, and which has a flag.
const DIAGNOSE: &str = "`diagnose`";

/// Turns `` `:goal 'spiral` `` into `` `--goal spiral` ``, and `` `:first t` `` into `` `--first` ``.
pub fn as_flags(text: &str) -> Cow<'_, str> {
    if !text.contains(OPENING) && !text.contains(DIAGNOSE) {
        return text.into();
    }
    let text = text.replace(DIAGNOSE, "`--diagnose`");
    let mut parts = text.split(OPENING);
    let start = parts.next().unwrap_or_default().to_owned();
    let respelled = |part| with_flag(part).unwrap_or_else(|| format!("{OPENING}{part}"));
    parts.fold(start, |text, part| text + &respelled(part)).into()
}

/// `None` unless the text begins with an option's name.
fn with_flag(text: &str) -> Option<String> {
    let (option, rest) = text.split_once('`')?;
    let name = option.split_whitespace().next()?;
    settings::all().iter().find(|setting| setting.about().name == name)?;
    let flag = option.strip_suffix(" t").unwrap_or(option).replacen('\'', "", 1);
    Some(format!("`--{flag}`{rest}"))
}
