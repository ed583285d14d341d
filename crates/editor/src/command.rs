//! Every command, in the one table that feeds the menus, the shortcuts and the help sheet.

use eframe::egui::{Context, Event, InputState, Key, KeyboardShortcut, Modifiers};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($menu:literal { $([$($command:ident $label:literal $($modifiers:ident + $key:ident)*,)*])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command { $($($($command,)*)*)* }

        /// Each menu's title, and its commands in groups.
        pub(crate) const MENUS: &[(&str, &[&[Command]])] = &[$(($menu, &[$(&[$(Command::$command),*]),*])),*];

        impl Command {
            pub(crate) fn label(self) -> &'static str {
                match self { $($($(Self::$command => $label,)*)*)* }
            }

            /// The first is the one that is shown.
            fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self {
                    $($($(Self::$command => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)*)*
                }
            }
        }
    };
}

commands! {
    "File" {
        [New "New graph" CTRL + N, Open "Open…" CTRL + O, Import "Import…", Gallery "Examples and recent files" CTRL + T,]
        [Save "Save" CTRL + S, SaveAs "Save as…" CTRL_SHIFT + S,]
        [Export "Export…" CTRL + E, ExportOnSave "Export on save", SavePicture "Save a picture…",]
        [CloseTab "Close tab" CTRL + W, Quit "Quit" CTRL + Q,]
    }
    "Edit" {
        [Undo "Undo" CTRL + Z, Redo "Redo" CTRL_SHIFT + Z CTRL + Y,]
        [Cut "Cut" CTRL + X, Copy "Copy" CTRL + C, Paste "Paste" CTRL + V, Duplicate "Duplicate" CTRL + D,]
        [
            Delete "Delete" PLAIN + Delete PLAIN + Backspace,
            Dissolve "Dissolve, keeping the chain" CTRL + Delete CTRL + Backspace,
        ]
        [SelectAll "Select all" CTRL + A, Deselect "Select nothing" PLAIN + Escape, Find "Find a node…" CTRL + F,]
    }
    "Node" {
        [AddNode "Add a node…" PLAIN + Space, AddFrame "Frame the selection" CTRL + G, AddNote "Add a note" PLAIN + N,]
        [
            Rename "Rename" PLAIN + F2,
            Mute "Mute" PLAIN + M,
            Solo "Show alone in the preview" PLAIN + S,
            LargeThumbnail "Large thumbnail" PLAIN + T,
            HideThumbnail "Hide thumbnail" SHIFT + T,
            ToggleParameter "Swap constant and parameter" SHIFT + P,
            Lit "Lit output" SHIFT + L,
        ]
        [
            AlignLeft "Align left" SHIFT + A,
            AlignRight "Align right" SHIFT + D,
            AlignTop "Align top" SHIFT + W,
            AlignBottom "Align bottom" SHIFT + S,
            Arrange "Lay out automatically" PLAIN + L,
        ]
    }
    "Subgraph" {
        [Collapse "Collapse into a subgraph" CTRL_SHIFT + G, Expand "Expand the subgraph" CTRL_SHIFT + U,]
        [Enter "Open the subgraph or code" PLAIN + Enter, Leave "Leave the subgraph" SHIFT + Enter,]
        [SaveSubgraph "Save to its own file…", LinkSubgraph "Link a subgraph file…", Embed "Embed the linked file",]
    }
    "View" {
        [ZoomToSelection "Zoom to the selection" PLAIN + F, ZoomToAll "Zoom to all" PLAIN + A PLAIN + Home, ActualSize "Actual size" PLAIN + Num1,]
        [Play "Play" PLAIN + K, Probe "Probe" PLAIN + P, Wireframe "Wireframe" PLAIN + W, Crowd "Crowd" PLAIN + C, ResetCamera "Reset the camera" PLAIN + R,]
        [Code "WGSL and problems" CTRL + J, ImportReport "Import report", Minimap "Minimap", LightTheme "Light theme",]
        [NextTab "Next tab" CTRL + PageDown, PreviousTab "Previous tab" CTRL + PageUp,]
    }
    "Help" {
        [Help "Shortcuts and gestures" PLAIN + F1,]
    }
}

/// What the mouse does, for the help sheet.
pub(crate) const GESTURES: &[(&str, &str)] = &[
    ("Add a node or a formula", "Right-click"),
    ("Pan", "Middle or right drag"),
    ("Zoom", "Wheel or pinch"),
    ("Select many", "Drag a box; Shift adds"),
    ("Link", "Drag from a port"),
    ("Add a linked node", "Drop a wire on nothing"),
    ("Move or remove a wire", "Drag it off its input"),
    ("Insert a node", "Drop it on a wire"),
    ("Cut wires", "Ctrl + right drag"),
    ("Add a reroute point", "Double-click a wire"),
    ("Change a number", "Drag; Shift is finer"),
    ("Type a number or vector", "Click it"),
    ("Make a parameter", "Right-click an input"),
    ("Open a subgraph or code", "Double-click its node"),
    ("Add a port", "Drop a wire on the spare socket"),
    ("Add a stop or point", "Click the bar or plot"),
    ("Orbit the preview", "Drag; right drag pans"),
];

/// What has the keyboard, and so which keys are not shortcuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Nothing,
    Popup,
    Field,
}

impl Command {
    fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().flat_map(|group| group.iter().copied()))
    }

    /// Whether it may open a field, which then has the rest of the frame's keys.
    pub(crate) fn starts_typing(self) -> bool {
        matches!(self, Self::Rename | Self::AddFrame | Self::AddNote | Self::Collapse | Self::Enter)
    }

    /// The shortcut as this system writes it, or nothing.
    pub(crate) fn shortcut_text(self, context: &Context) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| context.format_shortcut(shortcut))
            .unwrap_or_default()
    }

    /// Takes the first key press that is a shortcut out of `input`, unless `focus` has a use for it.
    pub(crate) fn take_pressed(input: &mut InputState, focus: Focus) -> Option<Self> {
        let is_allowed = |command: &Self| match command {
            Self::New
            | Self::Open
            | Self::Save
            | Self::SaveAs
            | Self::Export
            | Self::CloseTab
            | Self::Quit => true,
            Self::Undo | Self::Redo => focus != Focus::Field,
            _ => focus == Focus::Nothing,
        };
        let command_of = |event: &Event| match *event {
            Event::Copy => Some(Self::Copy),
            Event::Cut => Some(Self::Cut),
            Event::Key { key, pressed: true, modifiers, .. } => Self::all().find(|command| {
                let matches = |one: &KeyboardShortcut| {
                    one.logical_key == key && modifiers.matches_exact(one.modifiers)
                };
                // Pasting arrives as an event of its own, with the text.
                *command != Self::Paste && command.shortcuts().iter().any(matches)
            }),
            _ => None,
        };
        let allowed = |event| command_of(event).filter(is_allowed);
        let (place, command) =
            input.events.iter().enumerate().find_map(|(at, event)| Some((at, allowed(event)?)))?;
        input.events.remove(place);
        // The key's own character must not land in a field that the command opens.
        if matches!(input.events.get(place), Some(Event::Text(_))) {
            input.events.remove(place);
        }
        Some(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut() {
        let all: Vec<_> = Command::all().flat_map(Command::shortcuts).collect();
        assert!(all.iter().enumerate().all(|(place, shortcut)| !all[..place].contains(shortcut)));
    }

    #[test]
    fn the_guide_lists_every_gesture_and_shortcut() {
        let mut table = String::from("| to | do |\n|---|---|\n");
        table.extend(GESTURES.iter().map(|(action, how)| format!("| {action} | {how} |\n")));
        table.extend(Command::all().filter_map(|command| {
            let keys =
                command.shortcuts().first()?.format(&eframe::egui::ModifierNames::NAMES, false);
            Some(format!("| {} | {keys} |\n", command.label().trim_end_matches('…')))
        }));
        let guide =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/editor.md"))
                .unwrap();
        assert!(guide.ends_with(&table), "docs/editor.md should end with:\n{table}");
    }
}
