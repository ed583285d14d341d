//! The native window.

use crate::desktop::Native;
use crate::restart::{self, Handover, Lifeline};
use crate::{Editor, Start, thread};
use eframe::egui::{self, ViewportBuilder};
use eframe::egui_wgpu::{WgpuError, WgpuSetup};
use shadeloom_graph::store::Bundle;
use shadeloom_render::Renderer;
use std::sync::Arc;

/// Why the window could not open.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no display to open it on.
    #[error(
        "cannot open a window: no display was found. `shadeloom render` and `export` work without one"
    )]
    NoDisplay,
    /// There is nothing to draw it with.
    #[error("cannot open a window: {}", shadeloom_render::Error::NoAdapter)]
    NoAdapter,
    /// Anything else.
    #[error("cannot open a window: {0}")]
    Other(String),
}

/// Opens the editor, and returns when it is closed. If the GPU is lost, the program is started
/// again with no arguments, and should then call this again.
pub fn run(start: Start, examples: Bundle) -> Result<(), Error> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("icon.png"));
    let viewport = ViewportBuilder::default()
        .with_icon(icon.expect("the icon is a PNG file"))
        .with_app_id("shadeloom")
        .with_inner_size([1600.0, 940.0])
        .with_min_inner_size([800.0, 500.0])
        .with_clamp_size_to_monitor_size(true);
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(Renderer::device_descriptor);
    }
    // The default menu's Quit would take ⌘Q, and end the program without asking about unsaved work.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    }
    let create: eframe::AppCreator = Box::new(|context| {
        let gpu = context.wgpu_render_state.as_ref().ok_or("the window has no GPU")?;
        let (handover, desktop) = (Handover::received(), Arc::new(Native));
        let editor = Editor::after(handover, &context.egui_ctx, gpu, desktop, examples, start);
        guard_window_thread(editor.lifeline.clone());
        Ok(Box::new(editor))
    });
    eframe::run_native("Shadeloom", options, create).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay,
        eframe::Error::Wgpu(
            WgpuError::RequestAdapterError(_) | WgpuError::CreateSurfaceError(_),
        ) => Error::NoAdapter,
        other => Error::Other(other.to_string()),
    })
}

/// Sees to the work when this thread panics outside the editor's frame, as painting on a lost
/// device does.
fn guard_window_thread(lifeline: Arc<Lifeline>) {
    let (usual, window) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() != window || thread::is_catching() {
            return usual(panic);
        }
        lifeline.restart_if_lost();
        usual(panic);
        restart::give_up();
    }));
}

impl eframe::App for Editor {
    /// This runs even while the window is minimised.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let shown = thread::catching(|| self.show(ui));
        self.lifeline.restart_if_lost();
        if shown.is_err() {
            restart::give_up();
        }
    }
}
