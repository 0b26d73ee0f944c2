//! Changes a JSON text from one form to another, by replacing as few bytes as it can.

use std::{collections::HashMap, ops::Range};

use super::form::{Form, Layout};
use crate::read::json::Span;

/// `written` is what `text` reads as.
pub fn patched(text: &str, written: &Form, edited: &Form) -> String {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut patch = Patch { text, ending, changes: Vec::new() };
    patch.value(&Span::root(text), Some(written), edited);
    patch.changes.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut patched, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in &patch.changes {
        // Neighbours that are both removed may both claim the space between them.
        patched.extend([&text[done..range.start.max(done)], new]);
        done = range.end.max(done);
    }
    patched + &text[done..]
}

struct Patch<'a> {
    text: &'a str,
    /// Of its lines.
    ending: &'static str,
    /// Bytes of `text`, and what takes their place.
    changes: Vec<(Range<usize>, String)>,
}

/// A field or element that is written, and what becomes of it.
struct Child<'a> {
    span: Span,
    is_kept: bool,
    /// New ones that follow it, each with its key if it has one.
    followers: Vec<(Option<&'a str>, &'a Form)>,
}

impl Child<'_> {
    fn kept(span: Span) -> Self {
        Self { span, is_kept: true, followers: Vec::new() }
    }
}

impl Patch<'_> {
    /// `written` is `None` where the text spells out a default.
    fn value(&mut self, span: &Span, written: Option<&Form>, edited: &Form) {
        let is_patched = match (written, edited) {
            _ if written == Some(edited) => true,
            (Some(written @ Form::Object(old)), Form::Object(new)) => self.object(span, written, old, new),
            (Some(Form::List(_, old)), Form::List(layout, new)) => self.list(span, *layout, old, new),
            _ => false,
        };
        if !is_patched {
            self.changes.push((span.value(), edited.written(&self.newline(span))));
        }
    }

    /// `false` if nothing that is written stays, and then nothing has been done.
    fn object(&mut self, span: &Span, written: &Form, old: &[(&str, Form)], new: &[(&str, Form)]) -> bool {
        let (text, spans) = (self.text, span.children(self.text));
        let index_of = |key| Span::field(&spans, key, text).map(|it| spans.partition_point(|one| one.start < it.start));
        let mut children: Vec<_> = spans.iter().cloned().map(Child::kept).collect();
        for (key, _) in old.iter().filter(|(key, _)| new.iter().all(|field| field.0 != *key)) {
            index_of(key).into_iter().for_each(|index| children[index].is_kept = false);
        }
        let Some(last) = children.iter().rposition(|child| child.is_kept) else { return false };
        // A new field follows those that come before it in the usual order.
        let mut leader = None;
        for (key, value) in new {
            if let Some(index) = index_of(key) {
                self.value(&spans[index], written.field(key), value);
                leader = leader.max(Some(index));
            } else if written.field(key) != Some(value) {
                children[leader.unwrap_or(last)].followers.push((Some(key), value));
            }
        }
        self.regroup(&children);
        true
    }

    /// `false` as for an object.
    fn list(&mut self, span: &Span, layout: Layout, old: &[Form], new: &[Form]) -> bool {
        // One value may stand for a list.
        let is_bare = !span.is_list(self.text);
        let spans = if is_bare { vec![span.clone()] } else { span.children(self.text) };
        let key = |index: usize, item: &Form| match item.field("id") {
            Some(Form::Value(id)) if matches!(layout, Layout::Named | Layout::Keyed) => id.clone(),
            _ => index.to_string(),
        };
        let old = if layout == Layout::Keyed { self.as_written(&spans, old) } else { Some(Vec::from_iter(old)) };
        let Some(old) = old else { return false };
        let mut unmatched: HashMap<_, _> = new.iter().enumerate().map(|(at, item)| (key(at, item), item)).collect();
        let matches: Vec<_> = old.iter().enumerate().map(|(at, item)| unmatched.remove(&key(at, item))).collect();
        let last = matches.iter().rposition(Option::is_some).filter(|_| spans.len() == old.len());
        let Some(last) = last else { return false };

        let mut children = Vec::new();
        for ((span, written), edited) in spans.into_iter().zip(old).zip(matches) {
            edited.into_iter().for_each(|edited| self.value(&span, Some(written), edited));
            children.push(Child { is_kept: edited.is_some(), ..Child::kept(span) });
        }
        let added = new.iter().enumerate().filter(|(at, item)| unmatched.contains_key(&key(*at, item)));
        children[last].followers.extend(added.map(|(_, item)| (None, item)));
        if !is_bare {
            self.regroup(&children);
        } else if new.len() > 1 {
            let added =
                children[0].followers.iter().map(|(_, item)| format!(", {}", item.written(&self.newline(span))));
            let added: String = added.collect();
            self.insert(span.value().start, "[".into());
            self.insert(span.end, added + "]");
        }
        true
    }

    /// The item for each span, by its `id`. `None` if an id is written twice, or is not spelled as it would be.
    fn as_written<'a>(&self, spans: &[Span], items: &'a [Form]) -> Option<Vec<&'a Form>> {
        let by_id = items.iter().map(|item| Some((item.field("id")?.written(""), item)));
        let mut by_id: HashMap<_, _> = by_id.collect::<Option<_>>()?;
        let id = |span: &Span| Span::field(&span.children(self.text), "id", self.text).map(|id| &self.text[id.value()]);
        spans.iter().map(|span| by_id.remove(id(span)?)).collect()
    }

    /// Removes and adds children. A trailing comma is neither gained nor lost, so plain JSON stays plain.
    fn regroup(&mut self, children: &[Child]) {
        let trails = children.last().is_some_and(|last| last.span.comma.is_some());
        let last = children.iter().rposition(|child| child.is_kept);
        for (index, child) in children.iter().enumerate() {
            let ends_with_comma = trails || Some(index) != last;
            if !child.is_kept {
                self.remove(&child.span);
            } else if !child.followers.is_empty() {
                self.follow(child, ends_with_comma);
            } else if let Some(comma) = child.span.comma.filter(|_| !ends_with_comma) {
                self.changes.push((comma..comma + 1, String::new()));
            }
        }
    }

    /// Writes a child's followers: on lines of their own if it has one, and after any comment that ends its line.
    fn follow(&mut self, Child { span, followers, .. }: &Child, ends_with_comma: bool) {
        if span.comma.is_none() {
            self.insert(span.end, ",".into());
        }
        let end = span.comma.map_or(span.end, |comma| comma + 1);
        let rest = &self.text[end..];
        let has_comment = rest.trim_start_matches([' ', '\t']).starts_with("//");
        let comment = has_comment.then(|| rest.find(['\r', '\n'])).flatten().unwrap_or(0);
        let begins_line = self.text[..span.start].trim_end_matches([' ', '\t']).ends_with('\n');
        let newline = self.newline(span);
        let space = if begins_line || has_comment { &newline } else { " " };
        let written = followers.iter().map(|(key, value)| match key {
            Some(key) => format!("{space}\"{key}\": {}", value.written(&newline)),
            None => format!("{space}{}", value.written(&newline)),
        });
        self.insert(end + comment, written.collect::<Vec<_>>().join(",") + if ends_with_comma { "," } else { "" });
    }

    /// Takes out an element and its comma, and its lines if nothing but a comment is left on them.
    fn remove(&mut self, element: &Span) {
        let end = element.comma.map_or(element.end, |comma| comma + 1);
        let before = self.text[..element.start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let range = if before.ends_with('\n') && (after.starts_with(['\r', '\n']) || after.starts_with("//")) {
            before.len()..after.find('\n').map_or(end, |newline| self.text.len() - after.len() + newline + 1)
        } else if element.comma.is_some() {
            element.start..self.text.len() - after.len()
        } else {
            before.len()..end
        };
        self.changes.push((range, String::new()));
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.changes.push((offset..offset, text));
    }

    /// Ends a line, and indents the next as far as the one that `span` begins on.
    fn newline(&self, span: &Span) -> String {
        // A whole scene may be on one line, so the search goes back only so far.
        let near = &self.text[self.text.floor_char_boundary(span.start.saturating_sub(4096))..span.start];
        let line = near.rsplit_once('\n').map_or("", |(_, line)| line);
        [self.ending, &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]].concat()
    }
}
