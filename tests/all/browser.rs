//! Chromium, driven through its DevTools protocol. Its WGSL compiler is stricter than naga.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const FLAGS: &[&str] = &[
    "--headless",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
    "--allow-file-access-from-files",
    // WebGPU on the CPU, for canvases too.
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
];

/// A browser with one tab.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    /// What has happened since the page was opened.
    events: Vec<Value>,
    folder: tempfile::TempDir,
}

impl Browser {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        // The protocol's pipes are descriptors 3 and 4.
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"]);
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
            // Chromium has no sandbox for root.
            command.arg("--no-sandbox");
        }
        let mut process = command
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .arg("about:blank")
            .env_remove("VK_DRIVER_FILES")
            .env_remove("VK_ICD_FILENAMES")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });

        let mut browser =
            Self { process, messages, session: None, last_id: 0, events: Vec::new(), folder };
        let mut tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        tab["flatten"] = json!(true);
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// Sends a command of the protocol, and waits for its result.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        self.session.iter().for_each(|session| command["sessionId"] = session.clone());
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(format!("{command}\0").as_bytes()).expect("these tests need `chromium`");
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {}", message["error"]);
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn receive(&self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(900));
        message.expect("these tests need `chromium`, which stopped or did not answer")
    }

    /// Loads `page` from a file, with `fragment` in its address.
    pub fn open(&mut self, page: &str, fragment: &str) {
        let file = self.folder.path().join(format!("{}.html", self.last_id));
        std::fs::write(&file, page).unwrap();
        self.go_to(&format!("file://{}#{fragment}", file.display()));
    }

    /// Loads the page at `url`.
    pub fn go_to(&mut self, url: &str) {
        self.events.clear();
        let loader = self.call("Page.navigate", json!({"url": url}))["loaderId"].take();
        let is_loaded = |browser: &Self| {
            let frames = browser.events("Page.frameNavigated");
            frames.map(|event| &event["frame"]["loaderId"]).any(|id| *id == loader)
        };
        while !is_loaded(self) {
            self.events.push(self.receive());
        }
        self.run(
            "while (document.readyState !== 'complete') await new Promise((go) => setTimeout(go));",
        );
    }

    /// Runs `script` in the page, as the body of an async function, and returns its result.
    pub fn run(&mut self, script: &str) -> Value {
        let expression = format!("(async () => {{ {script} }})()");
        let request =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{}", reply["exceptionDetails"]);
        reply["result"]["value"].take()
    }

    /// The details of each event of that kind since the page was opened.
    pub fn events(&self, method: &str) -> impl Iterator<Item = &Value> {
        let of_kind = self.events.iter().filter(move |event| event["method"] == method);
        of_kind.map(|event| &event["params"])
    }

    /// All that the console has shown since then.
    pub fn console(&self) -> Vec<String> {
        let kinds = ["Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded"];
        kinds.into_iter().flat_map(|kind| self.events(kind)).map(Value::to_string).collect()
    }

    /// Gives the window a size in CSS pixels, each `scale` pixels of the screen across.
    pub fn resize(&mut self, [width, height]: [u32; 2], scale: u32) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": scale, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// What the window shows.
    pub fn screenshot(&mut self) -> image::RgbaImage {
        let reply = self.call("Page.captureScreenshot", json!({}));
        let file = BASE64_STANDARD.decode(reply["data"].as_str().unwrap()).unwrap();
        image::load_from_memory(&file).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It closes with its pipe, and only then is its profile safe to delete.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// What Chromium has to say of each named shader, which for sound ones is nothing.
pub fn complaints(shaders: &[(String, String)]) -> Vec<String> {
    // The last shader shows that the compiler is really there.
    let script = format!(
        "const device = await (await navigator.gpu.requestAdapter()).requestDevice();
        const found = [];
        for (const [name, code] of [...{}, ['control', 'const x = 1.0 / 0.0;']]) {{
            const {{messages}} = await device.createShaderModule({{code}}).getCompilationInfo();
            for (const {{message, lineNum}} of messages.slice(0, 1)) {{
                found.push(`${{name}}: ${{message}}: ${{code.split('\\n')[lineNum - 1]}}`);
            }}
        }}
        return found;",
        json!(shaders)
    );
    let mut browser = Browser::new();
    browser.open("<!doctype html>", "");
    let mut found: Vec<String> = serde_json::from_value(browser.run(&script)).unwrap();
    assert!(found.pop().is_some_and(|last| last.starts_with("control")), "{found:?}");
    found
}
