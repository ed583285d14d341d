//! The three-way merge of a graph's JSON.

use indexmap::IndexSet;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::hash::Hash;

/// One of the two versions that are merged.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Ours,
    Theirs,
}

/// A field in the base, in our version and in theirs, where it is present.
type Versions<'a> = [Option<&'a Value>; 3];

pub(super) struct Merger {
    /// Whose change is kept where both changed a field.
    winner: Side,
    /// The keys that lead to the field in hand.
    keys: Vec<String>,
    pub(super) conflicts: Vec<String>,
}

impl Merger {
    pub(super) fn new(winner: Side) -> Self {
        Self { winner, keys: Vec::new(), conflicts: Vec::new() }
    }

    /// The merged field, or `None` if it is deleted.
    pub(super) fn merge(&mut self, versions: Versions) -> Option<Value> {
        let [base, ours, theirs] = versions;
        if ours == theirs || base == theirs {
            return ours.cloned();
        } else if base == ours {
            return theirs.cloned();
        }
        let is_section = self.is_section();
        let (all_are, both_exist) = (
            |test: fn(&Value) -> bool| versions.into_iter().flatten().all(test),
            ours.is_some() && theirs.is_some(),
        );
        if is_section && self.keys.last().is_some_and(|key| key == "ports") {
            return Some(self.merge_ports(versions));
        } else if all_are(Value::is_object) && (is_section || both_exist && self.can_mix(versions))
        {
            return Some(self.merge_objects(versions).into());
        }
        let show = |version: Option<&Value>| match version {
            None => "deleted it".into(),
            Some(value) if value.is_object() && base.is_none() => "added it".into(),
            Some(value) if value.is_object() || value.to_string().len() > 60 => "changed it".into(),
            Some(value) => format!("made it {value}"),
        };
        let place = self.keys.join(" › ");
        self.conflicts.push(format!("{place}: we {}, and they {}", show(ours), show(theirs)));
        if self.winner == Side::Ours { ours.cloned() } else { theirs.cloned() }
    }

    /// Whether the field is one such as `inputs`, which is left out when empty, rather than an entry
    /// in one, such as a node. The two alternate, but for the lighting within the preview.
    fn is_section(&self) -> bool {
        self.keys.len() % 2 == 1 || self.keys == ["preview", "lighting"]
    }

    /// Whether two versions of an entry are the same thing, whose fields can come from either.
    fn can_mix(&self, [base, ours, theirs]: Versions) -> bool {
        let differ = |key| ours.map(|one| one.get(key)) != theirs.map(|one| one.get(key));
        let is_parameter = self.keys.first().is_some_and(|key| key == "parameters");
        self.keys.is_empty()
            || base.is_some() && !(is_parameter && differ("type")) && !differ("file")
    }

    fn merge_objects(&mut self, versions: Versions) -> Map<String, Value> {
        let keys: BTreeSet<&String> = versions
            .iter()
            .flatten()
            .filter_map(|one| one.as_object())
            .flat_map(Map::keys)
            .collect();
        let entry = |key: &String| {
            self.keys.push(key.clone());
            let merged = self.merge(versions.map(|version| version?.get(key)));
            self.keys.pop();
            Some((key.clone(), merged?))
        };
        keys.into_iter().filter_map(entry).collect()
    }

    /// Merges lists of ports by their names.
    fn merge_ports(&mut self, versions: Versions) -> Value {
        let lists =
            versions.map(|list| list.and_then(Value::as_array).map_or(&[][..], |list| list));
        let name = |port: &Value| port["name"].as_str().unwrap_or_default().to_owned();
        let by_name: [Value; 3] =
            lists.map(|list| list.iter().map(|port| (name(port), port.clone())).collect());
        let mut merged = self.merge_objects(by_name.each_ref().map(Some));
        let names = lists.map(|list| list.iter().map(name).collect::<Vec<_>>());
        let order = merge_order(names.each_ref().map(Vec::as_slice));
        order.iter().filter_map(|name| merged.remove(name)).collect()
    }
}

/// The items of both sides, in our order unless only they changed it. What just the other side has
/// goes before whatever follows it there.
pub(super) fn merge_order<T: Clone + Eq + Hash>([base, ours, theirs]: [&[T]; 3]) -> IndexSet<T> {
    let in_base: IndexSet<&T> = base.iter().collect();
    let we_reordered = !ours.iter().filter_map(|item| in_base.get_index_of(item)).is_sorted();
    let they_reordered = !theirs.iter().filter_map(|item| in_base.get_index_of(item)).is_sorted();
    let (lead, other) =
        if they_reordered && !we_reordered { (theirs, ours) } else { (ours, theirs) };
    let mut order: IndexSet<T> = lead.iter().cloned().collect();
    let mut next = order.len();
    for item in other.iter().rev() {
        next =
            order.get_index_of(item).unwrap_or_else(|| order.insert_before(next, item.clone()).0);
    }
    order
}
