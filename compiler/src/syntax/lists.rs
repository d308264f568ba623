//! The lists that a tree keeps.

/// The same list with no spare room. Most have one item and room for four, which would double the size of the trees.
pub fn tight<T>(mut list: Vec<T>) -> Vec<T> {
    // The spare room of a longer one is pages that were never touched.
    const LONGEST_COPIED: usize = 1024;
    if list.len() == list.capacity() || list.len() > LONGEST_COPIED {
        return list;
    }
    // An allocator may answer `shrink_to_fit` with the same block, and ours does unless that frees over half.
    let mut exact = Vec::with_capacity(list.len());
    exact.append(&mut list);
    exact
}
