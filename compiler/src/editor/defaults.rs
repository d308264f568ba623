//! Completion in `defaultproperties`, where a line is a variable and a value of its type.

use super::answers::Kind;
use super::candidates::{Candidates, functions_of, variables_of};
use super::site::Site;
use crate::model::{Definition, ROOT, Variable};
use crate::source::scan;
use crate::syntax::{Entry, Member};
use crate::typed::BodyOwner;
use usc_format::ConstantKind;
use usc_format::package::*;

#[derive(Clone, Copy)]
enum Expected {
    /// The name of a variable of this object or struct.
    Member(Base),
    Value(Base),
}

/// What stands inside an open bracket.
#[derive(Clone, Copy)]
enum List<'p> {
    /// Elements, members or an index.
    Plain,
    /// The components of a literal, and the position among them.
    Literal(&'p ConstantKind, usize),
    /// Each is `Key=Value`, or a pair.
    Entries(MapType),
    Pair(MapType),
}

/// `before` is the block up to the word that is being typed.
pub fn complete<'p>(site: Site<'p>, body: BodyOwner, before: &str, candidates: &mut Candidates<'p>) -> Option<()> {
    let model = site.model;
    let line = before.rsplit('\n').next()?;
    if scan::words(line).next().is_some_and(|(_, first)| first.eq_ignore_ascii_case("Begin")) {
        let is_class = scan::words(line).last()?.1.eq_ignore_ascii_case("Class") && line.ends_with('=');
        return is_class.then(|| candidates.add_classes(ROOT));
    }
    let owner = match body {
        BodyOwner::Struct(id) => Base::Struct(id),
        _ => Base::Object(open_subobject(site).unwrap_or(site.class)),
    };
    let is_constant = |it: &Definition| matches!(it, Definition::Const(_));
    let expected = expected_after(site, owner, line)?;
    if let Expected::Value(base) = expected {
        let gives_it = |kind: &&ConstantKind| model.kind_info(kind.opcode()).is_some_and(|info| info.ty.base == base);
        let kinds = model.table.kinds().iter().filter(|kind| model.table.by_keyword(kind.keyword()).is_some());
        candidates.add_words(Kind::Function, kinds.filter(gives_it).map(|kind| kind.keyword()));
    }
    match expected {
        Expected::Member(Base::Struct(id)) => candidates.add_fields(id),
        Expected::Member(Base::Object(class)) => {
            candidates.add(variables_of(model, class).filter(|it| !is_constant(it)))
        }
        Expected::Member(_) => return None,
        Expected::Value(Base::Struct(_)) => {}
        Expected::Value(Base::Enum(id)) => candidates.add(model.values_of(id)),
        Expected::Value(Base::Bool) => candidates.add_words(Kind::Keyword, ["true", "false"]),
        Expected::Value(Base::Class(limit)) => candidates.add_classes(limit),
        Expected::Value(Base::Delegate(_)) => {
            candidates.add(functions_of(model, site.class, None).map(Definition::Function))
        }
        Expected::Value(Base::Object(_)) => {
            let names = entries(site).filter_map(|entry| if let Entry::Begin(it) = entry { it.name } else { None });
            candidates.add(names.map(|name| Definition::Subobject(site.unit.text.place(name))));
        }
        Expected::Value(_) => candidates.add(variables_of(model, site.class).filter(is_constant)),
    }
    Some(())
}

fn expected_after(site: Site<'_>, owner: Base, line: &str) -> Option<Expected> {
    let model = site.model;
    let member_type = |holder: Base, name: &str| {
        let name = model.symbols.get(name)?;
        let field = match (holder, model.class_of(holder.into()).and_then(|it| model.scopes.variables.get(it, name))) {
            (Base::Struct(id), _) => model.struct_member(id, name)?,
            (_, Some(Variable::Field(field))) => field,
            _ => return None,
        };
        Some(past_arrays(model[field].ty.known()?.base))
    };
    let item_of = |base| if matches!(base, Base::Struct(_)) { Expected::Member(base) } else { Expected::Value(base) };
    let component = |kind, position| Some(Expected::Value(model.component_type(kind, position)?.base));
    let key_of = |map: MapType| Some(Expected::Value(map.key().base));
    let value_of = |map: MapType| Some(past_arrays(map.value().base));
    // `named` is the type of the last variable that was named. Each open bracket keeps what holds after it.
    let mut lists: Vec<(Option<Base>, Option<Expected>, List<'_>)> = Vec::new();
    let mut named = None;
    let mut expected = Some(Expected::Member(owner));
    let mut previous = "";
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => scan::string(rest.as_bytes())?,
            _ => scan::run(rest.as_bytes(), scan::is_word_part).max(first.len_utf8()),
        };
        match (first, expected) {
            ('=', _) => {
                if let Some(&(.., List::Entries(map))) = lists.last() {
                    named = value_of(map);
                }
                expected = named.map(Expected::Value);
            }
            ('.', Some(Expected::Member(_))) => expected = named.map(Expected::Member),
            ('[', Some(Expected::Member(_))) if let Some(Base::Map(map)) = named => {
                lists.push((value_of(map), expected, List::Plain));
                (named, expected) = (Some(map.key().base), key_of(map));
            }
            ('(', _) if let Some(Base::Map(map)) = named => {
                let is_pair = matches!(lists.last(), Some(&(.., List::Entries(outer))) if outer == map);
                lists.push((named, expected, if is_pair { List::Pair(map) } else { List::Entries(map) }));
                expected = key_of(map);
                named = if is_pair { Some(map.key().base) } else { named };
            }
            ('(' | '[' | '{', _) if !lists.is_empty() || named.is_some() => {
                let kind = model.table.by_keyword(previous).filter(|_| matches!(expected, Some(Expected::Value(_))));
                lists.push((named, expected, kind.map_or(List::Plain, |kind| List::Literal(kind, 0))));
                expected = kind.map_or(named.map(item_of), |kind| component(kind, 0));
            }
            (',', _) => match lists.last_mut()? {
                (list, _, List::Plain) => expected = list.map(item_of),
                (.., List::Literal(kind, position)) => {
                    *position += 1;
                    expected = component(kind, *position);
                }
                (list, _, List::Entries(map)) => (named, expected) = (*list, key_of(*map)),
                (.., List::Pair(map)) => (named, expected) = (value_of(*map), value_of(*map).map(Expected::Value)),
            },
            (')' | ']' | '}', _) => (named, expected, _) = lists.pop()?,
            (_, Some(Expected::Member(holder))) => named = member_type(holder, &rest[..length]).or(named),
            _ => {}
        }
        (previous, rest) = rest.split_at(length);
    }
    expected
}

fn past_arrays(base: Base) -> Base {
    base.layers().find(|layer| !matches!(layer, Base::Array(_))).unwrap_or(base)
}

fn entries(site: Site<'_>) -> impl Iterator<Item = &Entry> {
    site.unit.tree.members.iter().flat_map(Member::entries)
}

/// The class of the `Begin Object` that the cursor is in.
fn open_subobject(site: Site<'_>) -> Option<ClassId> {
    let mut open = Vec::new();
    for entry in entries(site) {
        match entry {
            Entry::Begin(subobject) if subobject.span.end < site.offset => open.push(subobject),
            Entry::End(span) if span.end < site.offset => _ = open.pop(),
            _ => {}
        }
    }
    let subobject = open.pop()?;
    match subobject.class {
        Some(class) => site.model.find_class_by_text(site.class, site.unit.spelling(class)),
        None => site.model.scopes.subobjects.get(site.class, site.unit.spelling(subobject.name?).to_ascii_lowercase()),
    }
}
