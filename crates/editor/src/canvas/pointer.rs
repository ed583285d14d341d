//! Turns presses and clicks on the canvas into selections, drags and popups.

use super::board::Side;
use super::drag::Drag;
use super::menu::{Menu, Subject};
use super::palette::{self, Anchor, Palette};
use super::shape::Kind;
use super::sheet::{Hit, Sheet};
use super::{Canvas, Popup, Renaming, State, Surroundings, commands};
use crate::app::Request;
use crate::command::Command;
use crate::document::Document;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::{Edit, ParameterName, Thumbnail};

/// How far the pointer moves before a press is a drag rather than a click.
const DRAG_DISTANCE: f32 = 6.0;

/// A button that went down on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Press {
    at: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
}

impl Press {
    fn of(event: &Event) -> Option<Self> {
        let &Event::PointerButton { pos: at, button, modifiers, pressed: true } = event else {
            return None;
        };
        Some(Self { at, button, modifiers })
    }
}

impl Canvas {
    pub(super) fn handle_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        around: &mut Surroundings,
    ) {
        let document = &mut *around.document;
        let (latest, is_down) =
            ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_down()));
        self.state.pointer = latest.filter(|_| response.contains_pointer());
        if let Some(pointer) = self.state.pointer {
            self.state.viewport.follow_wheel(ui, pointer);
        }
        if let Some(name) = response.dnd_release_payload::<ParameterName>() {
            self.add_reader(document, &name);
        }

        let (sheet, state) = self.sheet(document);
        // egui misses a drag that fits within one slow frame, so the press is tracked here.
        if response.is_pointer_button_down_on() || response.hovered() {
            let press = ui.input(|input| input.events.iter().find_map(Press::of));
            state.press = press.filter(|press| response.rect.contains(press.at)).or(state.press);
        }
        if let Some(press) = state
            .press
            .take_if(|press| latest.is_some_and(|at| at.distance(press.at) > DRAG_DISTANCE))
        {
            state.drag = state.drag.take().or_else(|| Some(begin_drag(press, &sheet, document)));
        }
        state.press.take_if(|_| !is_down);
        // A drag waits while the pointer is outside the window.
        state.drag.take_if(|_| latest.is_none() && !is_down);
        if let Some(pointer) = latest
            && let Some(mut drag) = state.drag.take()
        {
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                return;
            }
            scroll_at_edges(ui, state, &drag, pointer);
            drag.update(&sheet, &mut state.viewport, document, pointer);
            if is_down {
                state.drag = Some(drag);
            } else if let Some(anchor) = drag.finish(&sheet, document) {
                state.popup = Some(Palette::popup(&sheet, pointer, anchor));
            }
        } else if let Some(at) = response.interact_pointer_pos() {
            if response.double_clicked() {
                around
                    .requests
                    .extend(double_click(&sheet, state, document, at).map(Request::Command));
            } else if response.clicked() {
                click(ui, &sheet, document, sheet.hit(at));
            } else if response.secondary_clicked() {
                state.popup = Some(context_popup(&sheet, document, at));
            }
        }
    }
}

/// What a click on `hit` would select.
fn selection_of(sheet: &Sheet, hit: &Hit) -> Selection {
    match hit {
        Hit::Node(index) => Selection::of(sheet.graph.at(*index).0.clone()),
        Hit::Socket(port) => Selection::of(sheet.graph.at(port.node).0.clone()),
        Hit::Annotation(annotation) | Hit::Corner(annotation) => annotation.selection(),
        Hit::Wire(_) | Hit::Nothing => Selection::default(),
    }
}

fn is_adding(modifiers: Modifiers) -> bool {
    modifiers.shift || modifiers.command
}

fn begin_drag(press: Press, sheet: &Sheet, document: &mut Document) -> Drag {
    let Press { at: origin, button, modifiers } = press;
    let start = sheet.viewport.in_graph(origin);
    if button == PointerButton::Secondary && modifiers.command {
        return Drag::cut(start);
    }
    if button != PointerButton::Primary || modifiers.alt {
        return Drag::Pan { last: origin };
    }
    match sheet.hit(origin) {
        Hit::Socket(port) => Drag::wire(sheet, port),
        Hit::Corner(annotation) => Drag::Resize(annotation),
        Hit::Wire(_) | Hit::Nothing => {
            let before = if is_adding(modifiers) {
                document.selection.clone()
            } else {
                Selection::default()
            };
            Drag::Select { start, end: start, before }
        }
        hit @ (Hit::Node(_) | Hit::Annotation(_)) => {
            let grabbed = selection_of(sheet, &hit);
            if is_adding(modifiers) {
                document.selection.extend(grabbed);
            } else if !document.selection.includes(&grabbed) {
                document.select(grabbed);
            }
            Drag::moving(sheet, sheet.with_contents(&document.selection), start)
        }
    }
}

fn scroll_at_edges(ui: &Ui, state: &mut State, drag: &Drag, pointer: Pos2) {
    let beyond = pointer - state.viewport.area.shrink(8.0).clamp(pointer);
    if beyond != Vec2::ZERO && !matches!(drag, Drag::Pan { .. }) {
        let seconds = ui.input(|input| input.stable_dt).min(0.05);
        state.viewport.pan(-beyond.clamp(Vec2::splat(-60.0), Vec2::splat(60.0)) * 14.0 * seconds);
        ui.request_repaint();
    }
}

fn click(ui: &Ui, sheet: &Sheet, document: &mut Document, hit: Hit) {
    let clicked = selection_of(sheet, &hit);
    if !is_adding(ui.input(|input| input.modifiers)) {
        document.select(clicked);
    } else if document.selection.includes(&clicked) {
        document.selection.remove(&clicked);
    } else {
        document.selection.extend(clicked);
    }
    if let Hit::Wire(wire) = hit {
        document.selected_wire = Some(sheet.board.input(&sheet.graph, wire.to));
    }
}

/// Returns a command for the editor to carry out.
fn double_click(
    sheet: &Sheet,
    state: &mut State,
    document: &mut Document,
    at: Pos2,
) -> Option<Command> {
    let point = sheet.viewport.in_graph(at);
    match sheet.hit(at) {
        Hit::Node(index) => {
            let (id, node) = sheet.graph.at(index);
            if sheet
                .board
                .node(index)
                .picture(node.thumbnail)
                .is_some_and(|picture| picture.contains(point))
            {
                let other = if node.thumbnail == Thumbnail::Large {
                    Thumbnail::Small
                } else {
                    Thumbnail::Large
                };
                document.apply(Edit::SetThumbnail(id.clone(), other));
            } else if commands::can_open(document, id) {
                document.select(Selection::of(id.clone()));
                return Some(Command::Enter);
            } else {
                state.renaming = Some(Renaming::Node(id.clone()));
            }
        }
        Hit::Annotation(annotation) => state.renaming = Some(Renaming::Annotation(annotation)),
        Hit::Wire(wire) => drop(palette::add_reroute(
            document,
            &sheet.board.input(&sheet.graph, wire.to),
            point,
            "",
        )),
        Hit::Nothing => state.popup = Some(Palette::popup(sheet, at, Anchor::Free)),
        Hit::Socket(_) | Hit::Corner(_) => {}
    }
    None
}

fn context_popup(sheet: &Sheet, document: &mut Document, at: Pos2) -> Popup {
    let hit = sheet.hit(at);
    let clicked = selection_of(sheet, &hit);
    if !document.selection.includes(&clicked) {
        document.select(clicked);
    }
    let input = |port| sheet.board.input(&sheet.graph, port);
    let subject = match hit {
        Hit::Nothing => return Palette::popup(sheet, at, Anchor::Free),
        Hit::Wire(wire) => Subject::Wire(input(wire.to)),
        Hit::Socket(port)
            if port.side == Side::Output && sheet.board.socket(port).kind != Kind::Spare =>
        {
            Subject::Output(sheet.board.link(&sheet.graph, port))
        }
        Hit::Socket(_) | Hit::Node(_) => {
            sheet.input_at(at).map_or(Subject::Nodes, |port| Subject::Input(input(port)))
        }
        Hit::Annotation(annotation) | Hit::Corner(annotation) => Subject::Annotation(annotation),
    };
    Popup::Menu(Menu::new(at, subject))
}
