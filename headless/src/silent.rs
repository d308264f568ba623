//! The natives that do nothing and give zero, since a dedicated server has no use for them or nothing to answer.

use usc_runtime::Registry;

const LIST: &str = include_str!("silent.txt");

pub(crate) fn register(registry: &mut Registry) {
    let lines = LIST.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    for (classes, functions) in lines {
        for class in classes.split_whitespace() {
            for function in functions.split_whitespace() {
                registry.function(&format!("{class}.{function}(..)"), || ());
            }
        }
    }
}
