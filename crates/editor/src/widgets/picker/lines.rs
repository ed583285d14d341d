//! The lines of a picker: its entries, or with nothing typed, the groups that hold them.

use super::Entry;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    Entry(usize),
    /// The group of the entry at this place.
    Group(usize),
    /// The way out of the group of the entry at this place.
    Back(usize),
}

/// Each group once, where its first entry is. Entries that have no group stand by themselves.
pub(super) fn groups<T>(entries: &[Entry<T>]) -> Vec<Line> {
    let mut seen = rustc_hash::FxHashSet::default();
    let line = |(place, entry): (usize, &Entry<T>)| match entry.group.is_empty() {
        true => Some(Line::Entry(place)),
        false => seen.insert(entry.group.clone()).then_some(Line::Group(place)),
    };
    entries.iter().enumerate().filter_map(line).collect()
}

/// The places of the entries in the group of the one at `first`.
pub(super) fn members<T>(entries: &[Entry<T>], first: usize) -> impl Iterator<Item = usize> {
    (first..entries.len()).filter(move |&place| entries[place].group == entries[first].group)
}

impl Line {
    pub(super) fn place(self) -> usize {
        let (Self::Entry(place) | Self::Group(place) | Self::Back(place)) = self;
        place
    }

    /// Its title, and what stands to the right of that.
    pub(super) fn texts<T>(self, entries: &[Entry<T>]) -> (&str, String) {
        let entry = &entries[self.place()];
        match self {
            Self::Entry(_) => (&entry.title, entry.group.clone()),
            Self::Group(first) => (&entry.group, format!("{}  ›", members(entries, first).count())),
            Self::Back(_) => ("All categories", String::new()),
        }
    }

    pub(super) fn summary<T>(self, entries: &[Entry<T>]) -> String {
        match self {
            Self::Entry(place) => entries[place].summary.clone(),
            Self::Group(first) => members(entries, first)
                .map(|place| &*entries[place].title)
                .collect::<Vec<_>>()
                .join(", "),
            Self::Back(_) => {
                "The left arrow key goes back too. Typing searches every category.".into()
            }
        }
    }
}
