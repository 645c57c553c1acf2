//! Fuzzes the reader of stored games.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::game_file(bytes);
});
