//! Turns keys into commands, unless something else has the keyboard.

use super::{Editor, Request};
use crate::command::{Command, Focus};
use eframe::egui::{Event, Key};

impl Editor {
    pub(super) fn handle_keyboard(&mut self) {
        let context = self.context.clone();
        let is_blocked = |editor: &Self| {
            !editor.dialogs.is_empty() || editor.tab().is_some_and(|tab| tab.canvas.is_engaged())
        };
        if context.input(|input| input.pointer.any_down()) {
            // During a drag the only key is Escape, which takes it back.
            let is_cancelled = context.input(|input| input.key_pressed(Key::Escape));
            let tab = self.active.filter(|_| is_cancelled).and_then(|id| self.tab_mut(id));
            return tab.into_iter().for_each(|tab| tab.document.cancel_gesture());
        }
        while !is_blocked(self)
            && let Some(command) =
                context.input_mut(|input| Command::take_pressed(input, self.focus))
        {
            // Code is in the graph as it is typed, so saving need not interrupt it.
            let is_coding =
                command == Command::Save && self.tab().is_some_and(|tab| tab.function.is_typing());
            if self.focus == Focus::Field && !is_coding {
                return self.perform_after_typing(command);
            }
            self.perform(command);
            if command.starts_typing() {
                return;
            }
        }
        let pasted =
            |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        if self.focus == Focus::Nothing
            && !is_blocked(self)
            && let Some(text) = context.input(|input| input.events.iter().find_map(pasted))
            && let Some(id) = self.active
        {
            self.paste(id, &text);
        }
    }

    /// Lets the field finish during this frame, so that the command sees its text.
    pub(super) fn perform_after_typing(&mut self, command: Command) {
        self.context.memory_mut(|memory| memory.stop_text_input());
        self.requests.push(Request::Command(command));
    }

    /// Notes what will have the keyboard in the next frame.
    pub(super) fn note_focus(&mut self) {
        self.focus = match (self.context.egui_wants_keyboard_input(), self.context.any_popup_open())
        {
            (true, _) => Focus::Field,
            (false, true) => Focus::Popup,
            (false, false) => Focus::Nothing,
        };
    }
}
