//! The one source of identifiers. Whatever text goes in, a free and legal WGSL name comes out.

use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

const LONGEST: usize = 40;
/// How the names that a wrapper declares start.
const HOST_PREFIX: &str = "host_";

/// The names taken in one scope.
#[derive(Clone)]
pub(crate) struct Namer<'outer> {
    /// Each taken name, with the last number given to a name made from it.
    taken: FxHashMap<SmolStr, u32>,
    /// Those of the scope around it.
    outer: Option<&'outer FxHashMap<SmolStr, u32>>,
    /// Whether a name here would hide WGSL's own functions and types.
    hides_builtins: bool,
}

impl Namer<'_> {
    /// For a module, which already has the names `fixed`.
    pub(crate) fn module(fixed: &[&'static str]) -> Self {
        let taken = fixed.iter().map(|name| (SmolStr::new_static(name), 1)).collect();
        Self { taken, outer: None, hides_builtins: true }
    }

    /// For the members of a struct, which already has the members `fixed`.
    pub(crate) fn members(fixed: &[&'static str]) -> Self {
        Self { hides_builtins: false, ..Self::module(fixed) }
    }

    /// For a function that sees all of this scope and has about `count` names of its own.
    pub(crate) fn nested(&self, count: usize) -> Namer<'_> {
        let taken = FxHashMap::with_capacity_and_hasher(count, Default::default());
        Namer { taken, outer: Some(&self.taken), hides_builtins: self.hides_builtins }
    }

    /// Takes a name as near to `wanted` as can be.
    pub(crate) fn take(&mut self, wanted: &str) -> SmolStr {
        let mut base = clean(wanted);
        if self.hides_builtins && base.starts_with(HOST_PREFIX) {
            base = format_smolstr!("the_{base}");
        }
        let is_keyword =
            RESERVED_SET.contains(&base) || (self.hides_builtins && is_predeclared(&base));
        let outside = |name: &SmolStr| self.outer?.get(name).copied();
        let last =
            self.taken.entry(base.clone()).or_insert_with_key(|name| outside(name).unwrap_or(0));
        *last += 1;
        if *last == 1 && !is_keyword {
            return base;
        }
        let mut number = *last;
        let mut name = format_smolstr!("{base}_{number}");
        while self.taken.contains_key(&name) || outside(&name).is_some() {
            number += 1;
            name = format_smolstr!("{base}_{number}");
        }
        self.taken.insert(base, number);
        self.taken.insert(name.clone(), 1);
        name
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
fn clean(text: &str) -> SmolStr {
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
    name.trim_end_matches('_').into()
}
