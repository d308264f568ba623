//! All that JavaScript sees: it writes a request into `reserve`'s bytes, calls `serve`, and gets messages through `receive`.
#![expect(unsafe_code, reason = "a module's imports and exports are linked by name")]

use crate::Playground;
use crate::log::{Kind, Line, Log};
use std::cell::RefCell;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The page only reads the bytes, and JavaScript checks their bounds.
    safe fn receive(start: *const u8, length: usize);
}

fn send(message: &str) {
    receive(message.as_ptr(), message.len());
}

fn start() -> Playground {
    // Nothing unwinds here. A panic is a trap, which has no message, and after which the page starts a new instance.
    std::panic::set_hook(Box::new(|panic| Log(send).line(Line::new(Kind::Error, format!("usc {panic}")))));
    Playground::new(send)
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PLAYGROUND: RefCell<Playground> = RefCell::new(start());
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn serve() {
    PLAYGROUND.with_borrow_mut(|playground| playground.serve(&REQUEST.take()));
}
