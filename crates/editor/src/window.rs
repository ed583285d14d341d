//! The native window.

use crate::desktop::Native;
use crate::{Editor, Start};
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

/// Opens the editor, and returns when it is closed.
pub fn run(start: Start, examples: Bundle) -> Result<(), Error> {
    let viewport = ViewportBuilder::default()
        .with_app_id("shadeloom")
        .with_inner_size([1600.0, 940.0])
        .with_min_inner_size([800.0, 500.0])
        .with_clamp_size_to_monitor_size(true);
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = Arc::new(Renderer::device_descriptor);
    }
    let create: eframe::AppCreator = Box::new(|context| {
        let gpu = context.wgpu_render_state.as_ref().ok_or("the window has no GPU")?;
        Ok(Box::new(Editor::new(&context.egui_ctx, gpu, Arc::new(Native), examples, start)))
    });
    eframe::run_native("Shadeloom", options, create).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay,
        eframe::Error::Wgpu(
            WgpuError::RequestAdapterError(_) | WgpuError::CreateSurfaceError(_),
        ) => Error::NoAdapter,
        other => Error::Other(other.to_string()),
    })
}

impl eframe::App for Editor {
    /// This runs even while the window is minimised.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
