//! Matches between two real programs, over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

const WIN: &str = "You beat";
const LOSS: &str = "You lost to";
const DRAW: &str = "Neither of you";

/// One side of a match: a running program, and the home folder where it stores its rounds.
struct Player {
    session: Session,
    home: Home,
}

/// What a host shows for its guest to type.
struct Invitation {
    address: String,
    code: String,
}

impl Player {
    fn host() -> (Self, Invitation) {
        Self::host_with("--rules standard")
    }

    fn host_with(options: &str) -> (Self, Invitation) {
        let home = Home::new();
        let command = format!("host --bind 127.0.0.1:0 --name Host {options}");
        let mut session = home.play(&words(&command));
        let text = session.expect("Waiting").text();
        let (_, rest) = text.split_once("tetroid join ").unwrap();
        let mut arguments = rest.split_whitespace();
        let address = arguments.next().unwrap().to_owned();
        let code = arguments.next().unwrap().to_owned();

        let line = format!("tetroid join {address} {code}");
        assert!(
            session.raw_output().starts_with(&line),
            "the line is printed in the shell too"
        );
        (Self { session, home }, Invitation { address, code })
    }

    fn join(address: &str, code: &str, name: &str) -> Self {
        let home = Home::new();
        let session = home.play(&["join", address, code, "--name", name]);
        Self { session, home }
    }

    #[track_caller]
    fn get_ready(&mut self) -> &mut Self {
        self.session.expect("when you're ready").send(" ");
        self
    }

    /// Drops pieces until one is stored. Keys do nothing until the countdown is over.
    #[track_caller]
    fn place_a_piece(&mut self) {
        eventually("a piece to be stored", || {
            self.session.send(&[LEFT, LEFT, " "].concat());
            // Slowly, so that few pieces are dropped before the first is noticed.
            sleep(Duration::from_millis(150));
            self.home
                .records()
                .into_iter()
                .next()
                .filter(|round| round["finished"] == false && round["pieces"].as_u64() >= Some(1))
        });
    }

    #[track_caller]
    fn lose_to(&mut self, winner: &mut Self) {
        self.session.press_until(DROP, LOSS);
        winner.session.expect(WIN);
    }

    /// How the round ended, if it has. If not, this drops a piece.
    fn result_or_drop(&mut self) -> Option<&'static str> {
        let text = self.session.text();
        let result = [WIN, LOSS, DRAW].into_iter().find(|end| text.contains(end));
        if result.is_none() {
            // Bare spaces at this pace would be taken for a held key.
            self.session.send(DROP);
        }
        result
    }
}

/// Checks that each side stored the last round's two boards as the other side did.
#[track_caller]
fn assert_same_boards(host: &Player, guest: &Player) {
    let take_opponent = |state: &mut Value| {
        let fields = state.as_object_mut().unwrap();
        fields.remove("opponent").unwrap()
    };
    let mut host_state = host.home.last_state();
    let mut guest_state = guest.home.last_state();
    let guest_as_host_saw_it = take_opponent(&mut host_state);
    let host_as_guest_saw_it = take_opponent(&mut guest_state);
    assert_eq!(host_as_guest_saw_it, host_state);
    assert_eq!(guest_as_host_saw_it, guest_state);
}

#[track_caller]
fn connect(address: &str) -> TcpStream {
    let address = address.to_owned();
    with_timeout("a connection", move || TcpStream::connect(address)).unwrap()
}

/// Connects and sends these bytes. The host may hang up before it has taken them all.
#[track_caller]
fn connect_and_send(address: &str, bytes: impl Into<Vec<u8>>) -> TcpStream {
    send(connect(address), bytes)
}

#[track_caller]
fn send(mut stream: TcpStream, bytes: impl Into<Vec<u8>>) -> TcpStream {
    let bytes = bytes.into();
    with_timeout("bytes to be sent", move || {
        let _ = stream.write_all(&bytes);
        stream
    })
}

#[track_caller]
fn receive_message(stream: TcpStream) -> Value {
    let line = with_timeout("a message", move || BufReader::new(stream).lines().next());
    serde_json::from_str(&line.unwrap().unwrap()).unwrap()
}

/// Waits for the other side to close or reset the connection, and returns all that it sent.
#[track_caller]
fn receive_until_closed(mut stream: TcpStream) -> Vec<u8> {
    with_timeout("the connection to close", move || {
        let mut received = Vec::new();
        let _ = stream.read_to_end(&mut received);
        received
    })
}

/// Tries silence, another protocol, a flood with no line break, and a wrong code.
fn assert_strangers_are_dropped(address: &str) {
    let streams = [
        connect(address),
        connect_and_send(address, "GET / HTTP/1.1\r\n\r\n"),
        connect_and_send(address, "x".repeat(100_000)),
    ];
    let mut stranger = Player::join(address, "wrongcode", "Eve");
    stranger.session.expect("the code is wrong");
    assert_eq!(stranger.session.exit_status(), 1);
    assert!(stranger.session.is_restored());
    for stream in streams {
        assert_eq!(receive_until_closed(stream), b"");
    }
}

#[test]
fn a_match_and_a_rematch_go_on_whatever_else_connects() {
    const SET_WINDOW_TITLE: &str = "\x1b]0;";

    let (mut host, Invitation { address, code }) = Player::host();
    let _silent: Vec<_> = (0..200).map(|_| connect(&address)).collect();
    let name = format!("{SET_WINDOW_TITLE}x\x07 a name that is far too long");
    let mut guest = Player::join(&address, &code.to_uppercase(), &name);
    host.get_ready().session.expect("?]0;x? a name");
    guest
        .get_ready()
        .session
        .expect("0:01")
        .send(&[FOCUS_LOST, "p"].concat())
        .expect("no pause");

    assert_strangers_are_dropped(&address);
    let mut second_guest = Player::join(&address, &code, "Eve");
    second_guest.session.expect("with someone else");
    assert_eq!(second_guest.session.exit_status(), 1);

    guest.lose_to(&mut host);
    assert_same_boards(&host, &guest);

    guest.session.press_until("r", "Waiting for Host");
    host.session
        .expect("is ready for the next round")
        .press_until_gone("r", "is ready for");
    guest.place_a_piece();
    host.lose_to(&mut guest);
    assert_same_boards(&host, &guest);

    assert!(guest.session.quit().contains("you 1, Host 1"));
    host.session.expect("left").quit();
    assert!(!host.session.raw_output().contains(SET_WINDOW_TITLE));
    let late = with_timeout("a refusal", move || TcpStream::connect(address));
    assert!(late.is_err(), "the port is closed");
    let review = host.home.json(&["review", "last", "--json"]);
    assert_eq!(review["moves"][0]["piece"], 1);
}

#[test]
fn a_host_refuses_a_guest_of_another_version_and_says_who_must_upgrade() {
    for (protocol, advice) in [
        (1, "Ask them to"),
        (2, "Ask them to"),
        (99, "Upgrade yours"),
    ] {
        let (mut host, Invitation { address, code }) = Player::host();
        let hello = json!({"type": "hello", "protocol": protocol, "code": code, "new": true});
        let stream = connect_and_send(&address, format!("{hello}\n"));
        assert_eq!(
            receive_message(stream),
            json!({"type": "refused", "protocol": 3, "reason": "version"})
        );
        host.session.expect(advice).expect("Waiting");
    }
}

/// What a guest prints as it gives up, after a host has answered with `reply`.
fn complaint_about(reply: Value) -> String {
    let host = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = Player::join(&host.local_addr().unwrap().to_string(), "code", "Guest");
    let (stream, _) = with_timeout("the guest", move || host.accept()).unwrap();
    assert_eq!(receive_message(stream.try_clone().unwrap())["protocol"], 3);
    let _kept_open = send(stream, format!("{reply}\n"));
    assert_eq!(guest.session.exit_status(), 1);
    guest.session.raw_output()
}

#[test]
fn a_guest_refused_by_a_host_of_another_version_says_who_must_upgrade() {
    for (protocol, advice) in [(1, "ask them to upgrade"), (99, "upgrade yours")] {
        let refusal = json!({"type": "refused", "protocol": protocol, "reason": "version"});
        assert!(complaint_about(refusal).contains(advice));
    }
}

#[test]
fn a_guest_takes_the_hosts_terms_unless_it_asks_for_other_rules() {
    let (mut host, Invitation { address, code }) = Player::host_with("--rules tetrio --first-to 1");
    let home = Home::new();
    let mut choosy = home.play(&["join", &address, &code, "--rules", "standard"]);
    assert_eq!(choosy.exit_status(), 1);
    assert!(
        choosy
            .raw_output()
            .contains("the host plays by the tetrio rules")
    );

    let mut guest = Player::join(&address, &code, "Guest");
    guest.get_ready().session.expect("tetrio");
    host.get_ready().place_a_piece();
    guest.lose_to(&mut host);
    assert_same_boards(&host, &guest);
    for mut player in [host, guest] {
        player.session.expect("FINAL SCORE");
        assert_eq!(player.home.records()[0]["marks"], json!(["tetrio"]));
    }
}

#[test]
fn a_guest_does_not_join_a_host_whose_rules_it_lacks() {
    let welcome = json!({"type": "welcome", "name": "New", "seed": 1, "rules": "go\x1b]0;"});
    assert!(complaint_about(welcome).contains("go?]0; rules, so upgrade"));
}

#[test]
fn a_guest_who_crashes_can_join_again_with_nothing_lost() {
    let (mut host, Invitation { address, code }) = Player::host();
    let mut guest = Player::join(&address, &code, "Guest");
    host.get_ready();
    guest.get_ready().place_a_piece();
    host.place_a_piece();
    wait_until("the guest's piece to reach the host", || {
        let state = host.home.last_state();
        !state["opponent"]["board"].as_array().unwrap().is_empty()
    });
    guest.session.signal(Signal::KILL);
    host.session.expect("CONNECTION LOST");

    let mut guest = Player::join(&address, &code, "Guest");
    host.lose_to(&mut guest);
    assert_same_boards(&host, &guest);
    assert!(
        guest.home.records()[0]["pieces"].as_u64() >= Some(1),
        "the piece from before the crash is kept"
    );
}

#[test]
fn a_guest_who_sends_too_much_at_once_is_cut_off_and_the_host_waits() {
    let (mut host, Invitation { address, code }) = Player::host();
    let hello = json!({"type": "hello", "protocol": 3, "code": code, "rules": ["standard"], "name": "Guest"});
    let stream = connect_and_send(&address, format!("{hello}\n"));
    host.session.expect("CONNECTING");
    let stream = send(stream, " ".repeat(10_000));
    receive_until_closed(stream);

    let shell = host.session.expect("for Guest").quit();
    assert!(shell.contains("you 0, Guest 0"), "{shell}");
}

#[test]
fn a_slow_link_with_a_cut_ends_with_the_same_boards_and_the_same_winner() {
    let (mut host, Invitation { address, code }) = Player::host();
    let proxy = Proxy::to(address);
    let mut guest = Player::join(&proxy.address, &code, "Guest");
    guest.get_ready();
    host.get_ready().place_a_piece();
    guest.place_a_piece();

    // These are still on their way when the link is cut.
    host.session.send(" ");
    guest.session.send(" ");
    proxy.take_down();
    host.session.expect("CONNECTION LOST");
    guest.session.expect("CONNECTION LOST");
    proxy.bring_up();

    // Both stack up at once, so that each tops out before it hears that the other has.
    let results = eventually("both to see the end", || {
        sleep(Duration::from_millis(20));
        let host_result = host.result_or_drop();
        let guest_result = guest.result_or_drop();
        host_result.zip(guest_result)
    });
    let consistent = [(WIN, LOSS), (LOSS, WIN), (DRAW, DRAW)];
    assert!(consistent.contains(&results), "{results:?}");
    assert_same_boards(&host, &guest);
}
