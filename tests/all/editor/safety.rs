//! Other windows, newer files, failing disks and panics.

use super::driver::*;
use super::files::{mute_sine, on_disk};
use crate::support::*;
use eframe::egui::{Event, Key, Modifiers};
use shadeloom_editor::Start;
use shadeloom_graph::{Graph, file, store};
use std::fs::{self, File};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;

fn second_window(first: &App) -> App {
    let path = first.path("g.loom.json");
    App::on(
        first.desktop.clone(),
        Start::File(path.clone(), store::open(&path).unwrap().into()),
        1.0,
    )
}

fn copies(app: &App) -> Vec<String> {
    recovery_copies(&app.path("state")).into_iter().map(|(_, graph)| graph).collect()
}

fn key(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

#[test]
fn two_windows_on_one_file_ask_before_overwriting_and_keep_their_own_copies() {
    let mut first = App::editing(&wave());
    let mut second = second_window(&first);
    mute_sine(&mut first);
    second.fill("Unlit Output alpha", "0.25");
    first.wait_until("both copies", |app| copies(app).len() == 2);
    assert!([&first, &second].iter().all(|app| copies(app).contains(&app.text())));

    first.press_with(CTRL, Key::S);
    first.wait_until("only its own copy to go", |app| copies(app) == [second.text()]);
    second.send([key(Key::S, CTRL)]);
    second.settle();
    assert!(second.has("g changed on disk") && on_disk(&second) == first.text());
    second.press(Key::Escape);
    second.will_choose(&second.path("g.loom.json"));
    second.press_with(CTRL | SHIFT, Key::S);
    assert!(second.has("Overwrite") && on_disk(&second) == first.text());
    second.click("Overwrite");

    let own = first.text();
    first.wait_until("the reload", |app| app.text() == second.text());
    first.press_with(CTRL, Key::Z);
    assert_eq!(first.text(), own);
}

#[test]
fn a_change_is_told_by_the_contents_and_not_by_the_time_and_size() {
    let named = |name: &str| file::to_text(&Graph { name: name.into(), ..wave() });
    let mut app = App::editing(&file::parse(&named("one")).unwrap());
    let path = app.path("g.loom.json");
    mute_sine(&mut app);
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, named("two")).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    app.press_with(CTRL, Key::S);
    assert!(app.has("g changed on disk") && on_disk(&app) == named("two"));
    app.press(Key::Escape);

    store::write(&path, named("one").as_bytes()).unwrap();
    app.press_with(CTRL, Key::S);
    assert!(app.has("g tab") && on_disk(&app) == app.text());
}

#[test]
fn a_change_between_reading_the_file_and_opening_the_window_is_not_overwritten() {
    let desktop = App::new_desktop();
    let path = desktop.folder.path().join("g.loom.json");
    store::save(&Graph { name: "Theirs".into(), ..wave() }, &path, EXAMPLES).unwrap();
    let mut app = App::on(desktop, Start::File(path, wave().into()), 1.0);
    app.press_with(CTRL, Key::S);
    assert!(app.has("Overwrite") && on_disk(&app).contains("Theirs"));
}

#[test]
fn a_save_waits_for_another_windows_save_and_then_sees_it() {
    let mut app = App::editing(&wave());
    mute_sine(&mut app);
    let (turn, path) =
        (File::create(app.path("state/saving.lock")).unwrap(), app.path("g.loom.json"));
    turn.lock().unwrap();
    let other = std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        store::save(&Graph { name: "Theirs".into(), ..wave() }, &path, EXAMPLES).unwrap();
        drop(turn);
    });
    app.press_with(CTRL, Key::S);
    other.join().unwrap();
    assert!(app.has("g tab, unsaved") && app.has("g changed on disk"));
}

#[test]
fn a_graph_is_unsaved_while_its_file_is_damaged_or_gone_and_follows_it_back_unasked() {
    let mut app = App::editing(&wave());
    let (path, mended) = (app.path("g.loom.json"), Graph { name: "Mended".into(), ..wave() });
    fs::write(&path, "{ a typo").unwrap();
    app.wait_until("the damage", |app| app.has("g tab, unsaved"));
    for _ in 0..2 {
        store::save(&mended, &path, EXAMPLES).unwrap();
        app.wait_until("the file", |app| app.has("g tab") && app.graph().name == "Mended");
        fs::remove_file(&path).unwrap();
        app.wait_until("its loss", |app| app.has("g tab, unsaved"));
    }
}

#[test]
fn two_windows_keep_each_others_settings() {
    let mut first = App::editing(&wave());
    let mut second = second_window(&first);
    first.will_choose(&first.path("game.wgsl"));
    first.menu("File", "Export on save");
    first.press(Key::Enter);
    first.will_choose(&first.path("copy.loom.json"));
    first.press_with(CTRL | SHIFT, Key::S);
    second.menu("View", "Light theme");
    let saved = fs::read_to_string(first.path("state/settings.json")).unwrap();
    let parts = ["game.wgsl", "copy.loom.json", r#""light_theme": true"#];
    assert!(parts.iter().all(|part| saved.contains(part)), "{saved}");
}

#[test]
fn a_file_of_a_newer_format_is_neither_opened_nor_replaced() {
    const NEWER: &str = r#"{"format": 2, "layers": [], "nodes": 7}"#;
    let mut app = App::editing(&wave());
    let refused = |app: &mut App, name: &str| {
        assert!(app.labels("has format 2")[0].contains(name));
        app.click("OK");
        assert_eq!(fs::read_to_string(app.path(name)).unwrap(), NEWER);
    };
    fs::write(app.path("new.loom.json"), NEWER).unwrap();
    for (modifiers, key) in [(CTRL, Key::O), (CTRL | SHIFT, Key::S)] {
        app.will_choose(&app.path("new.loom.json"));
        app.press_with(modifiers, key);
        refused(&mut app, "new.loom.json");
    }
    app.send([Event::Paste(NEWER.into())]);
    app.settle();
    assert_eq!((app.labels("Not pasted").len(), app.text()), (1, file::to_text(&wave())));

    fs::write(app.path("g.loom.json"), NEWER).unwrap();
    app.wait_until("the warning", |app| app.has("g tab, unsaved"));
    app.pass_time(10.0);
    app.press_with(CTRL, Key::S);
    refused(&mut app, "g.loom.json");
    assert_eq!(app.text(), file::to_text(&wave()));
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_work_open_even_on_closing() {
    let mut app = App::editing(&wave());
    mute_sine(&mut app);
    let work = app.text();
    let mut permissions = app.path("g.loom.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(app.path("g.loom.json"), permissions).unwrap();
    app.press_with(CTRL, Key::W);
    app.click("Save");
    assert!(app.labels("read-only")[0].contains("g.loom.json"));
    app.click("OK");

    app.will_choose(&app.path("gone/x.loom.json"));
    app.press_with(CTRL | SHIFT, Key::S);
    assert!(app.labels("cannot write")[0].contains("x.loom.json"));
    app.click("OK");
    assert!(app.text() == work && app.has("g tab, unsaved"));
    assert_eq!(on_disk(&app), file::to_text(&wave()));
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_told_of_until_it_can() {
    let mut app = App::editing(&wave());
    let is_told = |app: &App| !app.labels("No recovery copy can be kept").is_empty();
    fs::write(app.path("state/recovery"), "in the way").unwrap();
    mute_sine(&mut app);
    app.wait_until("the notice", is_told);
    app.pass_time(600.0);
    assert!(is_told(&app) && app.has("g tab, unsaved"));
    fs::remove_file(app.path("state/recovery")).unwrap();
    app.wait_until("the notice to go", |app| !is_told(app));
    assert_eq!(copies(&app), [app.text()]);
}

#[test]
fn a_copy_that_cannot_be_read_is_kept_and_hides_no_other() {
    let mut app = App::editing(&wave());
    mute_sine(&mut app);
    let (work, desktop, state) = (app.text(), app.desktop.clone(), app.path("state"));
    drop(app);
    let unreadable = recovery_copies(&state)[0].0.with_file_name("newer.json");
    fs::write(&unreadable, r#"{"graph": "{\"format\": 2}"}"#).unwrap();
    let mut app = App::on(desktop, Start::Gallery, 1.0);
    app.click("Restore");
    assert!(app.text() == work && unreadable.exists());
}

#[test]
fn a_panic_of_the_window_leaves_a_copy_with_the_edit_of_that_very_frame() {
    let mut app = App::editing(&wave());
    app.select("Sine");
    app.desktop.panics.store(true, Ordering::Relaxed);
    app.harness.input_mut().events.extend([key(Key::M, Modifiers::NONE), key(Key::S, CTRL)]);
    assert!(catch_unwind(AssertUnwindSafe(|| app.step())).is_err());
    assert!(app.graph().nodes["sin"].muted && !on_disk(&app).contains("muted"));
    assert_eq!(copies(&app), [app.text()], "it must not wait for the editor to be dropped");

    let (work, desktop) = (app.text(), app.desktop.clone());
    drop(app);
    let mut app = App::on(desktop, Start::Gallery, 1.0);
    app.click("Restore");
    assert_eq!(app.text(), work);
}

#[test]
fn a_panic_of_another_thread_leaves_a_copy_and_the_editor_carries_on() {
    let mut app = App::editing(&wave());
    app.select("Sine");
    app.send([key(Key::M, Modifiers::NONE)]);
    app.desktop.panics.store(true, Ordering::Relaxed);
    app.press_with(CTRL | SHIFT, Key::S);
    assert_eq!(copies(&app), [app.text()]);
    app.enter("copy");
    assert!(store::open(&app.path("copy.loom.json")).unwrap().nodes["sin"].muted);
}

#[test]
fn work_that_is_restored_a_second_time_waits_before_it_is_drawn() {
    let mut app = App::editing(&wave());
    mute_sine(&mut app);
    let desktop = app.desktop.clone();
    for pictures in [1, 0] {
        drop(app);
        app = App::on(desktop.clone(), Start::Gallery, 1.0);
        let before = app.editor().compiles().pictures;
        app.click("Restore");
        assert_eq!(app.editor().compiles().pictures - before, pictures);
    }
    app.click("Resume previews");
    app.assert_shows([0.5, 0.5, 0.0]);
}
