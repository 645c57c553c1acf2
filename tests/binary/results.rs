//! What the result screen hands to the world outside: a line to share.

use crate::support::*;

#[test]
fn one_key_copies_a_line_to_share() {
    let home = Home::new();
    home.write(&home.settings_path(), "game.countdown = 0");
    let arguments = words("play sprint --seed 7 --lines 1 --queue I --board GGG....GGG");
    let mut game = home.play(&arguments);
    game.expect("NEXT").send(" ").expect("YOU WIN");
    // A key counts only a moment after the end, and only if it is not the repeat of a held one.
    game.press_until("xy", "Copied");
    // "I finished tetroid" begins so in base 64.
    assert!(
        game.raw_output()
            .contains("\x1b]52;c;SSBmaW5pc2hlZCB0ZXRyb2lk")
    );
    let printed = game.quit();
    let command = "tetroid play sprint --seed 7 --queue I --board GGG....GGG --lines 1";
    assert!(printed.contains(command), "{printed}");
}
