//! What to say when a name finds no piece or set.

use super::{Library, PROP_LIMIT, SetId};
use crate::{Problem, content::Filter};

impl Library {
    pub(crate) fn no_piece(&self, name: &str) -> Problem {
        let names = self.pieces().map(|id| self.piece(id).name.as_str());
        let problem = Problem::error(format!("no set has a piece named `{name}`")).suggest(name, names);
        let hint = problem.hint.as_ref().map_or(String::new(), |guess| format!("{guess} If not, "));
        problem.hint(hint + "load the mod that has it")
    }

    pub(crate) fn no_set(&self, name: &str) -> Problem {
        Problem::warning(format!("no set is called `{name}`"))
            .hint("load the mod that has it")
            .suggest(name, self.catalog.set_names())
    }

    /// Why `lead` gives no prop from `sets`. It follows so many `earlier` problems.
    pub(crate) fn no_prop(&self, lead: &Filter, sets: &[SetId], earlier: usize) -> Problem {
        let (catalog, folded, path) = (&self.catalog, lead.folded(), lead.paths.join("`, `"));
        let everywhere: Vec<_> = catalog.all_sets().collect();
        if !catalog.matching(&folded, sets).is_empty() {
            let hint =
                format!("a prop is at most {PROP_LIMIT} m long once scaled, and is neither `wall_hung` nor `legacy`");
            Problem::warning(format!("no piece that `{path}` names can be a prop")).hint(hint)
        } else if let Some(&elsewhere) = catalog.matching(&folded, &everywhere).first() {
            let hint = format!("add `{}` to the room's sets or to `PROP_SETS`", self.set_of(elsewhere));
            Problem::warning(format!("`{path}` names no piece in the room's sets or in `PROP_SETS`")).hint(hint)
        } else if let Some(&unmatched) =
            catalog.matching(&Filter { paths: folded.paths, ..Filter::default() }, &everywhere).first()
        {
            let hint = format!("one such piece is `{}`", self.piece(unmatched).name);
            Problem::warning(format!("`MATCH` and `NOT_MATCH` leave none of the pieces that `{path}` names")).hint(hint)
        } else {
            Problem::warning(format!("`{path}` names no piece")).hint("add such a piece to a set").suggest_after(
                earlier,
                &path,
                catalog.paths(),
            )
        }
    }
}
