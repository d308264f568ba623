//! A program's declarations, as C sees them.

use crate::error::{UscError, guard, plain};
use crate::pointers::{optional_text, output, required};
use crate::program::UscProgram;
use crate::value::*;
use std::ffi::c_char;
use std::ptr;
use usc_runtime::reflect::{Declaration, Kind, Type};

/// What sort of thing is declared: one of `USC_KIND_*`. Later versions may add more.
pub type UscKind = u32;
/// The whole program, whose members are its classes.
pub const USC_KIND_PROGRAM: UscKind = 0;
/// A class or an interface. Its members are its types, and the variables, functions and states that it has or inherits.
pub const USC_KIND_CLASS: UscKind = 1;
/// Its members are variables.
pub const USC_KIND_STRUCT: UscKind = 2;
/// Its members are its values.
pub const USC_KIND_ENUM: UscKind = 3;
pub const USC_KIND_ENUM_VALUE: UscKind = 4;
pub const USC_KIND_VARIABLE: UscKind = 5;
/// Its members are functions.
pub const USC_KIND_STATE: UscKind = 6;
/// Its members are parameters.
pub const USC_KIND_FUNCTION: UscKind = 7;
pub const USC_KIND_PARAMETER: UscKind = 8;

/// The type of a variable, a parameter or a result. Only usc makes one.
#[repr(C)]
pub struct UscTypeInfo {
    /// As a script writes it, such as `array<Upgrade>`.
    pub name: *const c_char,
    /// For `usc_describe`: its enum, struct, class or delegate's signature. NULL for any other type.
    pub declaration: *const c_char,
    /// The elements of an array, or the values of a map. NULL for any other type.
    pub element: *const UscTypeInfo,
    /// The keys of a map, or NULL.
    pub key: *const UscTypeInfo,
    /// The `type` of its `UscValue`.
    pub value_type: UscType,
    /// Of a static array, or 0.
    pub length: u32,
    /// Whether it is a `class<>`, and not an object of that class.
    pub is_class: bool,
}

/// One part of `<ClampMin=0|Hidden>`, or a class's modifier that has arguments.
#[repr(C)]
pub struct UscMetadata {
    pub key: *const c_char,
    pub value: *const c_char,
}

/// A class, or anything in one. Only usc makes one.
#[repr(C)]
#[derive(Default)]
pub struct UscDeclaration {
    pub kind: UscKind,
    /// Of an enum's value, or 0.
    pub number: u32,
    pub name: *const c_char,
    /// Such as `Game.Tower.Range`.
    pub path: *const c_char,
    /// The path of what a class or a struct extends, or NULL.
    pub parent: *const c_char,
    /// Its doc comment, without the marks. It may be empty.
    pub doc: *const c_char,
    /// That of a variable or a parameter, a function's result, or NULL.
    pub r#type: *const UscTypeInfo,
    /// Where an editor shows a variable. `var()` has the name of its class or struct, and a plain `var` has none.
    pub categories: *const *const c_char,
    pub category_count: usize,
    /// In lower case, such as `editconst`, `placeable`, `static` or `out`.
    pub modifiers: *const *const c_char,
    pub modifier_count: usize,
    pub metadata: *const UscMetadata,
    pub metadata_count: usize,
    /// The paths of a class's interfaces.
    pub interfaces: *const *const c_char,
    pub interface_count: usize,
    /// The classes in the whole program's list have none. Describe each by its path.
    pub members: *const *const UscDeclaration,
    pub member_count: usize,
}

/// What a `UscDeclaration` from `usc_describe` is the start of.
#[repr(C)]
struct Described {
    root: UscDeclaration,
    loans: Loans,
}

fn describe(loans: &mut Loans, declaration: Declaration, with_members: bool) -> UscDeclaration {
    let mut members = Vec::new();
    if with_members {
        let all = declaration.types().chain(declaration.variables()).chain(declaration.functions());
        let all = all.chain(declaration.states()).chain(declaration.values()).chain(declaration.parameters());
        members.extend(all.map(|member| describe(loans, member, true)));
    }
    let (categories, category_count) = lend_texts(loans, declaration.categories());
    let (modifiers, modifier_count) = lend_texts(loans, declaration.modifiers());
    let (interfaces, interface_count) = lend_texts(loans, declaration.interfaces().map(Declaration::path));
    let metadata = Vec::from_iter(
        declaration
            .metadata()
            .map(|(key, value)| UscMetadata { key: loans.texts.lend(key), value: loans.texts.lend(value) }),
    );
    UscDeclaration {
        kind: match declaration.kind() {
            Kind::Class => USC_KIND_CLASS,
            Kind::Struct => USC_KIND_STRUCT,
            Kind::Enum => USC_KIND_ENUM,
            Kind::EnumValue => USC_KIND_ENUM_VALUE,
            Kind::Variable => USC_KIND_VARIABLE,
            Kind::State => USC_KIND_STATE,
            Kind::Function => USC_KIND_FUNCTION,
            _ => USC_KIND_PARAMETER,
        },
        number: declaration.number().unwrap_or_default().into(),
        name: loans.texts.lend(declaration.name()),
        path: loans.texts.lend(declaration.path()),
        parent: declaration.parent().map_or(ptr::null(), |parent| loans.texts.lend(parent.path())),
        doc: loans.texts.lend(declaration.doc()),
        r#type: declaration.ty().map_or(ptr::null(), |ty| lend_type(loans, &ty)),
        categories,
        category_count,
        modifiers,
        modifier_count,
        metadata_count: metadata.len(),
        metadata: loans.lend_list(metadata),
        interfaces,
        interface_count,
        member_count: members.len(),
        members: loans.lend_each(members),
    }
}

fn describe_program(loans: &mut Loans, program: &UscProgram) -> UscDeclaration {
    let classes = Vec::from_iter(program.loaded.classes().map(|class| describe(loans, class, false)));
    let empty = loans.texts.lend("");
    UscDeclaration {
        kind: USC_KIND_PROGRAM,
        name: empty,
        path: empty,
        doc: empty,
        member_count: classes.len(),
        members: loans.lend_each(classes),
        ..UscDeclaration::default()
    }
}

fn lend_texts(loans: &mut Loans, texts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> (*const *const c_char, usize) {
    let texts = Vec::from_iter(texts.into_iter().map(|text| loans.texts.lend(text)));
    let count = texts.len();
    (loans.lend_list(texts), count)
}

fn lend_type(loans: &mut Loans, ty: &Type) -> *const UscTypeInfo {
    let (value_type, declaration) = match ty {
        Type::Bool => (USC_BOOL, None),
        Type::Byte => (USC_BYTE, None),
        Type::Int => (USC_INT, None),
        Type::Float => (USC_FLOAT, None),
        Type::Int64 => (USC_INT64, None),
        Type::Double => (USC_DOUBLE, None),
        Type::String => (USC_STRING, None),
        Type::Name => (USC_NAME, None),
        Type::Enum(declared) => (USC_BYTE, Some(declared)),
        Type::Struct(declared) => (USC_STRUCT, Some(declared)),
        Type::Object(declared) | Type::Class(declared) => (USC_OBJECT, Some(declared)),
        Type::Delegate(declared) => (USC_DELEGATE, Some(declared)),
        Type::Array(_) | Type::Fixed(..) | Type::Map(..) => (USC_ARRAY, None),
        _ => (USC_VOID, None),
    };
    let info = UscTypeInfo {
        name: loans.texts.lend(ty.to_string()),
        declaration: declaration.map_or(ptr::null(), |declared| loans.texts.lend(declared.path())),
        element: match ty {
            Type::Array(element) | Type::Fixed(element, _) | Type::Map(_, element) => lend_type(loans, element),
            _ => ptr::null(),
        },
        key: if let Type::Map(key, _) = ty { lend_type(loans, key) } else { ptr::null() },
        value_type,
        length: if let Type::Fixed(_, length) = *ty { length } else { 0 },
        is_class: matches!(ty, Type::Class(_)),
    };
    loans.lend_list(vec![info])
}

/// Describes `Package.Class` or `Class`, or something in it, such as `Tower.Range`. With NULL for `path` it describes the
/// whole program. Free the result with `usc_declaration_free`; all that it points to lasts until then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_describe(
    program: Option<&UscProgram>,
    path: *const c_char,
    declaration: *mut *const UscDeclaration,
) -> *mut UscError {
    guard(|| {
        let program = required(program, "program")?;
        let out = output(declaration, "declaration")?;
        let mut loans = Loans::default();
        let root = match unsafe { optional_text(path, "path") }? {
            Some(path) => {
                let found =
                    program.loaded.declaration(path).ok_or_else(|| plain(format!("nothing is declared as {path}")))?;
                describe(&mut loans, found, true)
            }
            None => describe_program(&mut loans, program),
        };
        unsafe { out.write(Box::into_raw(Box::new(Described { root, loans })).cast()) };
        Ok(())
    })
}

/// Frees what `usc_describe` gave, and not one of its members. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usc_declaration_free(declaration: *const UscDeclaration) {
    if !declaration.is_null() {
        drop(unsafe { Box::from_raw(declaration.cast::<Described>().cast_mut()) });
    }
}
