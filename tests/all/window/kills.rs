//! Kills the real program at random points while it saves, autosaves and exports.
//!
//! For the whole trial: `scripts/test two_hundred_kills -- --ignored --nocapture`.

use super::*;
use serde_json::json;
use shadeloom_graph::{Graph, Subgraph, file};
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

/// Where the kills fell.
#[derive(Debug, Default)]
struct Tally {
    /// Those that left a temporary file, and so came in the middle of a write.
    mid_write: usize,
    left_old: usize,
    left_new: usize,
    /// The most temporary files that there ever were.
    most_litter: usize,
}

/// The temporary files in `folder` and below.
fn litter(folder: &Path) -> Vec<PathBuf> {
    let within = |entry: fs::DirEntry| match entry.file_type().is_ok_and(|ty| ty.is_dir()) {
        true => litter(&entry.path()),
        false if entry.file_name().as_encoded_bytes().starts_with(b".shadeloom-") => {
            vec![entry.path()]
        }
        false => vec![],
    };
    folder.read_dir().into_iter().flatten().flatten().flat_map(within).collect()
}

impl Tally {
    /// Kills `program`, which is about to write in `folder`. A write is a small part of the time,
    /// so three kills in four count their random delay from when a temporary file appears.
    fn kill(
        &mut self,
        program: Running,
        folder: &Path,
        before: &[PathBuf],
        random: &mut fastrand::Rng,
    ) {
        let is_writing = || litter(folder).iter().any(|path| !before.contains(path));
        let (start, is_aimed) = (Instant::now(), random.u8(0..4) > 0);
        while is_aimed && !is_writing() && start.elapsed() < Duration::from_secs(10) {
            std::thread::sleep(Duration::from_micros(200));
        }
        let longest = Duration::from_millis(if is_aimed { 40 } else { 1200 });
        std::thread::sleep(longest.mul_f32(random.f32().powi(2)));
        drop(program);
        self.mid_write += usize::from(is_writing());
        self.most_litter = self.most_litter.max(litter(folder).len());
    }

    #[track_caller]
    fn note<T: PartialEq>(&mut self, found: &T, old: &T, new: &T) {
        assert!(
            old != new && (found == old || found == new),
            "a file is neither the old nor the new"
        );
        *(if found == old { &mut self.left_old } else { &mut self.left_new }) += 1;
    }
}

/// A graph that takes a while to write, and no time to draw. Shift+L switches its output.
fn heavy(output: &str) -> Graph {
    let note = json!({"text": "padding ".repeat(1 << 19), "at": [0, 0], "size": [100, 100]});
    let mut sheet = graph(json!({"notes": {"n": note}, "nodes": {}}));
    sheet.nodes = graph(json!({"nodes": {"o": {"type": "subgraph_output", "at": [0, 0]}}})).nodes;
    let mut heavy = graph(json!({"nodes": {"output": {"type": output, "at": [0, 0]}}}));
    heavy.subgraphs.insert("unused".into(), Subgraph::Inline(sheet.into()));
    heavy
}

fn saves(kills: usize, random: &mut fastrand::Rng) -> Tally {
    let (screen, folder, mut tally) =
        (Screen::new(), folder_with(&heavy("unlit_output")), Tally::default());
    let [old, new] = ["unlit_output", "lit_output"].map(|output| file::to_text(&heavy(output)));
    let path = folder.path().join("g.loom.json");
    for _ in 0..kills {
        fs::write(&path, &old).unwrap();
        let state = tempfile::tempdir().unwrap();
        let editor = Running::of(screen.editor(state.path()).arg(&path));
        screen.press_until("shift+l", "• g");
        let before = litter(folder.path());
        screen.press("ctrl+s");
        tally.kill(editor, folder.path(), &before, random);
        tally.note(&fs::read_to_string(&path).unwrap(), &old, &new);
    }
    tally
}

/// One piece of work goes through all the kills, each time restored from the last one's copy.
fn autosaves(kills: usize, random: &mut fastrand::Rng) -> Tally {
    let (screen, folder, mut tally) =
        (Screen::new(), folder_with(&heavy("unlit_output")), Tally::default());
    let states = ["unlit_output", "lit_output"].map(|output| file::to_text(&heavy(output)));
    let state = folder.path().join("shadeloom");
    let mut last = None::<PathBuf>;
    for _ in 0..kills {
        let editor = Running::of(screen.editor(folder.path()).arg("g.loom.json"));
        screen.press_until(if last.is_some() { "Return" } else { "shift+l" }, "• g");
        wait_until(
            "this run's copy",
            || matches!(&recovery_copies(&state)[..], [(path, _)] if Some(path) != last.as_ref()),
        );
        let [(_, old)] = &recovery_copies(&state)[..] else { unreachable!() };
        let (new, before) = (&states[usize::from(*old == states[0])], litter(&state));
        screen.press("shift+l");
        tally.kill(editor, &state.join("recovery"), &before, random);
        let [(path, found)] = &recovery_copies(&state)[..] else {
            panic!("there should be one copy")
        };
        assert!(states.contains(old));
        tally.note(found, old, new);
        last = Some(path.clone());
    }
    tally
}

/// Exports a folder of several files, each of which is counted.
fn exports(kills: usize, random: &mut fastrand::Rng) -> Tally {
    let (folder, mut tally) = (tempfile::tempdir().unwrap(), Tally::default());
    let export = |version: &str, to: &str| {
        let mut command = program(folder.path());
        command.args(["export", &format!("{version}/g.loom.json"), "--target", "bevy", "-o", to]);
        command
    };
    let files = |name: &str| files_in(&folder.path().join(name));
    let [old, new] = [("old", 1), ("new", 2)].map(|(version, scale)| {
        let mut graph = showing("read.rgba", json!({
            "image": {"type": "parameter", "settings": {"name": "image"}},
            "read": {"type": "sample_texture", "inputs": {"texture": "image.out", "uv": [scale, 0]}},
        }));
        let parameters = json!({"image": {"type": "texture", "default": "noise.png"}, version: {"type": "float"}});
        graph.parameters = crate::support::graph(json!({"parameters": parameters, "nodes": {}})).parameters;
        let source = folder.path().join(version);
        fs::create_dir(&source).unwrap();
        fs::write(source.join("g.loom.json"), file::to_text(&graph)).unwrap();
        let noise = |_, _| image::Rgb([(); 3].map(|()| random.u8(..)));
        image::RgbImage::from_fn(1024, 1024, noise).save(source.join("noise.png")).unwrap();
        let run = finish(&mut export(version, &format!("{version}-out")));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        files(&format!("{version}-out"))
    });
    let out = folder.path().join("out");
    for _ in 0..kills {
        for (path, bytes) in &old {
            fs::create_dir_all(out.join(path).parent().unwrap()).unwrap();
            fs::write(out.join(path), bytes).unwrap();
        }
        let before = litter(&out);
        tally.kill(Running::of(&mut export("new", "out")), &out, &before, random);
        let found = files("out");
        assert!(found.keys().eq(old.keys()) && found.keys().eq(new.keys()));
        for (path, bytes) in &found {
            match old[path] == new[path] {
                true => assert!(*bytes == old[path]),
                false => tally.note(bytes, &old[path], &new[path]),
            }
        }
    }
    assert!(tally.most_litter <= old.len(), "{tally:?}");
    assert!(finish(&mut export("old", "out")).status == Some(0) && files("out") == old);
    tally
}

/// All but the temporary files, by their paths within `folder`.
fn files_in(folder: &Path) -> std::collections::BTreeMap<PathBuf, Vec<u8>> {
    let within = |entry: fs::DirEntry| match (PathBuf::from(entry.file_name()), entry.path()) {
        (name, _) if name.to_string_lossy().starts_with(".shadeloom-") => vec![],
        (name, path) if path.is_dir() => {
            files_in(&path).into_iter().map(|(rest, bytes)| (name.join(rest), bytes)).collect()
        }
        (name, path) => vec![(name, fs::read(path).unwrap())],
    };
    folder.read_dir().unwrap().flatten().flat_map(within).collect()
}

fn trial([while_saving, while_autosaving, while_exporting]: [usize; 3]) -> [Tally; 3] {
    let random = &mut fastrand::Rng::with_seed(1);
    let all = [
        saves(while_saving, random),
        autosaves(while_autosaving, random),
        exports(while_exporting, random),
    ];
    println!("saves: {:?}\nautosaves: {:?}\nexports, by file: {:?}", all[0], all[1], all[2]);
    assert!(all[0].most_litter <= 1 && all[1].most_litter <= 1);
    all
}

#[test]
fn a_few_kills_leave_every_file_whole() {
    trial([2, 2, 6]);
}

#[test]
#[ignore = "it takes about five minutes"]
fn two_hundred_kills_leave_every_file_whole() {
    assert!(
        trial([70, 70, 60]).iter().all(|tally| tally.mid_write >= 10),
        "too few came in mid-write"
    );
}
