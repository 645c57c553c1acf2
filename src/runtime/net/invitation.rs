//! Makes the address and the secret code that a host passes on to its guest.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::app::link::Invitation;

/// The characters of a code. Letters that look like digits are left out.
const CODE_ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// At five bits a character, this makes 60 bits.
const CODE_LENGTH: usize = 12;

/// Makes an invitation, with a new code, for a listener that is bound to `bound`.
pub fn invitation_to(bound: SocketAddr) -> io::Result<Invitation> {
    let ip = if bound.ip().is_unspecified() {
        own_address()
    } else {
        bound.ip()
    };
    Ok(Invitation {
        address: SocketAddr::new(ip, bound.port()).to_string(),
        code: random_code()?,
    })
}

/// An address that others on this machine's network can reach, or else the loopback address.
fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip)
        .find(IpAddr::is_ipv4)
        .unwrap_or(Ipv4Addr::LOCALHOST.into())
}

fn random_code() -> io::Result<String> {
    let mut bytes = [0; CODE_LENGTH];
    getrandom::fill(&mut bytes).map_err(|error| {
        io::Error::other(format!(
            "the invitation code could not be generated ({error})"
        ))
    })?;
    let character = |byte| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]);
    Ok(bytes.into_iter().map(character).collect())
}
