//! Checks the source against docs/architecture.md: imports point down, and I/O stays at the top.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those in its own layer and below.
const LAYERS: [&[&str]; 9] = [
    &["rng", "fingerprint", "names", "sorting", "cancel", "task"],
    &["game", "tumble"],
    &["engine", "formats", "timing"],
    &["coach", "import", "versus"],
    &["records"],
    &["app"],
    &["view"],
    &["runtime"],
    &["cli", "workshop", "lib", "main"],
];

/// Text that means I/O, threads, a clock or global state. The layers below `runtime` are pure, and
/// may contain none of it.
const IMPURE: &[&str] = &[
    "std::fs",
    "std::io",
    "std::net",
    "std::env",
    "std::process",
    "std::thread",
    "std::time",
    // A grouped import could hide any of the above.
    "std::{",
    "crossterm",
    "getrandom",
    "rayon",
    "Zoned::now",
    "Timestamp::now",
    "TimeZone::system",
    "println!",
    "print!",
    "thread_local!",
    "static ",
];

/// One line of source that is not a comment.
struct Line {
    /// The path under `src`, with forward slashes.
    file: String,
    /// The file's index in [`LAYERS`].
    layer: usize,
    code: String,
}

impl Line {
    /// Whether the line has a path that starts with this crate's name.
    fn uses_crate(&self, name: &str) -> bool {
        self.code
            .match_indices(&format!("{name}::"))
            .any(|(start, _)| !self.code[..start].ends_with(char::is_alphanumeric))
    }
}

/// Every Rust file under a folder, except files and folders called `tests`.
fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The layer of the top-level module that a path starts with, as in `app/mod.rs` or `app::App`.
fn layer_of(path: &str) -> usize {
    let mut words = path.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    let module = words.next().unwrap();
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{path} is in no layer"))
}

fn source_lines() -> Vec<Line> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut lines = Vec::new();
    for path in source_files(&root) {
        let relative = path.strip_prefix(&root).unwrap();
        let file = relative.display().to_string().replace('\\', "/");
        let layer = layer_of(&file);
        for text in fs::read_to_string(&path).unwrap().lines() {
            if text.trim_start().starts_with("//") {
                continue;
            }
            lines.push(Line {
                file: file.clone(),
                layer,
                // The lifetime would be mistaken for a `static` item.
                code: text.replace("'static", ""),
            });
        }
    }
    assert!(lines.len() > 1_000, "the source was not found");
    lines
}

#[test]
fn imports_point_down() {
    for Line { file, layer, code } in source_lines() {
        for path in code.split("crate::").skip(1) {
            assert!(layer_of(path) <= layer, "{file} uses {path}");
        }
    }
}

#[test]
fn the_pure_layers_have_no_io_clock_or_global_state() {
    let first_impure_layer = layer_of("runtime");
    for Line { file, layer, code } in source_lines() {
        if layer < first_impure_layer {
            let is_impure = IMPURE.iter().any(|text| code.contains(text));
            assert!(!is_impure, "{file}: {code}");
        }
    }
}

#[test]
fn the_store_knows_no_screen() {
    for Line { file, code, .. } in source_lines() {
        let is_store = file.starts_with("runtime/store/");
        assert!(!(is_store && code.contains("crate::app")), "{file}: {code}");
    }
}

#[test]
fn im_and_rand_are_each_named_in_one_file() {
    for line in source_lines() {
        for (name, only_file) in [("im", "game/board.rs"), ("rand", "rng.rs")] {
            if line.uses_crate(name) {
                assert_eq!(line.file, only_file, "{}", line.code);
            }
        }
    }
}
