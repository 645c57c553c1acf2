use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::runtime::terminal::Terminal;

/// No input makes the program panic, so this test runs itself in a terminal and panics there.
#[test]
fn a_panic_gives_the_terminal_back_before_its_message_and_ends_the_program() {
    if std::env::var_os("TETROID_TEST_PANICS").is_some() {
        let _terminal = Terminal::enter();
        std::thread::spawn(|| panic!("on purpose"));
        return std::thread::sleep(std::time::Duration::from_secs(60));
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let modes = pty.master.get_termios();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
    command.env("TETROID_TEST_PANICS", "1");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = String::new();
    let _ = pty
        .master
        .try_clone_reader()
        .unwrap()
        .read_to_string(&mut output);

    assert_eq!(child.wait().unwrap().exit_code(), 101);
    let order = ["\x1b[?1049h", "\x1b[<u", "\x1b[?1049l", "on purpose"]
        .map(|text| output.find(text).unwrap());
    assert!(order.is_sorted(), "{output:?}");
    assert_eq!(pty.master.get_termios(), modes);
}
