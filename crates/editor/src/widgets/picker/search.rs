//! Fuzzy matching.

use super::Entry;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// A fuzzy query.
pub(crate) struct Search {
    pub(crate) text: String,
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Search {
    pub(crate) fn new(query: &str) -> Self {
        let pattern =
            Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        Self {
            text: query.trim().into(),
            pattern,
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    /// How well the best of `words` matches; higher is better. Earlier and shorter words win ties,
    /// and with no query everything ties.
    pub(crate) fn score<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Option<i64> {
        if self.text.is_empty() {
            return Some(0);
        }
        let scores = words.into_iter().enumerate().filter_map(|(place, word)| {
            let fuzzy =
                self.pattern.score(Utf32Str::new(word, &mut self.buffer), &mut self.matcher)?;
            let starts = |part: &str| {
                part.get(..self.text.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(&self.text))
            };
            let bonus = match starts(word) {
                true if word.len() == self.text.len() => 4000,
                true => 1000,
                false if word.split(' ').any(starts) => 940,
                false => 0,
            };
            Some(bonus + 10 * i64::from(fuzzy) - 40 * place.min(2) as i64 - word.len() as i64)
        });
        scores.max()
    }
}

/// The entries, best first.
pub(crate) fn ranked<T>(scored: impl IntoIterator<Item = (i64, Entry<T>)>) -> Vec<Entry<T>> {
    let mut scored: Vec<_> = scored.into_iter().collect();
    scored.sort_by_key(|(score, _)| -score);
    scored.into_iter().map(|(_, entry)| entry).collect()
}
