//! Fuzzes the contents of stored games, past their checksums.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::game_contents(bytes);
});
