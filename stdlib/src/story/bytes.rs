//! How a history and a memory write their numbers and texts.

pub(super) fn put_count(count: usize, bytes: &mut Vec<u8>) {
    bytes.extend((count as u32).to_le_bytes());
}

pub(super) fn put_text(text: &str, bytes: &mut Vec<u8>) {
    put_count(text.len(), bytes);
    bytes.extend(text.as_bytes());
}

pub(super) fn put_pairs<'a>(pairs: impl ExactSizeIterator<Item = (&'a String, &'a String)>, bytes: &mut Vec<u8>) {
    put_count(pairs.len(), bytes);
    for (name, text) in pairs {
        put_text(name, bytes);
        put_text(text, bytes);
    }
}

pub(super) fn get_count(bytes: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize)
}

pub(super) fn get_text(bytes: &mut &[u8]) -> Option<String> {
    let length = get_count(bytes)?;
    String::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
}

pub(super) fn get_pairs<T: FromIterator<(String, String)>>(bytes: &mut &[u8]) -> Option<T> {
    (0..get_count(bytes)?).map(|_| Some((get_text(bytes)?, get_text(bytes)?))).collect()
}
