//! Copies a value between a VM's heap and a [`Term`].

use super::expansion::check_expansion;
use super::export::MAX_DEPTH;
use crate::error::{Result, ScriptError};
use crate::heap::{DelegateRef, ValueMut, ValueRef};
use crate::package::{Base, Shape};
use crate::scalar::Scalar;
use crate::vm::parts::{Parts, Term};

/// The objects in it are held for the caller.
pub(in crate::vm) fn term_of(parts: &mut Parts, value: ValueRef) -> Result<Term> {
    check_expansion(value)?;
    term_within(parts, value, MAX_DEPTH)
}

fn term_within(parts: &mut Parts, value: ValueRef, depth_left: u32) -> Result<Term> {
    let too_deep = || ScriptError::new(format!("the value is nested more than {MAX_DEPTH} deep"));
    let mut inner = |part| term_within(parts, part, depth_left.checked_sub(1).ok_or_else(too_deep)?);
    let Some(base) = value.ty().single() else {
        return value.elements().iter().map(inner).collect::<Result<_>>().map(Term::Array);
    };
    Ok(match base {
        Base::Bool => Term::Scalar(Scalar::Bool(value.bool())),
        Base::Byte | Base::Enum(_) => Term::Scalar(Scalar::Byte(value.byte())),
        Base::Int => Term::Scalar(Scalar::Int(value.int())),
        Base::Float => Term::Scalar(Scalar::Float(value.float())),
        Base::Int64 => Term::Scalar(Scalar::Int64(value.int64())),
        Base::Double => Term::Scalar(Scalar::Double(value.double())),
        Base::String => Term::Scalar(Scalar::String(value.text().chars().to_str().into_owned())),
        Base::Name => Term::Scalar(Scalar::Name(parts.names.text(value.name()).to_owned())),
        Base::Struct(_) => {
            let members = value.members().fields().map(|(field, member)| Ok((field, inner(member)?)));
            Term::Struct(members.collect::<Result<_>>()?)
        }
        Base::Map(_) => Term::Map(value.entries().flat_map(<[_; 2]>::from).map(inner).collect::<Result<_>>()?),
        Base::Array(_) => unreachable!("an array is no single value"),
        Base::Object(_) | Base::Class(_) => match value.object() {
            None => Term::Zero,
            Some(object) if let Some(class) = object.as_class() => Term::Class(class),
            object => Term::Object(parts.handles.hold(object)),
        },
        Base::Delegate(_) => match value.delegate() {
            None => Term::Zero,
            Some(DelegateRef { object, function }) => Term::Delegate(parts.handles.hold(Some(object)), function),
        },
    })
}

/// Replaces all of the value. It fails if the term does not have the value's type.
pub(in crate::vm) fn store_term(parts: &mut Parts, value: ValueMut, term: &Term) -> Result<()> {
    let heap = value.heap();
    let ty = value.ty();
    let misfit = || ScriptError::new(format!("the value is no {}", heap.schema().package.type_name(ty)));
    let set_object = |object| value.set_object(object).map_err(|_| misfit());
    value.clear();
    match (term, ty.erased().single()) {
        (Term::Zero, _) => {}
        (Term::Scalar(Scalar::Bool(truth)), Some(Base::Bool)) => value.set_bool(*truth),
        (Term::Scalar(Scalar::Byte(number)), Some(Base::Byte)) => value.set_byte(*number),
        (Term::Scalar(Scalar::Int(number)), Some(Base::Int)) => value.set_int(*number),
        (Term::Scalar(Scalar::Float(number)), Some(Base::Float)) => value.set_float(*number),
        (Term::Scalar(Scalar::Int64(number)), Some(Base::Int64)) => value.set_int64(*number),
        (Term::Scalar(Scalar::Double(number)), Some(Base::Double)) => value.set_double(*number),
        (Term::Scalar(Scalar::String(text)), Some(Base::String)) => value.set_str(text)?,
        (Term::Scalar(Scalar::Name(text)), Some(Base::Name)) => {
            value.set_name(parts.names.intern_for_script(heap, text))
        }
        (&Term::Class(class), Some(Base::Object(_) | Base::Class(_))) => {
            set_object(Some(parts.statics.class_object(heap, class)?))?;
        }
        (&Term::Asset(class, path), Some(Base::Object(_))) => {
            set_object(Some(parts.statics.asset(heap, &mut parts.names, class, path)?))?;
        }
        (&Term::Object(object), Some(Base::Object(_))) => set_object(parts.handles.get(heap, object)?)?,
        (&Term::Delegate(object, function), Some(Base::Delegate(_))) => {
            let object = parts.handles.require(heap, object)?;
            value.set_delegate(DelegateRef { object, function }).map_err(|_| misfit())?;
        }
        // A struct that extends the value's own has more members.
        (Term::Struct(members), Some(Base::Struct(_))) => {
            for (field, member) in value.members().fields() {
                if let Some((_, term)) = members.iter().find(|(own, _)| *own == field) {
                    store_term(parts, member, term)?;
                }
            }
        }
        (Term::Array(elements), None) => {
            for (index, term) in (0..).zip(elements) {
                let element = match ty.shape {
                    Shape::Dynamic => value.push()?,
                    _ => value.elements_mut()?.get(index).ok_or_else(misfit)?,
                };
                store_term(parts, element, term)?;
            }
        }
        (Term::Map(entries), Some(Base::Map(_))) => add_entries(parts, value, entries)?,
        _ => return Err(misfit()),
    }
    Ok(())
}

/// `entries` are those of a [`Term::Map`].
pub(super) fn add_entries(parts: &mut Parts, map: ValueMut, entries: &[Term]) -> Result<()> {
    let room = map.new_key()?;
    entries.as_chunks().0.iter().try_for_each(|[key, value]| {
        store_term(parts, room, key)?;
        store_term(parts, map.entry(room.read_only())?, value)
    })
}
