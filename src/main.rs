//! The `tetroid` program.

fn main() -> std::process::ExitCode {
    tetroid::main()
}
