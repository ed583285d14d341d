//! Finds each node's definition: its type's, or one made for it.

use super::calls::{Callee, Calls, File};
use super::{Analysis, Entry, Fault, Misuse, NodeIndex, Source, resolve};
use crate::library::{List, Role};
use crate::{Graph, Library, Node, NodeDef, Stages, Type};
use std::sync::Arc;

/// A place among the library's definitions, or after them among a sheet's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct DefIndex(u32);

impl DefIndex {
    const NONE: Self = Self(u32::MAX);
}

#[derive(Debug)]
pub(super) struct Definitions {
    pub(super) library: Library,
    own: Vec<Own>,
}

#[derive(Debug)]
enum Own {
    Plain(Arc<NodeDef>),
    Call(Arc<Callee>),
}

impl Definitions {
    pub(super) fn new(library: &Library) -> Self {
        Self { library: library.clone(), own: Vec::new() }
    }

    #[inline]
    pub(super) fn get(&self, index: DefIndex) -> Option<&NodeDef> {
        self.library.at(index.0 as usize).or_else(|| match self.own(index)? {
            Own::Plain(def) => Some(def),
            Own::Call(callee) => Some(&callee.def),
        })
    }

    pub(super) fn callee(&self, index: DefIndex) -> Option<&Callee> {
        if let Own::Call(callee) = self.own(index)? { Some(callee) } else { None }
    }

    /// Whether all the nodes are built-in functions, so that none is a loop, a call or a user's code.
    pub(super) fn are_plain(&self) -> bool {
        self.own.is_empty() && self.library.node_files().is_empty()
    }

    fn own(&self, index: DefIndex) -> Option<&Own> {
        self.own.get((index.0 as usize).checked_sub(self.library.len())?)
    }
}

impl Analysis {
    pub(super) fn define(&mut self, sheet: &Graph, file: File, calls: &mut Calls) {
        let mut definitions = Definitions::new(file.library);
        let mut first_source = 0;
        for (place, node) in sheet.nodes.values().enumerate() {
            let found = self.find(sheet, node, file, calls, &mut definitions);
            let def = found.as_ref().map_or(DefIndex::NONE, |index| *index);
            let source_count = definitions.get(def).map_or(0, |def| def.inputs.len() as u8);
            let (generic, stages) = (Type::Float, Stages::default());
            self.nodes.push(Entry {
                def,
                first_source,
                source_count,
                generic,
                stages,
                is_broken: false,
            });
            first_source += u32::from(source_count);
            if let Err(fault) = found {
                self.report(sheet, NodeIndex::new(place), *fault);
            }
        }
        self.sources.resize(first_source as usize, Source::Default);
        self.definitions = Arc::new(definitions);
    }

    #[inline]
    fn find(
        &self,
        sheet: &Graph,
        node: &Node,
        file: File,
        calls: &mut Calls,
        definitions: &mut Definitions,
    ) -> Result<DefIndex, Box<Fault>> {
        let library = file.library;
        let found = library.place_of(&node.ty).and_then(|place| Some((place, library.at(place)?)));
        let (place, base) = found.ok_or_else(|| self.unknown(node, library))?;
        let text = || base.settings[0].value(node);
        let with_ports = |ports| base.with_ports(ports).map(Arc::new).map_err(Fault::Other);
        let own = match base.role {
            role if role.has_own_ports() => Own::Plain(with_ports(&node.ports)?),
            _ if !node.ports.is_empty() => {
                return Err(Fault::Other(format!("a {} node cannot have `ports`", node.ty)).into());
            }
            Role::RepeatEnd => {
                let start = node.loop_start().and_then(|id| sheet.nodes.get(id));
                let start = start.filter(|start| &*start.ty == Node::REPEAT_START);
                Own::Plain(with_ports(&start.ok_or(Fault::Loop(Misuse::NoStart))?.ports)?)
            }
            Role::Code => Own::Plain(library.of_code(base, text()).map_err(Fault::Code)?),
            Role::Subgraph => Own::Call(calls.callee(file, text())?),
            _ => match (&base.list, base.list.as_ref().and_then(|_| base.setting(List::COUNT))) {
                (Some(list), Some(count)) if node.settings.contains_key(List::COUNT) => {
                    let count = resolve::whole_number(count, node)?;
                    Own::Plain(library.with_count(base, list, count).map_err(Fault::Code)?)
                }
                _ => return Ok(DefIndex(place as u32)),
            },
        };
        definitions.own.push(own);
        Ok(DefIndex((library.len() + definitions.own.len() - 1) as u32))
    }

    fn unknown(&self, node: &Node, library: &Library) -> Fault {
        let file = library.node_files().iter().find(|file| file.ty.as_ref() == Some(&node.ty));
        match file.and_then(|file| file.fault.clone()) {
            Some(fault) => Fault::Other(format!("its file cannot be used: {fault}")),
            None => {
                let known = library.iter().map(|def| &*def.ty);
                Fault::UnknownType(node.ty.clone(), self.suggest(&node.ty, known))
            }
        }
    }
}
