//! The functions, structs and constants that any node may use.

use super::Item;
use super::load::{self, Origin};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use std::sync::{Arc, OnceLock};

/// Helpers by name.
pub(super) type Items = FxHashMap<SmolStr, Arc<Item>>;

/// A built-in helper is read when it is first wanted, which keeps starting quick.
#[derive(Debug)]
struct Builtin {
    text: &'static str,
    is_function: bool,
    item: OnceLock<Arc<Item>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Helpers {
    builtin: Arc<FxHashMap<&'static str, Builtin>>,
    /// Those of a user's shared files, which hide built-in ones.
    pub(super) users: Items,
}

impl Helpers {
    /// Finds the declarations in our own files, where each starts and ends at the margin.
    pub(super) fn of(files: impl Iterator<Item = &'static str>) -> Self {
        let mut builtin = FxHashMap::default();
        for file in files {
            let (mut start, mut end, mut open) = (0, 0, None);
            for line in file.split_inclusive('\n') {
                end += line.len();
                if line.starts_with([' ', '/']) {
                    continue;
                }
                if let Some((kind @ ("fn" | "struct" | "const"), rest)) = line.split_once(' ') {
                    open = rest.split(['(', ':', ' ']).next().map(|name| (kind, name));
                }
                if let Some((kind, name)) =
                    open.take_if(|(kind, _)| *kind == "const" || line.starts_with('}'))
                {
                    let text = &file[std::mem::replace(&mut start, end)..end];
                    builtin.insert(
                        name,
                        Builtin { text, is_function: kind == "fn", item: OnceLock::new() },
                    );
                }
            }
        }
        Self { builtin: Arc::new(builtin), users: Items::default() }
    }

    /// The helper `name`. Only a name that `is_called` can be a function's.
    pub(super) fn get(&self, name: &str, is_called: bool) -> Option<Arc<Item>> {
        if let Some(item) = self.users.get(name) {
            return (is_called || !item.is_function()).then(|| item.clone());
        }
        let helper = self.builtin.get(name).filter(|helper| is_called || !helper.is_function)?;
        let load = || {
            let others = Self { builtin: self.builtin.clone(), users: Items::default() };
            let items = load::shared(&others, helper.text, Origin::Builtin);
            items.unwrap_or_else(|error| panic!("the built-in `{name}`: {error}"))[name].clone()
        };
        Some(helper.item.get_or_init(load).clone())
    }
}
