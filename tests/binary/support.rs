//! Runs the binary in a home folder of its own, with pipes or in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tetroid");
pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const ESC: &str = "\x1b";

/// Only a bound on a test that has failed. No test asserts a speed.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn eventually<T>(what: impl Fn() -> String, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(
            started.elapsed() < PATIENCE,
            "gave up waiting for {}",
            what()
        );
        sleep(Duration::from_millis(5));
    }
}

pub struct Home(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, rest: &str) -> PathBuf {
        self.0.path().join(rest)
    }

    pub fn write(&self, rest: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.path(rest);
        std::fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| std::fs::write(&path, bytes))
            .unwrap();
        path.display().to_string()
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        let folder = |rest| self.path(rest).display().to_string();
        let fixed = [
            ("PATH", "/usr/bin:/bin"),
            ("LANG", "C.UTF-8"),
            ("TERM", "xterm-256color"),
            ("COLORTERM", "truecolor"),
        ];
        fixed
            .map(|(name, value)| (name, value.to_owned()))
            .into_iter()
            .chain([("HOME", folder(""))])
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .env_clear()
            .envs(self.environment())
            .current_dir(self.path(""));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let ran = self.run(arguments, "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    pub fn records(&self) -> Vec<Value> {
        self.json(&["records", "--json"])
            .as_array()
            .unwrap()
            .clone()
    }

    /// Where the program keeps something, by the label that the doctor gives it.
    pub fn place(&self, label: &str) -> String {
        self.run(&["doctor"], "")
            .out
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap()
            .trim()
            .to_owned()
    }

    pub fn play(&self, arguments: &[&str]) -> Session {
        self.spawn(Path::new(BINARY), arguments, (80, 24))
    }

    /// Runs a shell script in which `$0` is the binary.
    pub fn shell(&self, script: &str) -> Session {
        self.spawn(Path::new("/bin/sh"), &["-c", script, BINARY], (80, 24))
    }

    pub fn spawn(&self, program: &Path, arguments: &[&str], (cols, rows): (u16, u16)) -> Session {
        let pty = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        self.environment()
            .into_iter()
            .for_each(|(name, value)| command.env(name, value));
        let modes = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();

        let seen = Arc::new(Mutex::new(Seen {
            screen: vt100::Parser::new(24, 80, 0),
            bytes: Vec::new(),
            is_reading: true,
            has_ended: false,
        }));
        let (mut reader, shared) = (pty.master.try_clone_reader().unwrap(), seen.clone());
        thread::spawn(move || {
            let mut buffer = [0; 16_384];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut seen = shared.lock().unwrap();
                seen.screen.process(&buffer[..length]);
                seen.bytes.extend(&buffer[..length]);
                if !seen.is_reading {
                    break;
                }
            }
            drop(reader);
            shared.lock().unwrap().has_ended = true;
        });
        Session {
            terminal: Some((pty.master.take_writer().unwrap(), pty.master)),
            child,
            seen,
            modes,
        }
    }
}

struct Seen {
    screen: vt100::Parser,
    bytes: Vec<u8>,
    is_reading: bool,
    has_ended: bool,
}

/// A program in a terminal.
pub struct Session {
    terminal: Option<(Box<dyn Write + Send>, Box<dyn MasterPty + Send>)>,
    child: Box<dyn Child + Send + Sync>,
    seen: Arc<Mutex<Seen>>,
    modes: String,
}

impl Session {
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.terminal
            .as_mut()
            .unwrap()
            .0
            .write_all(keys.as_bytes())
            .unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.seen.lock().unwrap().screen.screen().contents()
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().bytes).into_owned()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        eventually(
            || format!("{text:?} on\n{}", self.text()),
            || self.text().contains(text).then_some(()),
        );
        self
    }

    /// Presses a key again and again until the text shows.
    #[track_caller]
    pub fn press_until(&mut self, key: &str, text: &str) -> &mut Self {
        let seen = self.seen.clone();
        eventually(
            || {
                format!(
                    "{text:?} on\n{}",
                    seen.lock().unwrap().screen.screen().contents()
                )
            },
            || {
                sleep(Duration::from_millis(25));
                self.text().contains(text).then_some(()).or_else(|| {
                    self.send(key);
                    None
                })
            },
        );
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal
            .as_ref()
            .unwrap()
            .1
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(
            Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    /// The terminal stops taking output. The keys must make the program write something.
    pub fn stop_reading(&mut self, keys: &str) -> &mut Self {
        self.seen.lock().unwrap().is_reading = false;
        self.send(keys).await_end_of_output()
    }

    fn await_end_of_output(&mut self) -> &mut Self {
        eventually(
            || "the output to end".into(),
            || self.seen.lock().unwrap().has_ended.then_some(()),
        );
        self
    }

    /// Closes the window.
    pub fn hang_up(&mut self) -> &mut Self {
        self.terminal = None;
        self
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> u32 {
        let status = eventually(
            || "the program to end".into(),
            || self.child.try_wait().unwrap(),
        );
        self.await_end_of_output();
        status.exit_code()
    }

    /// Whether every mode is as it was before the program started.
    pub fn is_restored(&self) -> bool {
        let output = self.output();
        let pairs = [
            ("[?1049h", "[?1049l"),
            ("[?25l", "[?25h"),
            ("[?1004h", "[?1004l"),
            ("[?7l", "[?7h"),
            ("[>11u", "[<u"),
        ];
        let modes = format!("{:?}", self.terminal.as_ref().unwrap().1.get_termios());
        modes == self.modes
            && pairs
                .iter()
                .all(|(on, off)| output.matches(on).count() == output.matches(off).count())
    }

    #[track_caller]
    pub fn quit(&mut self) -> String {
        assert_eq!(self.send("\x03").exit_status(), 0);
        assert!(self.is_restored());
        self.text()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let (Ok(None), Some(pid)) = (
            self.child.try_wait(),
            self.child
                .process_id()
                .and_then(|id| Pid::from_raw(id as i32)),
        ) {
            let _ = kill_process(pid, Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
