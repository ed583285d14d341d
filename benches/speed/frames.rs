//! The time that the editor's thread spends on a frame: input, layout and tessellation.

use crate::Samples;
use crate::workload::{self, Shape};
use eframe::egui::{
    Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2,
};
use eframe::egui_wgpu::{RenderState, WgpuSetup};
use shadeloom_editor::{Choice, Desktop, Editor, FileRequest, Start};
use shadeloom_graph::store::Bundle;
use std::sync::Arc;

const FRAMES: usize = 300;
/// The middle of the canvas in a 1920×1080 window.
const MIDDLE: Pos2 = pos2(774.0, 460.0);

struct NoDesktop;

impl Desktop for NoDesktop {
    fn state_folder(&self) -> Option<std::path::PathBuf> {
        None
    }

    fn choose_file(&self, _: &FileRequest) -> Choice {
        Choice::Cancelled
    }
}

struct Window {
    context: Context,
    editor: Editor,
    gpu: RenderState,
}

pub fn run() {
    let gpu = egui_kittest::wgpu::create_render_state(
        WgpuSetup::without_display_handle(),
        Default::default(),
    );
    println!("Frames on {}: median / 99th percentile, ms\n", gpu.adapter.get_info().name);
    println!(
        "| nodes | first frame | pan, all in view | pan, zoom 0.3 | pan, actual size | drag all | undo and redo |\n|--:|--:|--:|--:|--:|--:|--:|"
    );
    for size in [300, 1_000, 3_000] {
        let start =
            Start::File("bench.loom.json".into(), workload::graph(Shape::Layers, size).into());
        let mut opening = Samples(Vec::new());
        let mut window = opening.time(|| Window::open(&gpu, start));
        let mut cells = vec![window.drag(PointerButton::Middle)];

        window.press(Modifiers::NONE, Key::Num1);
        window.frame(vec![Event::Zoom(0.3)]);
        cells.push(window.drag(PointerButton::Middle));
        window.press(Modifiers::NONE, Key::Num1);
        cells.push(window.drag(PointerButton::Middle));

        window.find_a_node();
        window.press(Modifiers::NONE, Key::F);
        window.press(Modifiers::COMMAND, Key::A);
        let before = window.editor.graph();
        cells.push(window.drag(PointerButton::Primary));
        let [before, after] = [before, window.editor.graph()].map(Option::unwrap);
        assert!(
            before.nodes.iter().all(|(id, node)| after.nodes[id].at != node.at),
            "the drag missed"
        );
        // Muting one node gives a new shader, as a rewire does.
        window.find_a_node();
        window.press(Modifiers::NONE, Key::M);
        assert!(
            window.editor.graph().unwrap().nodes.values().any(|node| node.muted),
            "nothing was muted"
        );
        cells.push(
            window.measure(|frame| vec![key(Modifiers::COMMAND, [Key::Z, Key::Y][frame % 2])]),
        );
        println!("| {size} | {:.1} | {} |", opening.percentile(50), cells.join(" | "));
    }
}

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

impl Window {
    fn open(gpu: &RenderState, start: Start) -> Self {
        let context = Context::default();
        let editor = Editor::new(&context, gpu, Arc::new(NoDesktop), Bundle::EMPTY, start);
        let mut window = Self { context, editor, gpu: gpu.clone() };
        window.frame(vec![Event::PointerMoved(MIDDLE)]);
        window
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let mut output =
            self.context.run_ui(RawInput { events, screen_rect, ..Default::default() }, |ui| {
                self.editor.show(ui)
            });
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
    }

    fn press(&mut self, modifiers: Modifiers, pressed: Key) {
        self.frame(vec![key(modifiers, pressed)]);
        self.frame(Vec::new());
    }

    /// Selects one node and brings it into view.
    fn find_a_node(&mut self) {
        self.press(Modifiers::COMMAND, Key::F);
        self.frame(vec![Event::Text("sine".into())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn measure(&mut self, events: impl Fn(usize) -> Vec<Event>) -> String {
        while self.editor.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.frame(Vec::new());
        }
        let mut samples = Samples(Vec::new());
        for frame in 0..FRAMES {
            // A window waits for the GPU between frames, and that is not the editor's time.
            let _ = self.gpu.device.poll(shadeloom_render::wgpu::PollType::wait_indefinitely());
            samples.time(|| self.frame(events(frame)));
        }
        format!("{:.1} / {:.1}", samples.percentile(50), samples.percentile(99))
    }

    fn drag(&mut self, button: PointerButton) -> String {
        let press = |pos, pressed| {
            vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
            ]
        };
        self.frame(press(MIDDLE - vec2(0.0, 20.0), true));
        let figures = self.measure(|frame| {
            vec![Event::PointerMoved(
                MIDDLE + eframe::egui::Vec2::angled(frame as f32 / 20.0) * 200.0,
            )]
        });
        self.frame(press(MIDDLE + vec2(0.0, 20.0), false));
        figures
    }
}
