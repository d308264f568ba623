//! What hosts and natives do with objects: make them, call them, and use their variables.

use crate::Result;
use crate::error::{UscError, guard, plain};
use crate::pointers::{list, output, text};
use crate::value::{USC_VOID, UscObject, UscValue, read_all};
use crate::vm::{UscVm, enter, fetch};
use std::ffi::c_char;
use usc_runtime::dynamic::{self, Dynamic, object_from_bits, object_to_bits};
use usc_runtime::{Class, Context, Object, Scalar, ScriptError};

unsafe fn object_of_class(
    vm: Option<&UscVm>,
    class_path: *const c_char,
    object: *mut UscObject,
    find: impl FnOnce(&mut Context, Class, &str) -> Result<Object>,
) -> *mut UscError {
    guard(|| {
        let path = unsafe { text(class_path, "class_path") }?;
        let out = output(object, "object")?;
        let found = fetch(vm, |context| match context.find_class(path) {
            Class::NONE => Err(plain(format!("there is no class {path}"))),
            class => find(context, class, path).map(Dynamic::Object),
        })?;
        unsafe { out.write(found.object) };
        Ok(())
    })
}

/// Spawns an actor of `Class` or `Package.Class`.
/// It gives `None` if the class is abstract or the actor destroys itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_spawn(
    vm: Option<&UscVm>,
    class_path: *const c_char,
    object: *mut UscObject,
) -> *mut UscError {
    unsafe { object_of_class(vm, class_path, object, |context, class, _| usc_stdlib::spawn(context, class)) }
}

/// Makes an object, as `new` does. It gives `None` if the class is abstract.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_new_object(
    vm: Option<&UscVm>,
    class_path: *const c_char,
    object: *mut UscObject,
) -> *mut UscError {
    unsafe {
        object_of_class(vm, class_path, object, |context, class, _| {
            context.new_object(class, Object::NONE, Object::NONE)
        })
    }
}

/// Gives the object that holds a class's defaults, on which its static functions can be called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_defaults(
    vm: Option<&UscVm>,
    class_path: *const c_char,
    object: *mut UscObject,
) -> *mut UscError {
    unsafe { object_of_class(vm, class_path, object, |context, class, _| context.defaults(class)) }
}

/// Gives the class itself, to pass where a script takes a `class`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_find_class(
    vm: Option<&UscVm>,
    class_path: *const c_char,
    object: *mut UscObject,
) -> *mut UscError {
    unsafe { object_of_class(vm, class_path, object, |context, _, path| context.find_object(path)) }
}

/// Gives a string with the names of the object's outers and its own. For a class that is `Package.Class`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_path(vm: Option<&UscVm>, object: UscObject, path: *mut UscValue) -> *mut UscError {
    guard(|| {
        let out = output(path, "path")?;
        let path =
            fetch(vm, |context| Ok(Dynamic::Scalar(Scalar::String(context.path_of(object_from_bits(object))?))))?;
        unsafe { out.write(path) };
        Ok(())
    })
}

/// Gives a string with the `Package.Class` of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_class_path(vm: Option<&UscVm>, object: UscObject, path: *mut UscValue) -> *mut UscError {
    guard(|| {
        let out = output(path, "path")?;
        let path = fetch(vm, |context| {
            let class = context.declaration(context.class_of(object_from_bits(object))?);
            Ok(Dynamic::Scalar(Scalar::String(class.map_or("None".to_owned(), |class| class.path()))))
        })?;
        unsafe { out.write(path) };
        Ok(())
    })
}

/// Tells whether two handles are for one object, or both `None`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_same(
    vm: Option<&UscVm>,
    one: UscObject,
    other: UscObject,
    is_same: *mut bool,
) -> *mut UscError {
    guard(|| {
        let answer = enter(vm, |context| context.same(object_from_bits(one), object_from_bits(other)))?;
        unsafe { output(is_same, "is_same")?.write(answer) };
        Ok(())
    })
}

/// Gives a new handle that keeps the object alive until `usc_release`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_keep(vm: Option<&UscVm>, object: UscObject, kept: *mut UscObject) -> *mut UscError {
    guard(|| {
        let out = output(kept, "kept")?;
        let kept = enter(vm, |context| context.keep(object_from_bits(object)))?;
        unsafe { out.write(object_to_bits(kept)) };
        Ok(())
    })
}

/// Calls a function. An `optional` argument may be `USC_VOID`, or left off the end. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_call(
    vm: Option<&UscVm>,
    object: UscObject,
    function: *const c_char,
    arguments: *const UscValue,
    count: usize,
    result: *mut UscValue,
) -> *mut UscError {
    guard(|| {
        let (function, arguments) = unsafe { (text(function, "function")?, read_all(arguments, count, "arguments")?) };
        let wants_result = !result.is_null();
        let value =
            fetch(vm, |context| dynamic::call(context, object_from_bits(object), function, &arguments, wants_result))?;
        if wants_result {
            unsafe { result.write(value) };
        }
        Ok(())
    })
}

/// As `usc_call`, and replaces each `out` argument with its new value. One that is `USC_VOID` starts as zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_call_out(
    vm: Option<&UscVm>,
    object: UscObject,
    function: *const c_char,
    arguments: *mut UscValue,
    count: usize,
    result: *mut UscValue,
) -> *mut UscError {
    guard(|| {
        let (function, given) = unsafe { (text(function, "function")?, read_all(arguments, count, "arguments")?) };
        let wants_result = !result.is_null();
        let all = fetch(vm, |context| {
            let (value, mut outs) =
                dynamic::call_out(context, object_from_bits(object), function, &given, wants_result)?;
            outs.push(value);
            Ok(Dynamic::Array(outs))
        })?;
        let (outs, value) = unsafe { list(all.items, all.length, "items") }?.split_at(count);
        for (index, out) in outs.iter().enumerate().filter(|(_, out)| out.r#type != USC_VOID) {
            unsafe { arguments.add(index).write(*out) };
        }
        if wants_result {
            unsafe { result.write(value[0]) };
        }
        Ok(())
    })
}

/// Calls an event, unless the object has none of that name or has disabled it.
/// It gets as many arguments as it declares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_notify(
    vm: Option<&UscVm>,
    object: UscObject,
    event: *const c_char,
    arguments: *const UscValue,
    count: usize,
) -> *mut UscError {
    guard(|| {
        let (event, arguments) = unsafe { (text(event, "event")?, read_all(arguments, count, "arguments")?) };
        enter(vm, |context| dynamic::notify(context, object_from_bits(object), event, &arguments))
    })
}

/// Reads a variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_get(
    vm: Option<&UscVm>,
    object: UscObject,
    variable: *const c_char,
    value: *mut UscValue,
) -> *mut UscError {
    guard(|| {
        let variable = unsafe { text(variable, "variable") }?;
        let out = output(value, "value")?;
        let value = fetch(vm, |context| dynamic::get(context, object_from_bits(object), variable))?;
        unsafe { out.write(value) };
        Ok(())
    })
}

/// Writes a variable, even a `const` or `private` one. After an error, a struct or an array may be partly written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_set(
    vm: Option<&UscVm>,
    object: UscObject,
    variable: *const c_char,
    value: UscValue,
) -> *mut UscError {
    guard(|| {
        let (variable, value) = unsafe { (text(variable, "variable")?, value.read()?) };
        enter(vm, |context| dynamic::set(context, object_from_bits(object), variable, &value))
    })
}

/// Gives a variable as a string, such as `(Pitch=1,Yaw=2,Roll=0)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_get_text(
    vm: Option<&UscVm>,
    object: UscObject,
    variable: *const c_char,
    value: *mut UscValue,
) -> *mut UscError {
    guard(|| {
        let variable = unsafe { text(variable, "variable") }?;
        let out = output(value, "value")?;
        let value = fetch(vm, |context| {
            let text = context.variable_text(object_from_bits(object), variable)?;
            Ok(Dynamic::Scalar(Scalar::String(text.ok_or_else(|| no_variable(variable))?)))
        })?;
        unsafe { out.write(value) };
        Ok(())
    })
}

/// Sets a variable from such text. Members that it leaves out keep their values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_set_text(
    vm: Option<&UscVm>,
    object: UscObject,
    variable: *const c_char,
    value: *const c_char,
) -> *mut UscError {
    guard(|| {
        let (variable, value) = unsafe { (text(variable, "variable")?, text(value, "value")?) };
        let object = object_from_bits(object);
        enter(vm, |context| {
            if context.set_variable_text(object, variable, value)? {
                return Ok(());
            }
            context.variable_text(object, variable)?.ok_or_else(|| no_variable(variable))?;
            Err(plain(format!("`{value}` does not fit {variable}")))
        })
    })
}

fn no_variable(name: &str) -> ScriptError {
    plain(format!("the object has no variable {name}"))
}
