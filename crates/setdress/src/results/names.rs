//! The names that rules and scenes can use.

use std::io::{self, Write};

use setdress_core::{Library, Name};

use crate::{read::names::folded, report::harmless};

/// Writes the pieces, venues, grammars and rules that have `word` in them, in any letter case, for people to read.
pub fn write_names(library: &Library, word: &str, out: &mut dyn Write) -> io::Result<()> {
    let pieces = library.pieces().map(|id| {
        let piece = library.piece(id);
        format!("{:40} {:8} {}", piece.name, library.set_of(id), piece.tags.join(", "))
    });
    let sections: [(_, Vec<String>); 4] = [
        ("pieces, with their sets and tags", pieces.collect()),
        ("venues", library.venues().iter().map(Name::to_string).collect()),
        ("grammars", library.grammars().into_iter().map(Name::to_string).collect()),
        ("rules", library.rules().into_iter().map(Name::to_string).collect()),
    ];
    let (word, mut is_empty) = (folded(word), true);
    for (title, mut lines) in sections {
        lines.retain(|line| folded(line).contains(&*word));
        if !lines.is_empty() {
            writeln!(out, "{title}")?;
            lines.iter().try_for_each(|line| writeln!(out, "  {}", harmless(line.trim_end())))?;
            is_empty = false;
        }
    }
    if is_empty { writeln!(out, "nothing has that in its name") } else { Ok(()) }
}
