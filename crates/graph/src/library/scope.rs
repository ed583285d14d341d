//! What the names in a node file refer to. A helper becomes an [`Item`] when it is first used.

use super::declaration::Declaration;
use super::helpers::{Helpers, Items};
use super::{Item, SyntaxError, item};
use std::cell::RefCell;
use std::sync::Arc;

/// How deep helpers may call each other, which bounds every walk over them.
pub(super) const DEEPEST_CALL: u32 = 64;

pub(super) struct Scope<'s, 't, 'a> {
    shared: &'s Helpers,
    own: &'s [Declaration<'t, 'a>],
    /// Whether the code is a user's, which no test has checked.
    pub(super) is_users: bool,
    built: RefCell<Items>,
    /// The helpers being built, outermost first.
    open: RefCell<Vec<&'a str>>,
}

impl<'s, 't, 'a> Scope<'s, 't, 'a> {
    pub(super) fn new(shared: &'s Helpers, own: &'s [Declaration<'t, 'a>], is_users: bool) -> Self {
        Self { shared, own, is_users, built: RefCell::default(), open: RefCell::default() }
    }

    /// The helper that `name` refers to. Only a name that `is_called` can be a function's.
    pub(super) fn find(
        &self,
        name: &str,
        is_called: bool,
    ) -> Result<Option<Arc<Item>>, SyntaxError> {
        let Some(declaration) = self.own.iter().find(|one| one.name() == name) else {
            return Ok(self.shared.get(name, is_called));
        };
        if declaration.is_function() && !is_called {
            return Ok(None);
        }
        if let Some(item) = self.built.borrow().get(name) {
            return Ok(Some(item.clone()));
        }
        if self.open.borrow().contains(&name) {
            return Err(
                declaration.error(format!("`{name}` uses itself, which WGSL does not allow"))
            );
        }
        if self.open.borrow().len() > DEEPEST_CALL as usize {
            return Err(too_deep(declaration));
        }
        self.open.borrow_mut().push(declaration.name());
        let item = item::build(declaration, self, name.into(), None);
        self.open.borrow_mut().pop();
        let item = item?;
        self.built.borrow_mut().insert(name.into(), item.clone());
        Ok(Some(item))
    }

    /// All of the file's own helpers.
    pub(super) fn into_helpers(self) -> Result<Items, SyntaxError> {
        self.own.iter().try_for_each(|helper| self.find(helper.name(), true).map(drop))?;
        Ok(self.built.into_inner())
    }
}

pub(super) fn too_deep(declaration: &Declaration) -> SyntaxError {
    declaration.error(format!("functions call each other more than {DEEPEST_CALL} deep"))
}
