//! The one source of identifiers. Whatever text goes in, a free and legal WGSL name comes out.

use hashbrown::{HashTable, hash_table::Entry};
use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};
use rustc_hash::FxBuildHasher;
use smol_str::{SmolStr, format_smolstr};
use std::borrow::Cow;
use std::hash::BuildHasher;

const LONGEST: usize = 40;
/// How the names that a wrapper declares start.
const HOST_PREFIX: &str = "host_";

/// Each taken name, with the last number given to a name made from it.
type Taken = HashTable<(SmolStr, u32)>;

/// The names taken in one scope.
#[derive(Clone)]
pub(crate) struct Namer<'outer> {
    taken: Taken,
    /// Those of the scope around it.
    outer: Option<&'outer Taken>,
    /// Whether a name here would hide WGSL's own functions and types.
    hides_builtins: bool,
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name.as_bytes())
}

impl Namer<'_> {
    /// For a module, which already has the names `fixed`.
    pub(crate) fn module(fixed: &[&'static str]) -> Self {
        let mut taken = Taken::with_capacity(fixed.len() + 8);
        for name in fixed {
            taken.insert_unique(hash(name), (SmolStr::new_static(name), 1), |one| hash(&one.0));
        }
        Self { taken, outer: None, hides_builtins: true }
    }

    /// For the members of a struct, which already has the members `fixed`.
    pub(crate) fn members(fixed: &[&'static str]) -> Self {
        Self { hides_builtins: false, ..Self::module(fixed) }
    }

    /// For a function that sees all of this scope and has about `count` names of its own.
    pub(crate) fn nested(&self, count: usize) -> Namer<'_> {
        let taken = Taken::with_capacity(count);
        Namer { taken, outer: Some(&self.taken), hides_builtins: self.hides_builtins }
    }

    /// Takes a name as near to `wanted` as can be.
    pub(crate) fn take(&mut self, wanted: &str) -> SmolStr {
        let mut base = clean(wanted);
        if self.hides_builtins && base.starts_with(HOST_PREFIX) {
            base = format!("the_{base}").into();
        }
        let is_keyword =
            RESERVED_SET.contains(&base) || (self.hides_builtins && is_predeclared(&base));
        loop {
            let (name, last) = self.entry(&base);
            *last += 1;
            if *last == 1 && !is_keyword {
                return name.clone();
            }
            let numbered = format_smolstr!("{base}_{last}");
            if let (_, last @ 0) = self.entry(&numbered) {
                *last = 1;
                return numbered;
            }
        }
    }

    /// A name with its last number, which is 0 if the name is free.
    #[inline]
    fn entry(&mut self, name: &str) -> &mut (SmolStr, u32) {
        let (own_hash, is_it) = (hash(name), |one: &(SmolStr, u32)| one.0 == name);
        match self.taken.entry(own_hash, is_it, |one| hash(&one.0)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(free) => {
                let outside = self.outer.and_then(|outer| outer.find(own_hash, is_it));
                free.insert((name.into(), outside.map_or(0, |one| one.1))).into_mut()
            }
        }
    }
}

/// naga's list has WGSL's own functions and types, but not aliases such as `vec3f`.
fn is_predeclared(name: &str) -> bool {
    BUILTIN_IDENTIFIER_SET.contains(name)
        || matches!(
            name.as_bytes(),
            [b'v', b'e', b'c', b'2'..=b'4', _]
                | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', _]
        )
}

/// Keeps ASCII letters and digits, with one underscore for each run of anything else. Other
/// shading languages, to which the names may be carried, allow no more.
fn clean(text: &str) -> Cow<'_, str> {
    let mut previous = b'_';
    let is_clean = text.bytes().all(|byte| {
        let is_allowed = byte.is_ascii_alphanumeric() || (byte == b'_' && previous != b'_');
        previous = byte;
        is_allowed
    });
    let starts_well = text.starts_with(|first: char| first.is_ascii_alphabetic());
    if is_clean && starts_well && previous != b'_' && text.len() <= LONGEST {
        return text.into();
    }
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let mut name = words.join("_");
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.insert_str(0, "value_");
    }
    name.truncate(LONGEST);
    name.trim_end_matches('_').to_owned().into()
}
