//! Values, places and calls.

use super::body::Body;
use super::types::{Kind, Parameter, Signature, Type, Variable};

impl Body<'_> {
    pub fn expression(&mut self, ty: &Type) -> Option<String> {
        self.attempt(|body| match body.random.u8(..20) {
            0..8 => body.nested(|body| body.fill_from(|it| (it.expressions)(&ty.word()), ty)),
            8 if body.is_ue3() && *ty != Type::called("delegate") => {
                body.nested(|body| body.fill("(#bool ? #T : #T)", ty))
            }
            9..12 => body.nested(|body| body.result_of_call(ty)),
            12..14 => body.literal(ty),
            14 | 15 if body.is_usc() => body.nested(|body| body.compound_literal(ty)),
            _ => body.place(ty, false),
        })
        .or_else(|| self.literal(ty))
    }

    pub fn literal(&mut self, ty: &Type) -> Option<String> {
        self.attempt(|body| body.fill_from(|it| (it.literals)(&ty.word()), ty))
    }

    /// A local, a field, a default or a field of another object, or some part of one.
    pub fn place(&mut self, ty: &Type, is_written: bool) -> Option<String> {
        self.spend(1);
        let declared = self.declared;
        let fits = |variable: &&Variable| declared.holds(&variable.ty, ty) && !(is_written && variable.is_const);
        let locals: Vec<_> = self.locals.iter().filter(fits).cloned().collect();
        if !self.one_in(3)
            && let Some(local) = self.random.choice(locals)
        {
            return self.part_of(String::new(), &local, ty);
        }
        let fields: Vec<_> = declared.fields.iter().filter(|(_, field)| fits(&field)).collect();
        let (class, field) = self.random.choice(fields)?;
        let owners: &[&str] = match *class {
            0 => &["#own", "#own", "#own", "#own", "#own", "#object.", "#object.", "default.", "#class.default."],
            class if class <= self.class => &["#own", "#own", "#leaf.", "default."],
            _ => &["#leaf."],
        };
        let owner = self.attempt(|body| match *body.random.choice(owners)? {
            simple @ ("#own" | "default.") => body.fill(simple, ty),
            owner => body.nested(|body| body.fill(owner, ty)),
        })?;
        self.part_of(owner, field, ty)
    }

    /// Goes down from a variable, through elements and members, to a `wanted`.
    fn part_of(&mut self, owner: String, variable: &Variable, wanted: &Type) -> Option<String> {
        let mut text = owner + &variable.name;
        let mut ty = &variable.ty;
        if variable.count.is_some() {
            text += &self.subscript(false);
        }
        while let Some(element) = ty.element().filter(|_| ty != wanted) {
            text += &match ty {
                Type::Map(key, _) => {
                    self.nested(|body| body.fill("[#K]", ty)).or_else(|| Some(format!("[{}]", self.literal(key)?)))?
                }
                _ => self.subscript(true),
            };
            ty = element;
        }
        if ty == wanted {
            return Some(text);
        }
        let mut members = self.declared.members(ty);
        members.retain(|member| self.declared.holds(&member.ty, wanted));
        let member = self.random.choice(members)?;
        self.part_of(text + ".", &member, wanted)
    }

    fn subscript(&mut self, is_dynamic: bool) -> String {
        let forms: &[&str] = match is_dynamic {
            // UT99 crashes when it changes an element that is not there.
            true if !self.is_ue3() => &["[#inside]"],
            false if self.one_in(9) => &["[#.int]", "[int(#byte)]"],
            _ => &["[#index]"],
        };
        let computed = self.nested(|body| body.fill_one_of(forms, &Type::called("int")));
        computed.unwrap_or_else(|| format!("[{}]", self.random.u8(..4)))
    }

    fn result_of_call(&mut self, ty: &Type) -> Option<String> {
        let declared = self.declared;
        let wants_part = self.one_in(4);
        let fits = |result: &Type| result == ty || wants_part && declared.holds(result, ty);
        let callee = self.callee(|function| function.result.as_ref().is_some_and(fits))?;
        let result = Variable::new(self.call(&callee)?, callee.result?);
        // UT99 finds an element by the address of a variable, which a result does not have.
        self.part_of(String::new(), &result, ty)
            .filter(|part| self.is_ue3() || !part[result.name.len()..].contains('['))
    }

    pub fn callee(&mut self, fits: impl Fn(&Signature) -> bool) -> Option<Signature> {
        let is_allowed = |it: &Signature| self.can_afford(it.cost) && (it.kind != Kind::Latent || self.can_suspend);
        let callees: Vec<_> = self.declared.functions.iter().filter(|it| is_allowed(it) && fits(it)).collect();
        self.random.choice(callees).cloned()
    }

    pub fn call(&mut self, callee: &Signature) -> Option<String> {
        let mut receivers = match callee.kind {
            Kind::OfStruct(index, access) => return self.call_on_struct(index, access, callee),
            Kind::Static | Kind::StaticFinal => vec!["", "", "#class.static.", "class'Leaf'.static.", "#object."],
            Kind::Interface => vec!["#own", "#face.", "#face."],
            Kind::Latent => vec![""],
            _ => vec!["#own", "#own", "#object.", "#object.", "#leaf."],
        };
        if callee.kind.can_be_overridden() && (self.has_self() || callee.kind.is_static()) {
            receivers.extend((self.class > 0).then_some("Super."));
            receivers.extend((self.class > 1).then_some("Super(Root)."));
            receivers.extend((self.is_in_state && !callee.kind.is_static()).then_some("Global."));
        }
        let delegate = Type::called("delegate");
        let held = self.locals.iter().rfind(|local| local.ty == delegate && local.count.is_none());
        let target = match held.map(|local| local.name.clone()) {
            Some(local) if callee.kind == Kind::Delegate && self.has_self() && self.random.bool() => local,
            _ => self.fill_one_of(&receivers, &delegate)? + &callee.name,
        };
        let depth = self.random.u8(..=RECURSION).to_string();
        self.call_of(&target, callee, &depth)
    }

    /// `depth` is the first argument of a recursive function.
    pub fn call_of(&mut self, target: &str, callee: &Signature, depth: &str) -> Option<String> {
        self.spend(callee.cost);
        let mut arguments = Vec::from_iter((callee.kind == Kind::Recursive).then(|| depth.to_owned()));
        for parameter in &callee.parameters[arguments.len()..] {
            arguments.push(self.argument(parameter)?);
        }
        Some(format!("{target}({})", arguments.join(", ").trim_end_matches([',', ' '])))
    }

    fn argument(&mut self, parameter: &Parameter) -> Option<String> {
        let Variable { ty, is_const, .. } = &parameter.variable;
        let can_be_skipped = self.is_ue3() || !matches!(ty, Type::Array(_));
        match parameter {
            Parameter { is_optional: true, .. } if can_be_skipped && self.random.bool() => Some(String::new()),
            Parameter { is_out: true, .. } => self.place(ty, !is_const),
            _ => self.expression(ty),
        }
    }
}

/// How deep a recursive function goes.
pub const RECURSION: u8 = 4;
