//! A temporary home folder, and the ways to run the binary in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use portable_pty::CommandBuilder;
use serde_json::Value;
use tempfile::TempDir;

use super::process::{Output, Process};
use super::{BINARY, Session, WindowSize};

/// With `HOME`, this is the program's whole environment.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PATH", "/usr/bin:/bin"),
    ("LANG", "C.UTF-8"),
    ("TERM", "xterm-256color"),
    ("COLORTERM", "truecolor"),
];

/// A home folder for one test, so that it sees no real settings or games. It is removed on drop.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Resolves a path against the home folder. An absolute one stays as it is.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, creating its folders, and returns its full path.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path.display().to_string()
    }

    /// Starts the binary with pipes.
    pub fn spawn(&self, arguments: &[&str]) -> Process {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .env_clear()
            .envs(ENVIRONMENT)
            .env("HOME", self.0.path())
            .current_dir(self.0.path());
        Process::spawn(command)
    }

    /// Runs the binary to its end, with pipes and no input.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Output {
        self.run_with_input(arguments, "")
    }

    #[track_caller]
    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Output {
        self.spawn(arguments).finish(input)
    }

    /// Runs a command that must succeed, and parses its output.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let output = self.run(arguments);
        assert_eq!(output.status, 0, "{}", output.stderr);
        serde_json::from_str(&output.stdout).unwrap()
    }

    /// The stored games, newest first.
    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        let records = self.json(&["records", "--json"]);
        records.as_array().unwrap().clone()
    }

    /// The final state of the game that was played last.
    #[track_caller]
    pub fn last_state(&self) -> Value {
        self.json(&["replay", "last", "--json"])
    }

    pub fn settings_path(&self) -> String {
        self.doctor_entry("settings")
    }

    pub fn games_folder(&self) -> String {
        self.doctor_entry("games")
    }

    /// Paths differ from system to system, so the program is asked for them.
    fn doctor_entry(&self, label: &str) -> String {
        let report = self.run(&["doctor"]).stdout;
        let entry = report.lines().find_map(|line| line.strip_prefix(label));
        entry.unwrap().trim().to_owned()
    }

    /// Starts the binary in a terminal.
    pub fn play(&self, arguments: &[&str]) -> Session {
        self.play_in_window(arguments, WindowSize::USUAL)
    }

    pub fn play_in_window(&self, arguments: &[&str], size: WindowSize) -> Session {
        Session::spawn(self.terminal_command(BINARY, arguments), size)
    }

    /// Starts a shell script in a terminal. In the script, `$0` is the binary.
    pub fn shell(&self, script: &str) -> Session {
        let command = self.terminal_command("/bin/sh", &["-c", script, BINARY]);
        Session::spawn(command, WindowSize::USUAL)
    }

    fn terminal_command(&self, program: &str, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        for (name, value) in ENVIRONMENT {
            command.env(name, value);
        }
        command.env("HOME", self.0.path());
        command
    }
}
