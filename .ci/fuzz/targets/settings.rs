//! Fuzzes the reader and editor of the settings file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::settings(bytes);
});
