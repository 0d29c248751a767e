//! Small pieces of English that messages share.

use std::fmt::Display;

/// "1, 2 and 3". A long list ends with how many more there are.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const MOST: usize = 24;
    let mut items = items.into_iter();
    let mut words: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => words.push(format!("{more} more")),
    }
    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// "1 move", "2 moves".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text, 60)
}

/// The first `most` characters of a text, and dots if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The known name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let allowed = (word.chars().count() + 1) / 3;
    names
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, name), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// "; did you mean `x`?", or nothing when no name is close.
pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, names).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// `text` broken at spaces into lines of at most `width` characters, where its words allow.
pub fn wrapped(text: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in unbroken(text) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word),
        }
    }
    lines.join("\n")
}

/// The words of `text`. A board of up to 5x5 in its one-line form counts as one, and so does a
/// keyword with its value.
fn unbroken(text: &str) -> Vec<String> {
    let is_tiles = |word: &str| {
        word.trim_end_matches([',', '.', ';', ':']).chars().all(|c| c.is_ascii_digit() || c == '/')
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    let runs = words.chunk_by(|one, next| {
        let is_keyword = one.starts_with("`:") && one.matches('`').count() == 1;
        is_keyword
            || (is_tiles(one) && is_tiles(next) && one.ends_with(|c: char| c.is_ascii_digit()))
    });
    runs.flat_map(|run| run.chunks(21)).map(|run| run.join(" ")).collect()
}

/// `text` with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    // A cell's name, such as r4c7, keeps its case.
    let is_word = text.chars().nth(1).is_some_and(|second| !second.is_ascii_digit());
    let (first, rest) = text.split_at(if is_word { text.ceil_char_boundary(1) } else { 0 });
    let stop = if text.ends_with(['.', '?']) { "" } else { "." };
    format!("{}{rest}{stop}", first.to_uppercase())
}

/// Text with its control characters spelled out, so that a terminal cannot obey them.
pub fn harmless(text: &str) -> std::borrow::Cow<'_, str> {
    let is_harmful = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_harmful) {
        return text.into();
    }
    let spell = |c: char| if is_harmful(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}
