//! Notices the pointer coming to rest, which is the moment to compile what it is about to need.

use eframe::egui::Context;

/// After this, the pointer is not just passing by.
const SECONDS: f64 = 0.06;

/// What the pointer was on in the last frame, and when it will have rested there, unless it has.
pub(crate) struct Rest<T>(Option<(T, Option<f64>)>);

impl<T> Default for Rest<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Rest<T> {
    /// Whether the pointer is on something, and has yet to rest there.
    pub(crate) fn is_due(&self) -> bool {
        matches!(self.0, Some((_, Some(_))))
    }

    /// Takes what the pointer is on in this frame. True once for each rest, as soon as `is_wanted`.
    pub(crate) fn update(&mut self, context: &Context, on: Option<T>, is_wanted: bool) -> bool {
        let (before, now) = (self.0.take(), context.time());
        let Some(on) = on else { return false };
        let mut due = before.filter(|old| old.0 == on).map_or(Some(now + SECONDS), |old| old.1);
        let has_rested = due.take_if(|due| now >= *due && is_wanted).is_some();
        if let Some(due) = due.filter(|due| now < *due) {
            context.request_repaint_after_secs((due - now) as f32);
        }
        self.0 = Some((on, due));
        has_rested
    }
}
