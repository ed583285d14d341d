//! What can be chosen about an export.

use crate::{Error, Target};
use serde::{Deserialize, Serialize};
use shadeloom_codegen::{Groups, Name};
use shadeloom_graph::edit::compose;
use shadeloom_graph::{Graph, Library, ParameterName};
use std::borrow::Cow;

/// A target with its options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// What to write.
    pub target: Target,
    /// What functions, types and a folder's files are named after, in place of the graph's file.
    pub name: Option<Name>,
    /// The numbers of the bind groups.
    pub groups: Groups,
    /// The parameters that become constants.
    pub frozen: Vec<ParameterName>,
}

impl Default for Options {
    fn default() -> Self {
        Self { target: Target::Wgsl, name: None, groups: Groups::default(), frozen: Vec::new() }
    }
}

impl Options {
    pub(crate) fn freeze<'g>(
        &self,
        graph: &'g Graph,
        library: &Library,
    ) -> Result<Cow<'g, Graph>, Error> {
        match &self.frozen[..] {
            [] => Ok(Cow::Borrowed(graph)),
            names => compose::freeze_parameters(graph, library, names)
                .map(Cow::Owned)
                .map_err(Error::Input),
        }
    }
}
