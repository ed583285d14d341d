//! Chromium, whose WGSL compiler is stricter than naga.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

const FLAGS: &[&str] = &[
    "--headless",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--enable-logging=stderr",
    // WebGPU on the CPU, for canvases too.
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
];

/// Opens `page` with `script` after it, as the body of an async function, and returns its result.
pub fn run(page: &str, script: &str) -> Value {
    const MARK: &str = "result-of-test:";
    let folder = tempfile::tempdir().unwrap();
    let report = format!("(result) => console.log('{MARK}' + JSON.stringify(result) + '{MARK}')");
    let code = format!(
        "(async () => {{ {script} }})().then((ok) => ({{ok}}), (error) => ({{error: String(error)}})).then({report});"
    );
    std::fs::write(folder.path().join("test.js"), code).unwrap();
    std::fs::write(
        folder.path().join("page.html"),
        format!("{page}<script src='test.js' charset='utf-8'></script>"),
    )
    .unwrap();

    let mut command = Command::new("chromium");
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
        // Chromium has no sandbox for root.
        command.arg("--no-sandbox");
    }
    let mut browser = command
        .args(FLAGS)
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(format!("file://{}", folder.path().join("page.html").display()))
        .env_remove("VK_DRIVER_FILES")
        .env_remove("VK_ICD_FILENAMES")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .expect("these tests need `chromium`");
    let (log, (sender, receiver)) =
        (BufReader::new(browser.stderr.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut lines = log.lines().map_while(Result::ok);
        sender.send(lines.find_map(|line| Some(line.split(MARK).nth(1)?.to_owned())))
    });
    let text = receiver.recv_timeout(Duration::from_secs(900));
    browser.kill().unwrap();
    browser.wait().unwrap();
    let mut result: Value =
        text.expect("Chromium did not answer").expect("Chromium stopped").parse().unwrap();
    assert!(result["error"].is_null(), "{}", result["error"]);
    result["ok"].take()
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
    let mut found: Vec<String> = serde_json::from_value(run("<!doctype html>", &script)).unwrap();
    assert!(found.pop().is_some_and(|last| last.starts_with("control")), "{found:?}");
    found
}
