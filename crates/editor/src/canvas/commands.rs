//! Carries out the commands that act on the selection or the view.

use super::board::{Board, place_missing};
use super::palette::{Anchor, Palette};
use super::sheet::{Annotation, Sheet, rect_of};
use super::{Canvas, Popup, Renaming, State};
use crate::command::Command;
use crate::document::Document;
use crate::widgets::picker::Picker;
use eframe::egui::{Context, Rect, Vec2, vec2};
use shadeloom_graph::edit::compose;
use shadeloom_graph::edit::fragment::{self, OutsideLinks, Selection};
use shadeloom_graph::library::Role;
use shadeloom_graph::{
    Analysis, Edit, Frame, Graph, InputRef, Link, Node, NodeDef, NodeId, Note, Thumbnail, Tint,
    file,
};

/// Whether `command` would do anything now. Those of other parts of the editor always would.
pub(crate) fn is_enabled(command: Command, document: &Document) -> bool {
    use Command::*;
    let selection = &document.selection;
    match command {
        Undo => document.history().can_undo(),
        Redo => document.history().can_redo(),
        Delete => !selection.is_empty() || document.selected_wire.is_some(),
        Cut | Copy | Duplicate | Rename => !selection.is_empty(),
        Mute => mutable(document).next().is_some(),
        Dissolve | LargeThumbnail | HideThumbnail => !selection.nodes.is_empty(),
        Solo => document.solo.is_some() || solo_link(document).is_some(),
        ToggleParameter => parameter_swap(document).is_some(),
        AlignLeft | AlignRight | AlignTop | AlignBottom => selection.nodes.len() > 1,
        _ => true,
    }
}

/// Whether `command` is a switch that is on for the whole selection.
pub(crate) fn is_on(command: Command, document: &Document) -> bool {
    let (graph, nodes) = (document.graph(), &document.selection.nodes);
    let all = |holds: &dyn Fn(&Node) -> bool| {
        !nodes.is_empty() && nodes.iter().all(|id| holds(&graph.nodes[id]))
    };
    match command {
        Command::Mute => {
            is_enabled(command, document) && mutable(document).all(|id| graph.nodes[id].muted)
        }
        Command::LargeThumbnail => all(&|node| node.thumbnail == Thumbnail::Large),
        Command::HideThumbnail => all(&|node| node.thumbnail == Thumbnail::Hidden),
        Command::Solo => document
            .solo
            .as_ref()
            .is_some_and(|link| nodes.is_empty() || nodes.contains(&link.node)),
        _ => false,
    }
}

/// The selected nodes that have an input to pass through.
fn mutable(document: &Document) -> impl Iterator<Item = &NodeId> {
    let (graph, library) = (document.graph(), document.library());
    document
        .selection
        .nodes
        .iter()
        .filter(move |id| library.get(&graph.nodes[*id].ty).is_some_and(NodeDef::can_be_muted))
}

/// The selected node's first linked output, or else its first.
fn solo_link(document: &Document) -> Option<Link> {
    let (id, graph) = (document.single_node()?, document.graph());
    let first =
        Link::new(&id, &document.library().get(&graph.nodes[&id].ty)?.outputs.first()?.name);
    let link =
        graph.links().map(|(from, _)| from).find(|from| from.node == id).cloned().unwrap_or(first);
    compose::wire_type(&graph, &document.analysis(), &link)?.width().map(|_| link)
}

fn parameter_swap(document: &Document) -> Option<Edit> {
    let (id, graph) = (document.single_node()?, document.graph());
    let def = document.library().get(&graph.nodes[&id].ty)?;
    match def.role {
        Role::Parameter => compose::freeze_and_tidy(&graph, document.library(), &id),
        Role::Constant => Some(
            compose::promote(
                &graph,
                &document.analysis(),
                &InputRef::new(&id, &def.inputs[0].name),
                [0.0; 2],
            )?
            .1,
        ),
        _ => None,
    }
}

impl Canvas {
    pub(crate) fn perform(&mut self, command: Command, context: &Context, document: &mut Document) {
        use Command::*;
        if !is_enabled(command, document) {
            return;
        }
        // Keys are handled before the canvas has seen where the pointer went in this frame.
        self.state.pointer =
            context.pointer_hover_pos().filter(|at| self.state.viewport.area.contains(*at));
        let (sheet, state) = self.sheet(document);
        let (selection, was_on) = (document.selection.clone(), is_on(command, document));
        let each = |edit: &dyn Fn(NodeId) -> Edit| {
            Some(Edit::Batch(selection.nodes.iter().cloned().map(edit).collect()))
        };
        let thumbnail =
            |size| each(&|id| Edit::SetThumbnail(id, if was_on { Thumbnail::Small } else { size }));
        let edit = match command {
            Delete => Some(
                document
                    .selected_wire
                    .clone()
                    .map_or_else(|| removable(&sheet, selection.clone()).removal(), Edit::Reset),
            ),
            Cut => {
                let all = sheet.with_contents(&selection);
                context.copy_text(file::to_text(&fragment::copy(&sheet.graph, &all)));
                Some(removable(&sheet, all).removal())
            }
            Dissolve => Some(compose::dissolve(
                &sheet.graph,
                &sheet.analysis,
                removable(&sheet, selection.clone()).nodes,
            )),
            Mute => Some(Edit::Batch(
                mutable(document).map(|id| Edit::SetMuted(id.clone(), !was_on)).collect(),
            )),
            LargeThumbnail => thumbnail(Thumbnail::Large),
            HideThumbnail => thumbnail(Thumbnail::Hidden),
            ToggleParameter => parameter_swap(document),
            AlignLeft | AlignRight | AlignTop | AlignBottom => align(&sheet, &selection, command),
            Arrange => Some(arrange(&sheet, &selection)),
            AddFrame | AddNote => Some(annotate(&sheet, state, &selection, command == AddFrame)),
            other => return perform_without_editing(other, context, &sheet, state, document),
        };
        if let Some(edit) = edit {
            document.apply(edit);
        }
        if command == Arrange && selection.nodes.len() < 2 {
            self.perform(ZoomToAll, context, document);
        }
    }

    /// Pastes nodes at the pointer. Text that is not a graph changes nothing.
    pub(crate) fn paste(&mut self, text: &str, document: &mut Document) {
        let Ok(fragment) = file::parse(text) else { return };
        let analysis = Analysis::new(&fragment, document.library());
        let fragment = place_missing(fragment, &analysis);
        let nodes = Board::of(&fragment, &analysis).nodes.into_iter().map(|shape| shape.rect);
        let frames = fragment.frames.values().map(|frame| rect_of(frame.at, frame.size));
        let notes = fragment.notes.values().map(|note| rect_of(note.at, note.size));
        if let Some(bounds) = nodes.chain(frames).chain(notes).reduce(Rect::union) {
            let offset = self.state.viewport.in_graph(self.state.spot()) - bounds.center();
            add_copy(document, &fragment, offset, OutsideLinks::Drop);
            self.state.viewport.include(bounds.translate(offset));
        }
    }
}

fn perform_without_editing(
    command: Command,
    context: &Context,
    sheet: &Sheet,
    state: &mut State,
    document: &mut Document,
) {
    use Command::*;
    let selection = &document.selection;
    let copy = || fragment::copy(&sheet.graph, &sheet.with_contents(selection));
    match command {
        Undo => document.undo(),
        Redo => document.redo(),
        Copy => context.copy_text(file::to_text(&copy())),
        Paste => context.send_viewport_cmd(eframe::egui::ViewportCommand::RequestPaste),
        Duplicate => {
            // Clear of a frame, or the originals would lie in the copy of it.
            let below = sheet
                .bounds(Some(selection))
                .filter(|_| !selection.frames.is_empty())
                .map(|all| vec2(0.0, all.height() + 24.0));
            add_copy(document, &copy(), below.unwrap_or(Vec2::splat(32.0)), OutsideLinks::Keep);
        }
        SelectAll => document.select(Selection::all(&sheet.graph)),
        Deselect => document.select(Selection::default()),
        Find => {
            state.popup = Some(Popup::Finder(Picker::new(
                state.viewport.area.center_top() + vec2(-170.0, 24.0),
                "Find a node",
            )))
        }
        AddNode => {
            let anchor = document.selected_wire.clone().map_or(Anchor::Free, Anchor::Within);
            state.popup = Some(Palette::popup(sheet, state.spot(), anchor));
        }
        Rename => {
            let frame = selection.frames.iter().cloned().map(Annotation::Frame);
            let annotations = frame
                .chain(selection.notes.iter().cloned().map(Annotation::Note))
                .map(Renaming::Annotation);
            state.renaming =
                selection.nodes.iter().cloned().map(Renaming::Node).chain(annotations).next();
        }
        Solo => document.solo = solo_link(document).filter(|_| !is_on(Solo, document)),
        ZoomToSelection | ZoomToAll => {
            let wanted =
                Some(selection).filter(|_| command == ZoomToSelection && !selection.is_empty());
            sheet.bounds(wanted).into_iter().for_each(|bounds| state.viewport.fit(bounds));
        }
        ActualSize => state.viewport.zoom_about(
            state.pointer.unwrap_or(state.viewport.area.center()),
            1.0 / state.viewport.zoom,
        ),
        _ => {}
    }
}

fn add_copy(document: &mut Document, fragment: &Graph, offset: Vec2, outside: OutsideLinks) {
    let pasted =
        fragment::paste(&document.graph(), document.library(), fragment, offset.into(), outside);
    if document.apply(pasted.edit) {
        document.select(pasted.selection);
    }
}

/// The selection without the output node, which a graph always keeps.
fn removable(sheet: &Sheet, mut selection: Selection) -> Selection {
    if let Some(output) = sheet.analysis.output() {
        selection.nodes.remove(sheet.graph.at(output).0);
    }
    selection
}

fn align(sheet: &Sheet, selection: &Selection, command: Command) -> Option<Edit> {
    let nodes = Selection { nodes: selection.nodes.clone(), ..Default::default() };
    let all = sheet.bounds(Some(&nodes))?;
    let moves = nodes.nodes.into_iter().filter_map(|id| {
        let own = sheet.board.node(sheet.graph.index_of(&id)?).rect;
        let at = match command {
            Command::AlignLeft => [all.left(), own.top()],
            Command::AlignRight => [all.right() - own.width(), own.top()],
            Command::AlignTop => [own.left(), all.top()],
            _ => [own.left(), all.bottom() - own.height()],
        };
        Some(Edit::Move(id, at))
    });
    Some(Edit::Batch(moves.collect()))
}

/// Lays out the selected nodes, or all if fewer than two are. When all are laid out, what a
/// frame holds stays where it is.
fn arrange(sheet: &Sheet, selection: &Selection) -> Edit {
    let graph = &sheet.graph;
    let is_whole = selection.nodes.len() < 2;
    let mut free = if is_whole {
        Selection::all(graph)
    } else {
        Selection { nodes: selection.nodes.clone(), ..Default::default() }
    };
    let mut corner = sheet.bounds(Some(&free)).unwrap_or(Rect::ZERO).min;
    if is_whole && !graph.frames.is_empty() {
        let framed =
            sheet.with_contents(&Selection { frames: free.frames.clone(), ..Default::default() });
        free.remove(&framed);
        corner =
            sheet.bounds(Some(&framed)).map_or(corner, |all| all.right_top() + vec2(60.0, 0.0));
    }
    let moves = sheet
        .board
        .arrange(&sheet.analysis, corner, |index| free.nodes.contains(graph.at(index).0));
    Edit::Batch(moves.map(|(index, at)| Edit::Move(graph.at(index).0.clone(), at.into())).collect())
}

/// Adds a frame around the selection or a note at the pointer, ready to be written in.
fn annotate(sheet: &Sheet, state: &mut State, selection: &Selection, is_frame: bool) -> Edit {
    let spot = state.viewport.in_graph(state.spot()).round();
    let (annotation, edit) = if is_frame {
        let around =
            sheet.bounds(Some(selection)).map(|all| all.expand(20.0).with_min_y(all.top() - 50.0));
        let rect = around.unwrap_or(Rect::from_min_size(spot, vec2(440.0, 260.0)));
        let (id, title) = (sheet.graph.fresh_frame_id(), "Frame".into());
        let frame =
            Frame { title, at: rect.min.into(), size: rect.size().into(), tint: Tint::Blue };
        (Annotation::Frame(id.clone()), Edit::SetFrame(id, Some(frame)))
    } else {
        let id = sheet.graph.fresh_note_id();
        (
            Annotation::Note(id.clone()),
            Edit::SetNote(
                id,
                Some(Note { at: spot.into(), size: [260.0, 90.0], text: "Note".into() }),
            ),
        )
    };
    state.renaming = Some(Renaming::Annotation(annotation));
    edit
}
