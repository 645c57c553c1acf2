//! The settings file.

use std::fs;
use std::process::Command;

use crate::support::*;

#[test]
fn config_prints_a_file_that_reads_back() {
    let home = Home::new();
    let defaults = home.run(&["config"]).stdout;
    let edited = defaults.replace("das = 150", "das = 99");
    assert_ne!(edited, defaults);
    home.write(&home.settings_path(), &edited);
    assert_eq!(home.run(&["config"]).stdout, edited);
}

#[test]
fn a_wrong_settings_file_is_named_and_left_unchanged() {
    let home = Home::new();
    let text = "[display]\ntheme = 'neno'\n";
    let path = home.write(&home.settings_path(), text);
    let output = home.run(&["config"]);
    let stderr = &output.stderr;
    assert_eq!(output.status, 1, "{stderr}");
    assert!(stderr.contains(&format!("{path}: line 2")), "{stderr}");
    assert!(stderr.contains("\"neon\"?"), "{stderr}");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_pipe_in_place_of_the_settings_is_refused() {
    let home = Home::new();
    let path = home.write(&home.settings_path(), "");
    fs::remove_file(&path).unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    let output = home.run(&["config"]);
    assert_eq!(output.status, 1);
    assert!(output.stderr.contains("it is a pipe"), "{}", output.stderr);
}
