//! Loops spelled out. The program is optimised for size, which would leave the hot ones as loops.

/// Repeats a block with a constant for each value, so that every shift in it is a constant too.
macro_rules! unrolled {
    ($name:ident in columns $body:block) => {
        unrolled!($name in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] $body)
    };
    ($name:ident in [$($value:expr),*] $body:block) => {
        $({ const $name: usize = $value; $body })*
    };
}
pub(super) use unrolled;
