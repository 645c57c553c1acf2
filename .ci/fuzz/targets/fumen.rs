//! Fuzzes the fumen decoder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::fumen(bytes);
});
