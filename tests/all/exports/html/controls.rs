//! The page under a mouse, fingers and a keyboard.

use super::*;
use serde_json::Value;

const WINDOW: [u32; 2] = [800, 600];

/// The middle of the first element that `selector` finds.
fn middle(browser: &mut Browser, selector: &str) -> [f64; 2] {
    let script = format!(
        "const box = document.querySelector({selector:?}).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];"
    );
    serde_json::from_value(browser.run(&script)).unwrap()
}

fn drag(browser: &mut Browser, from: [f64; 2], to: [f64; 2]) {
    for (kind, [x, y]) in [("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)] {
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
        browser.call("Input.dispatchMouseEvent", event);
    }
}

fn click(browser: &mut Browser, selector: &str) {
    let at = middle(browser, selector);
    drag(browser, at, at);
}

fn touch(browser: &mut Browser, from: &[[u32; 2]], to: &[[u32; 2]]) {
    for (kind, points) in [("touchStart", from), ("touchMove", to), ("touchEnd", &[])] {
        let points =
            points.iter().enumerate().map(|(id, [x, y])| json!({"id": id, "x": x, "y": y}));
        let event = json!({"type": kind, "touchPoints": points.collect::<Value>()});
        browser.call("Input.dispatchTouchEvent", event);
    }
}

fn press(browser: &mut Browser, key: &str) {
    browser.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
}

fn type_in(browser: &mut Browser, label: &str, text: &str) {
    let field = format!("document.querySelector('[type=number][aria-label={label:?}]')");
    browser.run(&format!("{field}.focus(); {field}.select();"));
    for letter in text.chars() {
        browser.call("Input.insertText", json!({"text": letter}));
    }
}

#[test]
fn each_kind_of_control_sets_its_parameter() {
    let parameter = |name| json!({"type": "parameter", "settings": {"name": name}});
    let folder = folder_with(&graph(json!({
        "parameters": {
            "gain": {"type": "float", "default": 1, "range": [0, 1]},
            "tint": {"type": "color"},
            "shift": {"type": "vec3"},
            "is_on": {"type": "bool", "default": true},
            "image": {"type": "texture_array"},
        },
        "material": {"blend": "alpha"},
        "preview": {"background": [0, 0, 0, 1]},
        "nodes": {
            "gain": parameter("gain"), "tint": parameter("tint"), "shift": parameter("shift"),
            "is_on": parameter("is_on"), "image": parameter("image"),
            "read": {"type": "sample_texture_array", "inputs": {"texture": "image.out"}},
            "sum": {"type": "code", "settings": {"code":
                "fn sum(gain: f32, tint: vec4f, shift: vec3f, is_on: bool, read: vec4f) -> vec3f {
                    return f32(is_on) * gain * tint.rgb * read.rgb + shift;
                }"},
                "inputs": {"gain": "gain.out", "tint": "tint.out", "shift": "shift.out", "is_on": "is_on.out", "read": "read.rgba"}},
            "opacity": {"type": "swizzle", "settings": {"mask": "w"}, "inputs": {"x": "tint.out"}},
            "output": {"type": "unlit_output", "inputs": {"color": "sum.out", "alpha": "opacity.out"}},
        },
    })));
    let (folder, browser) = (folder.path(), &mut browser(WINDOW));
    browser.open(&export(folder, "g.loom.json"), "");
    #[track_caller]
    fn assert_shows(browser: &mut Browser, expected: [u8; 3]) {
        let seen = *picture(browser).get_pixel(244, 300);
        assert!((0..3).all(|at| seen[at].abs_diff(expected[at]) <= 1), "{seen:?}");
    }
    assert_shows(browser, [255; 3]);
    assert_eq!(browser.run("return document.querySelector('#play').checkVisibility()"), false);

    click(browser, "[type=range]");
    assert_shows(browser, [188; 3]);
    type_in(browser, "Gain", "0.25");
    assert_shows(browser, [137; 3]);
    click(browser, "[aria-label='Tint intensity and alpha']");
    type_in(browser, "Tint Intensity", "4");
    // The picker's own window is the browser's, and takes no input when headless.
    browser.run(
        "const picker = document.querySelector('[type=color]');
        picker.value = '#ff8040';
        picker.dispatchEvent(new Event('input'));",
    );
    assert_shows(browser, [0xff, 0x80, 0x40]);
    click(browser, "[type=checkbox]");
    type_in(browser, "Shift Y", "1");
    assert_shows(browser, [0, 255, 0]);
    type_in(browser, "Tint Alpha", "0.5");
    assert_shows(browser, [0, 188, 0]);
    click(browser, "#reset");
    assert_shows(browser, [255; 3]);

    for (width, fault) in
        [(2, ""), (3, "The image is 3×2, which does not make a strip of squares.")]
    {
        let image = RgbaImage::from_pixel(width, 2, [50 * width as u8, 20, 200, 255].into());
        image.save(folder.join("chosen.png")).unwrap();
        assert_eq!(choose(browser, &folder.join("chosen.png")), fault);
        assert_shows(browser, [100, 20, 200]);
    }
    click(browser, "#reset");
    assert_shows(browser, [255; 3]);

    browser.run("location.hash = 'set.is_on=false&set.shift=0,0.5,1&set.tint=1,0,0'");
    assert_shows(browser, [0, 188, 255]);
    assert_eq!(browser.run("return document.querySelector('[type=color]').value"), "#ff0000");
    let drawn = browser.run("return drawn");
    assert_eq!(browser.run("await new Promise((go) => setTimeout(go, 300)); return drawn"), drawn);

    browser.run("location.hash = 'set.gain=1,2&camera=a,b,c&speed=1'");
    wait_for(browser, &format!("drawn > {drawn}"));
    assert_eq!(browser.screenshot().get_pixel(244, 300).0, [255; 4]);
    assert_eq!(browser.console().iter().filter(|line| line.contains("not understood")).count(), 3);
}

#[test]
fn the_mouse_fingers_and_keys_steer_the_camera() {
    let (folder, browser) = (&in_project(""), &mut browser([200, 200]));
    browser.open(&export(folder, "spin"), "controls=off&time=1&camera=0,0,2");
    let assert_from = |browser: &mut Browser, yaw: f32, distance: f32| {
        let (x, z) = (yaw.sin() * distance, yaw.cos() * distance);
        let expected = render(folder, &format!("spin --size 200x200 --time 1 --camera={x},0,{z}"));
        assert_alike(&picture(browser), &expected, &format!("from {yaw}, {distance} away"));
    };
    assert_from(browser, 0.0, 2.0);
    drag(browser, [150.0, 100.0], [50.0, 100.0]);
    assert_from(browser, 0.9, 2.0);
    let wheel = json!({"type": "mouseWheel", "x": 99, "y": 99, "deltaX": 0, "deltaY": 140});
    browser.call("Input.dispatchMouseEvent", wheel);
    assert_from(browser, 0.9, 2.0 * 0.2f32.exp());
    ["Home", "ArrowLeft", "-"].into_iter().for_each(|key| press(browser, key));
    // Keys bring up a ring around the picture.
    browser.run("document.activeElement.blur()");
    assert_from(browser, 0.144, 2.3);

    press(browser, "Home");
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    touch(browser, &[[50, 100]], &[[100, 100]]);
    assert_from(browser, -0.45, 2.0);
    touch(browser, &[[20, 100], [180, 100]], &[[60, 100], [140, 100]]);
    assert_from(browser, -0.45, 4.0);
}

#[test]
fn time_runs_until_it_is_paused_and_the_picture_fits_any_screen() {
    let (folder, browser) = (&in_project(""), &mut browser(WINDOW));
    browser.open(&export(folder, "tiles"), "");
    let time = "document.querySelector('#time').valueAsNumber";
    wait_for(
        browser,
        &format!("{time} > 0.1 && document.documentElement.dataset.state === 'ready'"),
    );
    click(browser, "#play");
    let paused = picture(browser);
    assert!(picture(browser) == paused);
    type_in(browser, "Time in seconds", "30");
    click(browser, "#play");
    wait_for(browser, &format!("{time} > 30"));

    browser.resize([320, 640], 2);
    let size = "[document.querySelector('canvas').width, document.querySelector('canvas').height]";
    wait_for(browser, &format!("String({size}) === '640,640'"));
    assert_eq!(browser.run("return document.documentElement.scrollWidth"), 320);
    click(browser, "#fold");
    wait_for(browser, &format!("String({size}) === '640,1280'"));
}
