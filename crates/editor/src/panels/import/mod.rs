//! What an import asks, and what it has to tell.

mod element;
mod report;

pub(crate) use element::ElementDialog;
pub(crate) use report::ImportReport;
