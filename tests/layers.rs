//! The architecture, as docs/architecture.md gives it: imports point one way, and I/O stays at the top.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those in its own layer and below.
const LAYERS: [&[&str]; 8] = [
    &["rng", "fingerprint", "names"],
    &["game", "tumble"],
    &["engine", "formats", "timing"],
    &["coach", "versus"],
    &["app"],
    &["view"],
    &["runtime"],
    &["cli", "workshop", "lib", "main"],
];
const FIRST_WITH_IO: usize = 6;
const WORLD: [&str; 14] = [
    "std::fs",
    "std::io",
    "std::net",
    "std::env",
    "std::process",
    "std::thread",
    "std::time",
    "std::{",
    "crossterm",
    "getrandom",
    "println!",
    "print!",
    "thread_local!",
    "static ",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.file_stem().unwrap() != "tests");
    paths
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().unwrap() == "rs")
        .collect()
}

fn layer_of(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{module} is in no layer"))
}

/// Each line of code that is no comment, with its file and that file's layer.
fn lines() -> Vec<(String, usize, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut lines = Vec::new();
    for path in sources(&root) {
        let name = path
            .strip_prefix(&root)
            .unwrap()
            .display()
            .to_string()
            .replace('\\', "/");
        let (layer, text) = (
            layer_of(name.split(['/', '.']).next().unwrap()),
            fs::read_to_string(&path).unwrap(),
        );
        let code = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(code.map(|line| (name.clone(), layer, line.replace("'static", ""))));
    }
    assert!(lines.len() > 1_000);
    lines
}

#[test]
fn imports_point_down() {
    for (file, layer, line) in lines() {
        for path in line.split("crate::").skip(1) {
            let module = path
                .split(|symbol: char| !symbol.is_alphanumeric())
                .next()
                .unwrap();
            assert!(layer_of(module) <= layer, "{file} uses {module}");
        }
    }
}

#[test]
fn the_pure_layers_have_no_io_clock_or_global_state() {
    for (file, _, line) in lines()
        .into_iter()
        .filter(|&(_, layer, _)| layer < FIRST_WITH_IO)
    {
        assert!(
            !WORLD.iter().any(|word| line.contains(word)),
            "{file}: {line}"
        );
    }
}

#[test]
fn im_and_rand_are_each_named_in_one_file() {
    for (file, _, line) in lines() {
        let names = |name: &str| {
            line.match_indices(name)
                .any(|(at, _)| !line[..at].ends_with(char::is_alphanumeric))
        };
        assert!(!names("im::") || file == "game/board.rs", "{file}: {line}");
        assert!(!names("rand::") || file == "rng.rs", "{file}: {line}");
    }
}
