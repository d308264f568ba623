//! A VM as the host owns it or a native borrows it, and the loans that go with each.

use crate::Result;
use crate::error::{UscError, guard, plain};
use crate::growing::HostStruct;
use crate::options::UscOptions;
use crate::pointers::{output, required};
use crate::program::UscProgram;
use crate::value::{Loans, UscObject, UscValue};
use std::cell::{RefCell, RefMut};
use std::time::Duration;
use usc_runtime::dynamic::{Dynamic, object_from_bits};
use usc_runtime::{Context, Object, Options, Program, ScriptError, Vm};
use usc_stdlib::story::Player;

/// One running instance of a program, with its own objects, clock and random numbers.
///
/// While it runs it is busy, and using it is an error. A native uses the one in its `UscCall` instead.
pub struct UscVm<'a, 'vm> {
    session: RefCell<Session<'a, 'vm>>,
}

struct Session<'a, 'vm> {
    access: Access<'a, 'vm>,
    loans: Loans,
}

enum Access<'a, 'vm> {
    Host(Box<Owned>),
    Native(&'a mut Context<'vm>),
}

pub(crate) struct Owned {
    pub vm: Vm,
    /// It ticks, saves and loads the VM, if that plays stories.
    pub player: Option<Player>,
    /// The VM lets go of objects after each call from the host, so those on loan are kept.
    lent: Vec<Object>,
}

impl<'a, 'vm> UscVm<'a, 'vm> {
    fn new(access: Access<'a, 'vm>) -> Self {
        UscVm { session: RefCell::new(Session { access, loans: Loans::default() }) }
    }

    pub(crate) fn of_native(context: &'a mut Context<'vm>) -> Self {
        UscVm::new(Access::Native(context))
    }
}

fn session<'s, 'a, 'vm>(vm: Option<&'s UscVm<'a, 'vm>>) -> Result<RefMut<'s, Session<'a, 'vm>>> {
    let busy = |_| ScriptError::new("this UscVm is busy; a native must use the one in its UscCall");
    required(vm, "vm")?.session.try_borrow_mut().map_err(busy)
}

impl Access<'_, '_> {
    fn owned(&mut self) -> Result<&mut Owned> {
        match self {
            Access::Host(owned) => Ok(owned),
            Access::Native(_) => Err(ScriptError::new("only the owner of the VM can do this, and not a native")),
        }
    }
}

/// Runs `visit` for the VM's owner.
pub(crate) fn own<T>(vm: Option<&UscVm>, visit: impl FnOnce(&mut Owned, &mut Loans) -> Result<T>) -> Result<T> {
    let Session { access, loans } = &mut *session(vm)?;
    visit(access.owned()?, loans)
}

/// As `own`, after it has ended all loans. Their memory lasts through `visit`, whose inputs may be among them.
pub(crate) fn settle<T>(vm: Option<&UscVm>, visit: impl FnOnce(&mut Owned, &mut Loans) -> Result<T>) -> Result<T> {
    own(vm, |owned, loans| {
        let _ended = std::mem::take(loans);
        // An error means that the host has released the object already.
        for object in owned.lent.drain(..) {
            _ = owned.vm.release(object);
        }
        visit(owned, loans)
    })
}

/// Runs `visit`, whose result must hold no object that it has not kept.
pub(crate) fn enter<T>(vm: Option<&UscVm>, visit: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    match &mut session(vm)?.access {
        Access::Host(owned) => owned.vm.enter(visit),
        Access::Native(context) => visit(context),
    }
}

/// Runs `visit`, and lends its result to C.
pub(crate) fn fetch(vm: Option<&UscVm>, visit: impl FnOnce(&mut Context) -> Result<Dynamic>) -> Result<UscValue> {
    let mut session = session(vm)?;
    let value = match &mut session.access {
        Access::Host(owned) => owned.vm.enter(|context| {
            let mut value = visit(context)?;
            keep_objects(context, &mut value, &mut owned.lent).map(|()| value)
        }),
        Access::Native(context) => visit(context),
    }?;
    Ok(session.loans.lend(&value))
}

fn keep_objects(context: &mut Context, value: &mut Dynamic, kept: &mut Vec<Object>) -> Result<()> {
    match value {
        Dynamic::Delegate(delegate) => {
            *delegate = delegate.keep(context)?;
            kept.push(delegate.object());
        }
        Dynamic::Object(object) => *object = *kept.push_mut(context.keep(*object)?),
        Dynamic::Map(entries) => {
            entries
                .iter_mut()
                .flat_map(|(key, value)| [key, value])
                .try_for_each(|it| keep_objects(context, it, kept))?;
        }
        Dynamic::Array(items) | Dynamic::Struct(items) => {
            items.iter_mut().try_for_each(|item| keep_objects(context, item, kept))?;
        }
        _ => {}
    }
    Ok(())
}

/// Makes a VM with no objects yet. `options` may be NULL. The program may be freed before the VM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_vm_new(
    program: Option<&UscProgram>,
    options: *const UscOptions,
    vm: *mut *mut UscVm,
) -> *mut UscError {
    guard(|| unsafe { make_vm(program, options, vm, Vm::new) })
}

pub(crate) unsafe fn make_vm(
    program: Option<&UscProgram>,
    options: *const UscOptions,
    vm: *mut *mut UscVm,
    make: impl FnOnce(&Program, Options) -> Result<Vm>,
) -> Result<()> {
    let program = required(program, "program")?;
    let out = output(vm, "vm")?;
    let options = unsafe { HostStruct::at(options) }?.map(|options| options.read()).unwrap_or_default();
    let vm = make(&program.loaded, unsafe { options.read() }?)?;
    let player = options.player();
    let access = Access::Host(Box::new(Owned { vm, player, lent: Vec::new() }));
    unsafe { out.write(Box::into_raw(Box::new(UscVm::new(access)))) };
    Ok(())
}

/// Frees a VM, and destroys what is attached to its objects. It ignores NULL, a busy VM and the VM of a `UscCall`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_vm_free(vm: *mut UscVm) {
    let is_free_to_go = own(unsafe { vm.as_ref() }, |_, _| Ok(())).is_ok();
    if is_free_to_go {
        drop(unsafe { Box::from_raw(vm) });
    }
}

/// Ends all loans and advances the clock. Then actors run `Tick`, their state code and their timers. Not for natives.
/// Every actor gets its turn, whichever fail. The error is the first, and has the `others`.
#[unsafe(no_mangle)]
pub extern "C" fn usc_tick(vm: Option<&UscVm>, seconds: f64) -> *mut UscError {
    guard(|| {
        let elapsed =
            Duration::try_from_secs_f64(seconds).map_err(|_| plain(format!("a tick cannot last {seconds} seconds")))?;
        settle(vm, |Owned { vm, player, .. }, _| match player {
            Some(player) => player.tick(vm, elapsed),
            None => vm.tick(elapsed),
        })
    })
}

/// Ends all loans, for a host that makes many calls between ticks. Not for natives.
#[unsafe(no_mangle)]
pub extern "C" fn usc_flush(vm: Option<&UscVm>) -> *mut UscError {
    guard(|| settle(vm, |_, _| Ok(())))
}

/// Tells whether no actor has state code that can run or is waiting, or a timer that is running. Not for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_is_idle(vm: Option<&UscVm>, is_idle: *mut bool) -> *mut UscError {
    guard(|| {
        unsafe { output(is_idle, "is_idle")?.write(own(vm, |owned, _| Ok(owned.vm.is_idle()))?) };
        Ok(())
    })
}

/// Gives the steps that are left, in a VM that was made with fuel. Not for natives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_fuel(vm: Option<&UscVm>, steps: *mut u64) -> *mut UscError {
    guard(|| {
        let left = own(vm, |owned, _| owned.vm.fuel().ok_or_else(|| plain("this VM does not count fuel")))?;
        unsafe { output(steps, "steps")?.write(left) };
        Ok(())
    })
}

/// Sets the steps that are left, in a VM that was made with fuel. Not for natives.
#[unsafe(no_mangle)]
pub extern "C" fn usc_set_fuel(vm: Option<&UscVm>, steps: u64) -> *mut UscError {
    guard(|| own(vm, |owned, _| owned.vm.set_fuel(steps)))
}

/// Sends each merged warning that has come again since it was last sent, with its count. Not for natives.
#[unsafe(no_mangle)]
pub extern "C" fn usc_flush_warnings(vm: Option<&UscVm>) -> *mut UscError {
    guard(|| own(vm, |owned, _| owned.vm.flush_warnings()))
}

/// Lets go of a handle from `usc_keep`. In a native, the handle lasts until the host's call or tick ends.
#[unsafe(no_mangle)]
pub extern "C" fn usc_release(vm: Option<&UscVm>, object: UscObject) -> *mut UscError {
    guard(|| enter(vm, |context| context.release(object_from_bits(object))))
}
