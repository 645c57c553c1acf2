//! What a panic does to a real terminal.

use std::io::Read;
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::runtime::terminal::Terminal;

/// Set in the copy of the test that is to panic.
const CHILD_VARIABLE: &str = "TETROID_TEST_PANICS";
/// Only a test that has failed waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
const POP_KEYBOARD_FLAGS: &str = "\x1b[<u";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
const PANIC_MESSAGE: &str = "on purpose";

/// No input makes the program panic, so this test runs itself in a terminal and panics there.
#[test]
fn a_panic_restores_the_terminal_before_its_message_and_ends_the_program() {
    if env::var_os(CHILD_VARIABLE).is_some() {
        return panic_on_another_thread();
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let modes_before = pty.master.get_termios();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(CHILD_VARIABLE, "1");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);

    // Reading and waiting have no time-out of their own, so another thread does them.
    let mut killer = child.clone_killer();
    let mut reader = pty.master.try_clone_reader().unwrap();
    let (sender, finished) = channel();
    thread::spawn(move || {
        let mut output = String::new();
        // Some systems report the end of a terminal's output as an error.
        let _ = reader.read_to_string(&mut output);
        let _ = sender.send((child.wait(), output));
    });
    let Ok((status, output)) = finished.recv_timeout(TIMEOUT) else {
        let _ = killer.kill();
        panic!("the program did not end");
    };

    assert_eq!(status.unwrap().exit_code(), 101);
    let expected_order = [
        ENTER_ALTERNATE_SCREEN,
        POP_KEYBOARD_FLAGS,
        LEAVE_ALTERNATE_SCREEN,
        PANIC_MESSAGE,
    ];
    let offsets = expected_order.map(|text| output.find(text).unwrap());
    assert!(offsets.is_sorted(), "{output:?}");
    assert_eq!(pty.master.get_termios(), modes_before);
}

fn panic_on_another_thread() {
    let _terminal = Terminal::enter();
    thread::spawn(|| panic!("{PANIC_MESSAGE}"));
    thread::sleep(TIMEOUT);
}
