//! Fuzzes the reader of the profile.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::profile(bytes);
});
