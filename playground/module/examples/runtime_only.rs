//! What a game on the web ships: the runtime and the standard library, with saves, and no compiler.
//!
//! JavaScript writes a package or a save into `reserve`'s bytes, and then calls `start` or `load`.
#![cfg(any(target_family = "wasm", clippy))]
#![expect(unsafe_code, reason = "a module's imports and exports are linked by name")]

use std::cell::RefCell;
use std::error::Error;
use std::time::Duration;
use usc_runtime::{Message, Object, Options, Package, Program, Vm};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn log(start: *const u8, length: usize);
    safe fn store(start: *const u8, length: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static VM: RefCell<Option<Vm>> = const { RefCell::new(None) };
}

type Outcome = Result<(), Box<dyn Error>>;

fn print(text: &str) {
    log(text.as_ptr(), text.len());
}

/// Says whether it went well, and logs the error if not.
fn attempt(work: impl FnOnce() -> Outcome) -> bool {
    work().inspect_err(|error| print(&error.to_string())).is_ok()
}

fn with_vm(work: impl FnOnce(&mut Vm) -> Outcome) -> bool {
    attempt(|| VM.with_borrow_mut(|vm| work(vm.as_mut().ok_or("the game has not started")?)))
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

/// Loads the package, and calls `Main` in its class `Demo`.
#[unsafe(no_mangle)]
extern "C" fn start() -> bool {
    attempt(|| {
        let program = Program::load(Package::from_bytes(&INPUT.take())?, &usc_stdlib::registry())?;
        let options = Options::default().collector_budget(Duration::from_millis(1)).sink(|message: Message| {
            if let Message::Log { text, .. } = message {
                print(text);
            }
            Ok(())
        });
        let mut vm = Vm::new(&program, options)?;
        vm.enter(|context| {
            let demo = context.new_object(context.find_class("Demo"), Object::NONE, Object::NONE)?;
            context.call::<i32, _>(demo, "Main", (String::new(),))
        })?;
        VM.set(Some(vm));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tick(milliseconds: u32) -> bool {
    with_vm(|vm| Ok(vm.tick(Duration::from_millis(milliseconds.into()))?))
}

#[unsafe(no_mangle)]
extern "C" fn save() -> bool {
    with_vm(|vm| {
        let save = vm.save()?;
        store(save.as_ptr(), save.len());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn load() -> bool {
    with_vm(|vm| Ok(vm.load(&INPUT.take()).map(drop)?))
}
