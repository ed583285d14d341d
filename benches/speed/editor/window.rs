//! An editor in a 1920×1080 window that is on no screen, with a clock that moves when told to.

use eframe::egui::{
    ClippedPrimitive, Context, Event, Key, Modifiers, OutputCommand, PlatformOutput, PointerButton,
    Pos2, RawInput, Rect, pos2, vec2,
};
use eframe::egui_wgpu::{RenderState, ScreenDescriptor, WgpuSetup};
use shadeloom_editor::{Choice, Desktop, Editor, FileRequest, Start};
use shadeloom_graph::{Graph, store::Bundle};
use shadeloom_render::{Renderer, wgpu};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const PLAIN: Modifiers = Modifiers::NONE;
pub const EXAMPLES: Bundle = Bundle(&include_dir::include_dir!("$CARGO_MANIFEST_DIR/graphs"));
const SCREEN: ScreenDescriptor =
    ScreenDescriptor { size_in_pixels: [1920, 1080], pixels_per_point: 1.0 };

struct NoDesktop;

impl Desktop for NoDesktop {
    fn state_folder(&self) -> Option<std::path::PathBuf> {
        None
    }

    fn choose_file(&self, _: &FileRequest) -> Choice {
        Choice::Cancelled
    }
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        unreachable!("the editor reads files by their paths")
    }
}

pub struct Window {
    pub editor: Editor,
    /// Seconds.
    pub clock: f64,
    /// The last text that was copied.
    pub clipboard: String,
    context: Context,
    gpu: RenderState,
    output: PlatformOutput,
    triangles: Vec<ClippedPrimitive>,
}

/// The device that the real window would open.
pub fn gpu() -> RenderState {
    let mut setup = WgpuSetup::without_display_handle();
    if let WgpuSetup::CreateNew(setup) = &mut setup {
        setup.device_descriptor = Arc::new(Renderer::device_descriptor);
    }
    egui_kittest::wgpu::create_render_state(setup, Default::default())
}

pub fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

pub fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Vec<Event> {
    vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers: PLAIN }]
}

impl Window {
    /// Opens the editor and shows its first frame.
    pub fn open(gpu: &RenderState, start: Start) -> Self {
        let context = Context::default();
        let editor = Editor::new(&context, gpu, Arc::new(NoDesktop), EXAMPLES, start);
        let (clipboard, output, triangles) = Default::default();
        let mut window =
            Self { editor, clock: 0.0, clipboard, context, gpu: gpu.clone(), output, triangles };
        window.frame([]);
        window
    }

    /// Opens `graph`, and waits for its pictures.
    pub fn editing(gpu: &RenderState, graph: Graph) -> Self {
        let mut window = Self::open(gpu, Start::File("bench.loom.json".into(), graph.into()));
        window.settle();
        window
    }

    pub fn graph(&self) -> Arc<Graph> {
        self.editor.graph().expect("an open graph")
    }

    /// Does all that the window's thread does for a frame, up to the triangles' upload, and
    /// returns the milliseconds that it took.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.frame_of(RawInput { events: Vec::from_iter(events), ..Default::default() })
    }

    pub fn drop_file(&mut self, path: &std::path::Path) -> f64 {
        let dropped_files = vec![Arc::new(Dropped(path.into())) as _];
        self.frame_of(RawInput { dropped_files, ..Default::default() })
    }

    fn frame_of(&mut self, input: RawInput) -> f64 {
        // A window waits for the GPU between frames, and that is not the editor's time.
        self.finish();
        self.clock += 1.0 / 60.0;
        let start = Instant::now();
        let [width, height] = SCREEN.size_in_pixels.map(|side| side as f32);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width, height))),
            max_texture_side: Some(self.gpu.device.limits().max_texture_dimension_2d as usize),
            time: Some(self.clock),
            ..input
        };
        let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
        self.triangles = self.context.tessellate(output.shapes, output.pixels_per_point);

        let RenderState { device, queue, renderer, .. } = &self.gpu;
        let (mut painter, mut encoder) =
            (renderer.write(), device.create_command_encoder(&Default::default()));
        for (id, images) in output.textures_delta.set.drain() {
            images.iter().for_each(|image| painter.update_texture(device, queue, id, image));
        }
        output.textures_delta.free.drain().for_each(|id| painter.free_texture(&id));
        painter.update_buffers(device, queue, &mut encoder, &self.triangles, &SCREEN);
        let time = start.elapsed().as_secs_f64() * 1e3;
        // A software driver may wait here for the preview, which is the GPU's time.
        queue.submit([encoder.finish()]);

        self.output = output.platform_output;
        for command in self.output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        time
    }

    /// Paints the last frame, and waits for it.
    pub fn paint(&self) {
        let RenderState { device, queue, renderer, target_format, .. } = &self.gpu;
        let [width, height] = SCREEN.size_in_pixels;
        let screen = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: *target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &screen.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        renderer.read().render(&mut pass.forget_lifetime(), &self.triangles, &SCREEN);
        queue.submit([encoder.finish()]);
        self.finish();
    }

    /// Waits for the GPU.
    pub fn finish(&self) {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// Shows frames, as often as a screen would, until nothing is left to do in the background.
    /// Returns the longest.
    pub fn settle(&mut self) -> f64 {
        let mut longest = self.frame([]);
        while self.editor.is_busy() {
            std::thread::sleep(Duration::from_millis(16));
            longest = longest.max(self.frame([]));
        }
        longest.max(self.frame([]))
    }

    /// Shows each frame that the editor asks for, at once, until the preview is up to date.
    pub fn wait_for_picture(&mut self) {
        while self.editor.is_picture_pending() {
            if self.context.has_requested_repaint() {
                self.frame([]);
            }
            std::thread::sleep(Duration::from_micros(100));
        }
        self.finish();
    }

    /// Returns the longer of the key's frame and the next.
    pub fn press(&mut self, modifiers: Modifiers, pressed: Key) -> f64 {
        self.frame([key(modifiers, pressed)]).max(self.frame([]))
    }

    /// Where the thing with this accessible name is.
    pub fn rect(&mut self, name: &str) -> Rect {
        self.context.enable_accesskit();
        self.frame([]);
        self.context.disable_accesskit();
        let tree = self.output.accesskit_update.take().expect("a tree").nodes;
        let found = tree.iter().find(|(_, node)| node.label() == Some(name));
        let at = found.and_then(|(_, node)| node.bounds()).unwrap_or_else(|| panic!("no {name}"));
        Rect::from_min_max(pos2(at.x0 as f32, at.y0 as f32), pos2(at.x1 as f32, at.y1 as f32))
    }

    /// Selects the node with this title, and shows it in the middle at `zoom`, under the pointer.
    pub fn look_at(&mut self, title: &str, zoom: f32) -> Pos2 {
        let middle = self.rect("Canvas").center();
        self.press(CTRL, Key::F);
        self.frame([Event::Text(title.into())]);
        self.press(PLAIN, Key::Enter);
        self.press(PLAIN, Key::F);
        self.frame([Event::PointerMoved(middle)]);
        self.frame([Event::Zoom(zoom)]);
        middle
    }

    /// Presses a button at `from` and moves to `to`. Returns the longest frame.
    pub fn hold(&mut self, held: PointerButton, from: Pos2, to: Pos2) -> f64 {
        // Long enough after the last click not to make a double one.
        self.clock += 1.0;
        let moved = |share| vec![Event::PointerMoved(from.lerp(to, share))];
        let frames = [moved(0.0), button(from, held, true), moved(0.5), moved(1.0)];
        frames.map(|events| self.frame(events)).into_iter().fold(0.0, f64::max)
    }

    /// Drags with the primary button. Returns the longest frame.
    pub fn drag(&mut self, from: Pos2, to: Pos2) -> f64 {
        let longest = self.hold(PointerButton::Primary, from, to);
        longest.max(self.frame(button(to, PointerButton::Primary, false)))
    }
}
