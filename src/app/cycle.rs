//! Steps through a list of choices, as left and right do in a menu.

/// Returns the choice that is `steps` after `current`, wrapping round at both ends. A `current`
/// that is not in the list counts as the first choice. The list must not be empty.
pub fn cycled<T: Clone + PartialEq>(choices: &[T], current: &T, steps: isize) -> T {
    let index = choices.iter().position(|choice| choice == current);
    let next = (index.unwrap_or(0) as isize + steps).rem_euclid(choices.len() as isize);
    choices[next as usize].clone()
}
