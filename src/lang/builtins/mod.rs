//! The built-ins that come from Common Lisp, and `help`.

mod help;
mod lists;
mod numbers;
mod other;
mod sequences;

use super::builtin::Group;

pub static CORE: [Group; 5] = [
    Group { title: "Lists", builtins: lists::BUILTINS },
    Group { title: "Sequences", builtins: sequences::BUILTINS },
    Group { title: "Numbers", builtins: numbers::BUILTINS },
    Group { title: "Other", builtins: other::BUILTINS },
    Group { title: "Help", builtins: help::BUILTINS },
];
