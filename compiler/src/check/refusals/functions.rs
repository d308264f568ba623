//! Refused forms in the declaration of a function.

use crate::check::checker::Checker;
use crate::dialect::Refusal;
use crate::model::{Fixity, FunctionInfo, Ty};
use crate::source::Role;
use crate::syntax::{self, TypeExpr, TypeKind, sym};
use usc_format::package::{Base, FunctionFlags, FunctionId, ParameterFlags};

const MOST_PARAMETERS: usize = 16;

impl Checker<'_> {
    pub(super) fn refusals_in_function(&mut self, id: FunctionId) {
        let function = &self.model[id];
        let Some(syntax) = self.model.function_syntax(id) else { return };
        match &syntax.result {
            // Here the engine lets a type be called like a modifier.
            Some(TypeExpr { kind: TypeKind::Named(path), .. }) => self.refusals_in_named_type(path),
            Some(result) => self.refusals_in_type(result),
            None => {}
        }
        self.refusals_in_parameters(function, syntax);

        let is_numbered = syntax.modifiers.number(&[sym::NATIVE, sym::INTRINSIC]).is_some_and(|number| number != 0);
        let parameters = function.parameters.len() + usize::from(function.result != Ty::Void);
        let rules = [
            (Refusal::TooManyParameters, parameters > MOST_PARAMETERS),
            (
                Refusal::ScriptedLatent,
                function.is(FunctionFlags::LATENT)
                    && !function.is(FunctionFlags::NATIVE)
                    && !self.model.is_test(self.class),
            ),
            (Refusal::OperatorForm, self.is_odd_operator(id, syntax)),
        ];
        for (refusal, _) in rules.into_iter().filter(|(_, is_broken)| *is_broken) {
            self.engine_refuses(refusal, syntax.name.span);
        }
        self.refusals_after_header(id, syntax, is_numbered);
        self.refusals_in_code(syntax.body.as_deref().unwrap_or_default(), Some(syntax.body_span));
    }

    /// What the engine checks only when it has read the `{` or `;`.
    fn refusals_after_header(&mut self, id: FunctionId, syntax: &syntax::Function, is_numbered: bool) {
        if !self.minds(Refusal::EarlierLine) {
            return;
        }
        let model = self.model;
        let function = &model[id];
        let inherited = model.inherited_version(id).filter(|_| !function.is_unreadable);
        let is_bad_override = inherited.is_some_and(|base| model.cannot_override(id, base));
        let is_final_there = inherited.is_some_and(|base| {
            model[model[base].class].origin.role == Role::BuiltIn
                && self.unit.dialect.has_final_built_in(&function.name.text)
        });
        let rules = [
            (Refusal::NotFinal, (is_numbered || syntax.is_operator()) && !function.is(FunctionFlags::FINAL)),
            (Refusal::StaticInState, function.state.is_some() && function.is(FunctionFlags::STATIC)),
            (Refusal::OverrideDiffers, self.differs_from_original(id, syntax)),
            (Refusal::EngineFunction, is_final_there || is_bad_override && model.overridden(id).is_none()),
        ];
        let is_native_with_body =
            function.is(FunctionFlags::NATIVE) && !function.is(FunctionFlags::EVENT) && syntax.body.is_some();
        let mut is_refused = is_bad_override || is_native_with_body;
        for (refusal, _) in rules.into_iter().filter(|(_, is_broken)| *is_broken) {
            self.engine_refuses(refusal, syntax.name.span);
            is_refused = true;
        }
        if is_refused {
            let mark = if syntax.body.is_some() { syntax.body_span.start } else { syntax.span.end - 1 };
            self.engine_stops_at(mark, syntax.name.span);
        }
    }

    fn refusals_in_parameters(&mut self, function: &FunctionInfo, syntax: &syntax::Function) {
        self.stop_after_repeats(syntax.parameters.iter().map(|parameter| parameter.declarator.name));
        let mut follows_optional = false;
        for (index, (parameter, written)) in function.parameters.iter().zip(&syntax.parameters).enumerate() {
            self.refusals_in_type(&written.ty);
            self.refusals_in_declarator(&written.declarator);
            let name = written.declarator.name;
            let is_optional = parameter.is(ParameterFlags::OPTIONAL);
            let is_bool = parameter.ty.known().is_some_and(|ty| ty.base == Base::Bool);
            let may_skip = index == 1 && syntax.is_operator() && function.is(FunctionFlags::NATIVE);
            let rules = [
                (Refusal::RequiredAfterOptional, follows_optional && !is_optional),
                (Refusal::OutBool, is_bool && written.modifiers.has(sym::OUT)),
                (Refusal::Modifier, parameter.is(ParameterFlags::SKIP) && !may_skip),
                (Refusal::NameTaken, function.result != Ty::Void && name.symbol == sym::RETURNVALUE),
            ];
            for (refusal, _) in rules.into_iter().filter(|(_, is_broken)| *is_broken) {
                self.engine_refuses(refusal, name.span);
            }
            follows_optional |= is_optional;
        }
    }

    fn is_odd_operator(&self, id: FunctionId, syntax: &syntax::Function) -> bool {
        let model = self.model;
        let operator = &model[id];
        let Some(fixity) = Fixity::of(operator.kind) else { return false };
        let types = |id: FunctionId| model[id].parameters.iter().map(|parameter| parameter.ty);
        let mut others = model.operators(self.class, operator.name.symbol, fixity);
        operator.result == Ty::Void
            || syntax.precedence().is_some_and(|precedence| u8::try_from(precedence).is_err())
            || others.any(|other| {
                model[other].class != self.class
                    && types(other).eq(types(id))
                    && !model.is_only_built_in(self.unit.dialect, model[other].class, &model[other].name)
            })
    }

    fn differs_from_original(&self, id: FunctionId, syntax: &syntax::Function) -> bool {
        let model = self.model;
        let Some(original) = model.overridden(id).map(|original| &model[original]) else { return false };
        let function = &model[id];
        let differ = |one: Ty, other: Ty| one != other && one != Ty::Unknown && other != Ty::Unknown;
        let is_enum = |ty: Ty| matches!(ty.known().map(|ty| ty.base), Some(Base::Enum(_)));
        let mixes_enums = |one, other| differ(one, other) && (is_enum(one) || is_enum(other));
        // An override of an `exec` function is one too.
        let mut versions = std::iter::successors(model.overridden(id), |&version| model.overridden(version));
        let is_command =
            versions.by_ref().take(model[self.class].depth as usize + 2).any(|it| model[it].is(FunctionFlags::EXEC));
        let mut parameters = function.parameters.iter().zip(&syntax.parameters).zip(&original.parameters);
        syntax.modifiers.has(sym::FINAL)
            || function.is(FunctionFlags::EXEC) && !is_command
            || mixes_enums(function.result, original.result)
            || parameters.any(|((own, written), first)| {
                mixes_enums(own.ty, first.ty) || written.modifiers.has(sym::OUT) && !first.is(ParameterFlags::OUT)
            })
    }
}
