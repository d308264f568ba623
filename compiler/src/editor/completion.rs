//! Works out from the tokens before the cursor which names can come next.

use super::answers::{Completions, Cursor, Kind};
use super::candidates::{Candidates, functions_of, variables_of};
use super::defaults;
use super::program::Program;
use super::site::{Site, opening_of};
use crate::check::{ARRAY_MEMBERS, MAP_MEMBERS, Named, class_qualifier, named_by, super_qualifier};
use crate::dialect::Feature;
use crate::lexer::{Token, TokenKind};
use crate::model::{Definition, ROOT, Ty};
use crate::source::scan;
use crate::syntax::{Expr, sym};
use crate::typed::BodyOwner;
use usc_format::package::*;

const PRIMITIVES: &str = "array bool byte class delegate float int name string";
const ADDED_TYPES: [(&str, Feature); 3] =
    [("double", Feature::WideNumbers), ("int64", Feature::WideNumbers), ("map", Feature::Maps)];
const IN_CODE: &str = "ArrayCount assert break case Class continue default do else false for foreach Global goto if \
    local Name NameOf new None Outer return self static Super switch true until while";
const IN_CLASS: &str = "abstract auto coerce config const defaultproperties enum event exec extends final function \
    ignores implements latent localized native optional out private protected replication simulated singular state \
    static struct transient var within";
const DIRECTIVES: &str = "ClassName define else endif if include isdefined notdefined PackageName undefine";

impl Program {
    pub fn completions(&self, cursor: Cursor<'_>) -> Option<Completions> {
        let (model, &file) = (self.model()?, self.files.get(cursor.path)?);
        let text = self.sources[file].text.get(..cursor.offset)?;
        let before = text.trim_end_matches(|last: char| last.is_ascii_alphanumeric() || last == '_');
        let mut candidates = Candidates::new(self, model, &text[before.len()..]);
        if before.trim_end_matches('{').ends_with('`') {
            candidates.add(self.preprocessor()?.survey(file).1.into_iter().map(Definition::Macro));
            candidates.add_words(Kind::Keyword, DIRECTIVES.split(' '));
        } else {
            let site = self.site(cursor)?;
            let start = site.offset.saturating_sub((text.len() - before.len()) as u32);
            Completer { site, candidates: &mut candidates }.complete(start)?;
        }
        Some(candidates.finish())
    }
}

struct Completer<'c, 'p> {
    site: Site<'p>,
    candidates: &'c mut Candidates<'p>,
}

impl Completer<'_, '_> {
    /// `start` is that of the word that is being typed.
    fn complete(&mut self, start: u32) -> Option<()> {
        let site = self.site;
        let (last, earlier) = Site { offset: start, ..site }.tokens_before().split_last()?;
        let is_open = matches!(last.kind, TokenKind::Invalid | TokenKind::Defaults(_));
        let is_inside = start < last.span.end || (start == last.span.end && is_open);
        let passed = site
            .unit
            .text
            .text()
            .get(if is_inside { last.span.start } else { last.span.end } as usize..start as usize)?;
        match (last.kind, site.body()) {
            _ if ends_in_comment(passed) => None,
            (TokenKind::Defaults(_), Some(body)) if is_inside => {
                defaults::complete(site, body, passed, self.candidates)
            }
            _ if is_inside => passed.starts_with('\'').then(|| self.in_quotes(earlier))?,
            (TokenKind::Punctuation(sym::DOT), _) => self.members(&site.operand_ending(earlier)?),
            (_, body) => {
                self.after(last, earlier, body);
                Some(())
            }
        }
    }

    fn after(&mut self, last: &Token, earlier: &[Token], body: Option<BodyOwner>) {
        let Site { model, class, offset, .. } = self.site;
        let is_after = |back: usize, word| earlier.len().checked_sub(back).is_some_and(|at| earlier[at].is(word));
        let is_in_code = match body {
            Some(BodyOwner::Function(id)) => {
                model.function_syntax(id).is_some_and(|it| it.body.is_some() && it.body_span.start < offset)
            }
            other => other.is_some(),
        };
        match last.symbol() {
            Some(sym::EXTENDS | sym::EXPANDS) if is_after(2, sym::STATE) => self.states(class),
            Some(sym::EXTENDS | sym::EXPANDS) if is_after(2, sym::STRUCT) => self.types(),
            Some(sym::EXTENDS | sym::EXPANDS | sym::WITHIN) => self.candidates.add_classes(ROOT),
            Some(sym::LESS) if is_after(1, sym::CLASS) => self.candidates.add_classes(ROOT),
            Some(sym::LESS) if is_after(1, sym::ARRAY) || is_after(1, sym::MAP) => self.types(),
            Some(sym::LOCAL) => self.types(),
            Some(sym::FUNCTION | sym::EVENT | sym::IGNORES) => {
                let is_this = |id: FunctionId| {
                    model[id].class == class
                        && model.locate(&model[id].name).is_some_and(|(_, span)| span.touches(offset))
                };
                let open = functions_of(model, class, None).filter(|&id| !model[id].is(FunctionFlags::FINAL));
                self.candidates.add(open.filter(|&id| !is_this(id)).map(Definition::Function));
                self.types();
            }
            _ if is_in_code && let Some(id) = self.struct_being_built(last, earlier) => self.candidates.add_fields(id),
            _ if is_in_code => self.names_in_code(),
            _ => {
                self.candidates.add_words(Kind::Keyword, IN_CLASS.split(' '));
                self.types();
            }
        }
    }

    /// The struct whose literal waits for the name of a member, after its `{` or a comma.
    fn struct_being_built(&self, last: &Token, earlier: &[Token]) -> Option<StructId> {
        let mut brace = earlier.len();
        if last.is(sym::COMMA) {
            let mut depth = 0;
            brace = earlier.iter().rposition(|token| {
                depth += match token.symbol() {
                    Some(sym::CLOSE_PAREN | sym::CLOSE_BRACKET | sym::CLOSE_BRACE) => 1,
                    Some(sym::OPEN_PAREN | sym::OPEN_BRACKET | sym::OPEN_BRACE) => -1,
                    _ => 0,
                };
                depth < 0
            })?;
        }
        let word = earlier[..brace].last().filter(|_| earlier.get(brace).unwrap_or(last).is(sym::OPEN_BRACE))?;
        let Base::Struct(id) = self.site.model.find_type(self.site.class, word.symbol()?)? else { return None };
        Some(id)
    }

    fn names_in_code(&mut self) {
        let Site { model, class, .. } = self.site;
        self.candidates.add(self.site.probe().locals());
        if let Some(BodyOwner::Function(function)) = self.site.body()
            && let Some(id) = model[function].structure
        {
            self.candidates.add_fields(id);
            self.candidates.add_struct_functions(id, |_| true);
        }
        self.members_of(class, self.state(), |_| true);
        self.candidates.add_words(Kind::Keyword, IN_CODE.split(' '));
        let kinds = model.table.kinds().iter().filter(|kind| model.table.by_keyword(kind.keyword()).is_some());
        self.candidates.add_words(Kind::Function, kinds.map(|kind| kind.keyword()));
        self.candidates.add((0..model.declared.enums.len() as u32).flat_map(|id| model.values_of(EnumId(id))));
        self.types();
    }

    fn state(&self) -> Option<StateId> {
        match self.site.body()? {
            BodyOwner::Function(id) => self.site.model[id].state,
            BodyOwner::State(id) => Some(id),
            _ => None,
        }
    }

    fn types(&mut self) {
        self.candidates.add_words(Kind::Keyword, PRIMITIVES.split(' '));
        let added = ADDED_TYPES.into_iter().filter(|&(_, feature)| self.site.unit.dialect.has(feature));
        self.candidates.add_words(Kind::Keyword, added.map(|(word, _)| word));
        self.candidates.add(self.site.model.types());
    }

    fn states(&mut self, class: ClassId) {
        self.candidates.add(self.site.model.scopes.states.visible(class).map(Definition::State));
    }

    /// `earlier` ends before the quote.
    fn in_quotes(&mut self, earlier: &[Token]) -> Option<()> {
        let Site { model, class, .. } = self.site;
        if earlier.last()?.is(sym::CLASS) {
            self.candidates.add_classes(ROOT);
            return Some(());
        }
        let (opening, argument) = opening_of(earlier)?;
        let call = self.site.call_ending(&earlier[..opening])?;
        let mut probe = self.site.probe();
        let named = named_by(model[probe.callee(&call)?].parameters.get(argument)?)?;
        let class = call.receiver.as_ref().and_then(|it| model.class_of(probe.type_of(it))).unwrap_or(class);
        match named {
            Named::State => self.states(class),
            Named::Function => self.members_of(class, None, |it| matches!(it, Definition::Function(_))),
            Named::Label => return None,
        }
        Some(())
    }

    fn members(&mut self, owner: &Expr) -> Option<()> {
        let Site { model, class, .. } = self.site;
        let is_function = |it| matches!(it, Definition::Function(_));
        if let Some(ancestor) = super_qualifier(owner) {
            let named = ancestor.and_then(|name| model.find_class(class, None, name.symbol));
            self.members_of(named.or(model[class].parent)?, self.state(), is_function);
            return Some(());
        }
        let ty = if owner.is_word(sym::GLOBAL) { Base::Object(class).into() } else { self.site.probe().type_of(owner) };
        match (class_qualifier(owner).map(|(word, _)| word.symbol), ty.single()) {
            (qualifier, Some(Base::Object(class))) => self.members_of(class, None, |member| match qualifier {
                Some(sym::STATIC) => matches!(member, Definition::Function(id) if model[id].is(FunctionFlags::STATIC)),
                Some(sym::CONST) => matches!(member, Definition::Const(_)),
                Some(_) => !is_function(member),
                None => is_function(member) || !owner.is_word(sym::GLOBAL),
            }),
            (_, Some(Base::Class(_))) => {
                self.candidates.add_words(Kind::Keyword, ["const", "default", "static"]);
                self.members_of(model.class_of_classes, None, |_| true);
            }
            (_, Some(Base::Struct(id))) => {
                self.candidates.add_fields(id);
                self.candidates.add_struct_functions(id, |function| function.receiver().is_some());
            }
            _ if ty == Ty::Unknown
                && let Some(Base::Struct(id)) = owner.as_name().and_then(|it| model.find_type(class, it.symbol)) =>
            {
                self.candidates.add_struct_functions(id, |function| function.receiver().is_none());
            }
            (_, Some(Base::Map(_))) => self.candidates.add_words(Kind::Function, MAP_MEMBERS),
            _ if ty.item().is_some() => self.candidates.add_words(Kind::Function, ARRAY_MEMBERS),
            _ => {
                let id = model.find_enum(class, owner.last_name().filter(|_| ty == Ty::Unknown)?.symbol)?;
                self.candidates.add(model.values_of(id));
                self.candidates.add_words(Kind::Const, ["EnumCount"]);
            }
        }
        Some(())
    }

    /// Leaves out those that the cursor's class may not use.
    fn members_of(&mut self, class: ClassId, state: Option<StateId>, is_wanted: impl Fn(Definition) -> bool) {
        let Site { model, class: user, .. } = self.site;
        let is_usable = |member| match member {
            Definition::Field(id) => model.may_use(user, model[id].readers, model[id].class),
            Definition::Function(id) => model.may_use(user, model[id].visibility(), model[id].class),
            _ => true,
        };
        let all = variables_of(model, class).chain(functions_of(model, class, state).map(Definition::Function));
        self.candidates.add(all.filter(|&member| is_wanted(member) && is_usable(member)));
    }
}

fn ends_in_comment(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let Some(&first) = rest.first() {
        let comment = scan::comment(rest);
        if comment == Some(rest.len()) && (rest.starts_with(b"//") || scan::block_comment(rest).is_none()) {
            return true;
        }
        rest = &rest[comment.or_else(|| (first == b'"').then(|| scan::string(rest))?).unwrap_or(1)..];
    }
    false
}
