//! The `html` target, in Chromium.

mod controls;
mod pictures;
mod text;

use crate::browser::Browser;
use crate::support::*;
use image::RgbaImage;
use serde_json::json;
use std::path::Path;

/// Runs `shadeloom export --target html` in `folder`.
fn export(folder: &Path, arguments: &str) -> String {
    let run = run(folder, &format!("export --target html {arguments}"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout
}

/// A browser whose pages count their frames, and how many of those are unfinished.
fn browser(size: [u32; 2]) -> Browser {
    let source = "
        Object.assign(window, {drawn: 0, unfinished: 0});
        const done = GPUQueue.prototype.onSubmittedWorkDone;
        GPUQueue.prototype.onSubmittedWorkDone = function () {
            drawn++, unfinished++;
            return done.call(this).finally(() => unfinished--);
        };";
    let mut browser = Browser::new();
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    browser.resize(size, 1);
    browser
}

/// Waits for `condition` to hold in the page.
fn wait_for(browser: &mut Browser, condition: &str) {
    browser.run(&format!(
        "const start = Date.now();
        while (!({condition})) {{
            if (Date.now() - start > 600e3) throw new Error('it never happened');
            await new Promise((go) => setTimeout(go, 10));
        }}"
    ));
}

/// What a paused page shows once it has caught up. It must have had nothing to complain of, and
/// have asked for nothing but itself.
fn picture(browser: &mut Browser) -> RgbaImage {
    wait_for(browser, "document.documentElement.dataset.state !== 'loading'");
    let two_frames =
        "await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))";
    wait_for(browser, &format!("!unfinished && {two_frames} && !unfinished"));
    let picture = browser.screenshot();
    assert_eq!(browser.console(), [""; 0]);
    assert_eq!(browser.run("return document.documentElement.dataset.state"), "ready");
    let urls = browser.events("Network.requestWillBeSent").map(|event| &event["request"]["url"]);
    let urls: Vec<_> = urls.filter(|url| !url.as_str().unwrap().starts_with("data:")).collect();
    assert_eq!(urls.len(), 1, "{urls:?}");
    picture
}

/// Gives `file` to the image chooser, and returns what the page finds wrong with it.
fn choose(browser: &mut Browser, file: &Path) -> String {
    let expression = "document.querySelector('[type=file]')";
    let input = browser.call("Runtime.evaluate", json!({"expression": expression}));
    let fault = "document.querySelector('.fault').textContent";
    browser.run(&format!("{fault} = document.querySelector('.file').textContent = ''"));
    let files = json!({"files": [file], "objectId": input["result"]["objectId"]});
    browser.call("DOM.setFileInputFiles", files);
    wait_for(browser, &format!("{fault} || document.querySelector('.file').textContent"));
    browser.run(&format!("return {fault}")).as_str().unwrap().into()
}

/// How two pictures differ, in steps of 8 bits.
#[derive(Debug)]
struct Difference {
    /// The mean of each pixel's worst channel.
    mean: f64,
    /// Pixels that are more than 4 out, as a share of those that are not the background.
    wrong: f64,
}

impl Difference {
    fn new(actual: &RgbaImage, expected: &RgbaImage) -> Self {
        assert_eq!(actual.dimensions(), expected.dimensions());
        let worst = |(a, e): (&image::Rgba<u8>, &image::Rgba<u8>)| {
            (0..3).map(|at| f64::from(a[at].abs_diff(e[at]))).fold(0.0, f64::max)
        };
        let errors: Vec<_> = actual.pixels().zip(expected.pixels()).map(worst).collect();
        let covered = expected.pixels().filter(|&pixel| pixel != expected.get_pixel(0, 0)).count();
        Self {
            mean: errors.iter().sum::<f64>() / errors.len() as f64,
            wrong: errors.iter().filter(|&&error| error > 4.0).count() as f64 / covered as f64,
        }
    }

    /// Whether it is within what the effects' reference pictures allow.
    fn is_slight(&self) -> bool {
        self.wrong <= 0.02 && self.mean <= 1.0
    }
}

#[track_caller]
fn assert_alike(actual: &RgbaImage, expected: &RgbaImage, what: &str) {
    let difference = Difference::new(actual, expected);
    assert!(difference.is_slight(), "{what}: {difference:?}");
}
