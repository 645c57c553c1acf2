//! x
#![allow(dead_code, unused_imports)]
mod app; mod view; mod coach; mod dice; mod engine; mod fingerprint; mod formats; mod game; mod names; mod timing; mod tumble; mod versus;
