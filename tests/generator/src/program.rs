//! Makes a whole well-typed program from a seed: three classes, an interface and a commandlet. It always ends.

use super::Dialect::{self, Ue1, Ue3, Usc};
use super::body::Body;
use super::checksums;
use super::expressions::RECURSION;
use super::types::{Access, CLASSES, Declarations, Kind, Parameter, Signature, Type, Variable};
use super::usc;
use fastrand::Rng;

const MOODS: &str = "enum EMood { MOOD_Calm, MOOD_Wary, MOOD_Angry, MOOD_Asleep };";
/// The second extends the first.
const STATES: [&str; 3] = ["Busy", "Frantic", "Idle"];
/// The budgets of the functions, in the order of writing. Those with the first are small enough to be inlined.
const TINY: u64 = 12;
const BUDGETS: [u64; 12] = [TINY, TINY, TINY, TINY, TINY, TINY, 60, 60, 150, 150, 600, 1500];
const PLAY_BUDGET: u64 = 5000;
const HOT_BUDGET: u64 = 480_000;

/// The sources of one package.
#[derive(Debug)]
pub struct Program {
    /// Each file's name and text.
    pub files: Vec<(String, String)>,
    /// Whether it has a long loop or a deep recursion.
    pub is_long: bool,
}

struct Writer {
    random: Rng,
    declared: Declarations,
    /// For each class, the text outside states and then that in each state.
    texts: [[String; 4]; 3],
    interface: String,
    /// The functions of each struct.
    struct_texts: [String; 3],
}

/// The same seed always gives the same program.
pub fn generate(seed: u64, dialect: Dialect) -> Program {
    let mut random = Rng::with_seed(seed);
    let declared = declare(&mut random, dialect);
    let mut writer = Writer {
        random,
        declared,
        texts: Default::default(),
        interface: String::new(),
        struct_texts: Default::default(),
    };
    writer.functions();
    if dialect == Ue1 {
        writer.play(false);
        return Program { files: writer.files(), is_long: false };
    }
    let is_hot = seed.is_multiple_of(4);
    writer.play(is_hot);
    let finale = match seed % 16 {
        1 => "Fold(Dive(20000, \"\", Marks));",
        2 | 4 => "Gather(900);",
        3 => "assert(Dive(9, \"\", Marks) == 0);",
        _ => "Fold(Dive(5, \"\", Marks));\nGather(5);",
    };
    writer.texts[2][0] += &format!("function Finale()\n{{\nlocal array<int> Marks;\n{finale}\n}}\n");
    Program { files: writer.files(), is_long: is_hot || matches!(seed % 16, 1 | 2) }
}

fn declare(random: &mut Rng, dialect: Dialect) -> Declarations {
    let mut structs = Vec::new();
    for index in 0..3 {
        // The first has nothing that the collector follows.
        let member_type = |random: &mut Rng| match random.choice(["int", "float", "byte", "bool", "vector"]) {
            Some(plain) if index == 0 => Type::called(plain),
            _ => Type::any(random, index, dialect).for_shared(dialect),
        };
        let members = (0..random.u8(1..5))
            .map(|member| Variable::new(format!("M{member}"), member_type(random)).perhaps_static_array(random));
        structs.push(members.collect());
    }
    let mut types: Vec<_> = Type::all_simple(dialect).chain((0..structs.len()).map(Type::Struct)).collect();
    let certain = types.len();
    types.extend((0..12).map(|_| Type::any(random, structs.len(), dialect)));
    types.push(Type::called("int").array());
    let favourite = match random.u8(..8) {
        0 | 1 => Some(Type::called("int")),
        2 => Some(Type::common(random)),
        3 => Some(Type::Struct(random.usize(..structs.len()))),
        4 => Some(Type::called("vector")),
        5 if dialect == Usc => random.choice(["long", "double"]).map(Type::called),
        6 if dialect == Usc => Some(Type::common(random).map()),
        _ => None,
    };
    if let Some(ty) = &favourite {
        types.splice(certain..types.len() - 1, [ty.clone(), ty.clone().array()]);
    }
    let types = types.into_iter().map(|ty| ty.for_shared(dialect));
    let fields = types.enumerate().map(|(index, ty)| match Variable::new(format!("F{index}"), ty) {
        field if index < certain => (0, field),
        field => (random.usize(..5).saturating_sub(2), field.perhaps_static_array(random)),
    });
    let fields = fields.collect();
    let are_actors = random.u8(..3) == 0 && dialect != Ue1;
    let mut declared = Declarations { dialect, are_actors, favourite, structs, fields, functions: Vec::new() };
    if dialect == Ue1 {
        shrink(&mut declared);
    }
    declared
}

/// UT99 reaches no variable of more than 255 bytes through an object, and a string takes 16.
fn shrink(declared: &mut Declarations) {
    const MOST_VALUES: u64 = 15;
    for index in 0..declared.structs.len() {
        while declared.size(&Variable::new("", Type::Struct(index))) > MOST_VALUES {
            let members = &mut declared.structs[index];
            match members.iter_mut().find(|member| member.count.is_some()) {
                Some(array) => array.count = None,
                None => _ = members.pop(),
            }
        }
    }
    for index in 0..declared.fields.len() {
        if declared.size(&declared.fields[index].1) > MOST_VALUES {
            declared.fields[index].1.count = None;
        }
    }
}

impl Writer {
    fn functions(&mut self) {
        use Kind::*;
        for (index, budget) in BUDGETS.into_iter().enumerate() {
            let mut kinds = vec![Final, Final, Virtual, Virtual, Static, StaticFinal, Interface, Singular];
            kinds.extend((TINY + 1..500).contains(&budget).then_some(Recursive));
            kinds.extend(vec![Latent; if self.declared.are_actors && budget > TINY { 3 } else { 0 }]);
            kinds.retain(|&kind| kind != Interface || self.declared.dialect != Ue1);
            let kind = kinds[self.random.usize(..kinds.len())];
            let signature = self.signature(format!("Do{index}"), kind, budget);
            self.function(signature, budget);
            if index == 3 && self.declared.dialect != Ue1 {
                self.delegate();
            }
            if index % 3 == 1 && self.declared.dialect == Usc {
                self.struct_function(format!("Act{index}"), budget);
            }
        }
    }

    fn delegate(&mut self) {
        let signature = self.signature("Handler".to_owned(), Kind::Delegate, 60);
        let mut dearest = 0;
        for (name, budget) in [("Handler0", TINY), ("Handler1", 40)] {
            self.function(Signature { name: name.to_owned(), kind: Kind::Handler, ..signature.clone() }, budget);
            dearest = dearest.max(self.declared.functions.pop().unwrap().cost);
        }
        self.function(signature, TINY);
        self.declared.functions.last_mut().unwrap().cost += dearest;
    }

    fn struct_function(&mut self, name: String, budget: u64) {
        let index = match self.declared.favourite {
            Some(Type::Struct(index)) => index,
            _ => self.random.usize(..self.struct_texts.len()),
        };
        let access = [Access::Write, Access::Write, Access::Read, Access::None][self.random.usize(..4)];
        let signature = self.signature(name, Kind::OfStruct(index, access), budget);
        let (text, cost) = self.version(&signature, (0, 0), budget, |body| body.statements(3));
        self.struct_texts[index] += &text;
        self.declared.functions.push(Signature { cost: 1 + cost, ..signature });
    }

    fn some_type(&mut self, budget: u64) -> Type {
        self.any_type(budget).for_local(self.declared.dialect)
    }

    fn any_type(&mut self, budget: u64) -> Type {
        if let Some(ty) = self.declared.favourite.clone().filter(|_| self.random.u8(..6) > 0) {
            return if self.random.u8(..3) == 0 { ty.array() } else { ty };
        }
        match self.random.u8(..if budget == TINY { 3 } else { 1 }) {
            0 => Type::any(&mut self.random, self.declared.structs.len(), self.declared.dialect),
            _ => Type::common(&mut self.random),
        }
    }

    fn signature(&mut self, name: String, kind: Kind, budget: u64) -> Signature {
        let mut parameters = Vec::new();
        if kind == Kind::Recursive {
            let variable = Variable { is_const: true, ..Variable::new("P0", Type::called("int")) };
            parameters.push(Parameter { variable, is_out: false, is_optional: false });
        }
        let count = if self.random.u8(..12) == 0 { 12 } else { self.random.usize(..5) };
        for index in parameters.len()..count {
            let (is_out, is_optional) = (self.random.u8(..3) == 0, self.random.u8(..4) == 0);
            let variable = Variable::new(format!("P{index}"), self.some_type(budget));
            let variable = Variable { is_const: is_out && self.random.u8(..5) == 0, ..variable };
            let parameter = Parameter { variable, is_out, is_optional };
            parameters.push(if self.declared.dialect == Ue1 {
                in_ue1(parameter, parameters.last())
            } else {
                parameter
            });
        }
        let result = (self.random.u8(..5) > 0).then(|| self.some_type(budget));
        Signature { name, kind, parameters, result, cost: 0 }
    }

    /// Writes the function in the first class, and perhaps overrides of it in the others and in states.
    fn function(&mut self, signature: Signature, budget: u64) {
        let mut dearest = None;
        for (class, part) in (0..CLASSES.len()).flat_map(|class| (0..=STATES.len()).map(move |part| (class, part))) {
            let chances = if part == 0 { 3 } else { 16 };
            let is_allowed = signature.kind.can_be_overridden() && !(part > 0 && signature.kind.is_static());
            if dearest.is_some() && !(is_allowed && self.random.u8(..chances) == 0) {
                continue;
            }
            let (text, cost) = self.version(&signature, (class, part), budget, |body| {
                let count = if budget == TINY { body.random.usize(..4) } else { body.random.usize(2..5) };
                [body.statements(count), body.call_of_itself(dearest).unwrap_or_default(), body.statements(count / 2)]
                    .join("\n")
            });
            self.texts[class][part] += &text;
            dearest = dearest.max(Some(cost));
        }
        if signature.kind == Kind::Interface {
            self.interface += &(heading(&signature, Ue3, |_| None) + ";\n");
        }
        let calls = if signature.kind == Kind::Recursive { u64::from(RECURSION) + 1 } else { 1 };
        self.declared.functions.push(Signature { cost: 1 + dearest.unwrap() * calls, ..signature });
    }

    /// Writes what the commandlet calls, and the state code.
    fn play(&mut self, is_hot: bool) {
        for class in 0..CLASSES.len() {
            let fields = self.declared.fields.iter().filter(|(owner, _)| *owner == class);
            let fields: Vec<_> = fields.map(|(_, field)| field.clone()).collect();
            let start = ["Id = ++class'Root'.default.Made;\n", "Super.Prepare();\n"][class.min(1)];
            let prepare = |body: &mut Body| start.to_owned() + &body.starting_values(&fields);
            let (text, _) = self.version(&Signature::plain("Prepare", Kind::Virtual), (class, 0), 0, prepare);
            self.texts[class][0] += &text;
        }
        // The loop has a function of its own, since a long function takes longer to count as hot.
        let (text, _) = self.version(&Signature::plain("Grind", Kind::Final), (2, 0), 400, |body| {
            body.budget += if is_hot { HOT_BUDGET } else { 0 };
            body.attempt(Body::hot_loop).unwrap_or_default()
        });
        self.texts[2][0] += &text;
        let (text, _) = self.version(&Signature::plain("Play", Kind::Final), (2, 0), PLAY_BUDGET, |body| {
            let mut text = if body.is_usc() { "TestConstants();\n" } else { "" }.to_owned() + &body.statements(8);
            for callee in &body.declared.functions {
                let call = body.attempt(|body| (callee.kind != Kind::Latent).then(|| body.call_statement(callee))?);
                text += &call.map(|call| format!("\n{call}")).unwrap_or_default();
            }
            text += "\nGrind();\n";
            body.budget = body.spent + PLAY_BUDGET;
            text + &body.statements(8) + "\nGotoState('Busy');\nclass'Root'.default.Anchor.GotoState('Frantic');"
        });
        self.texts[2][0] += &text;
        for part in (1..=STATES.len()).filter(|_| self.declared.are_actors).collect::<Vec<_>>() {
            let (text, _) = self.version(&Signature::plain("", Kind::Latent), (0, part), 600, |body| {
                let leading = if body.is_usc() { body.leading_locals() } else { String::new() };
                format!("{leading}Begin:\nif (++class'Root'.default.Turns > 12) stop;\n{}", body.statements(5))
            });
            let (start, code) = text.split_at(text.find("Begin:").unwrap());
            let locals: String = start.split_inclusive('\n').filter(|line| line.starts_with("local ")).collect();
            self.texts[0][part] = format!("{locals}{}{code}", self.texts[0][part]);
        }
    }

    /// The text and the cost of one body. State code has a signature with no name.
    fn version(
        &mut self,
        signature: &Signature,
        (class, part): (usize, usize),
        budget: u64,
        write: impl FnOnce(&mut Body) -> String,
    ) -> (String, u64) {
        let count = match budget {
            0..=TINY => self.random.u64(..=budget / TINY),
            500.. if self.random.u8(..10) == 0 => self.random.u64(70..300),
            _ => self.random.u64(2..6) + budget / 600,
        };
        let mut locals = Vec::new();
        for index in 0..count {
            let ty = self.some_type(if count > 20 { TINY } else { budget });
            locals.push(Variable::new(format!("L{index}"), ty).perhaps_static_array(&mut self.random));
        }
        let mut body = Body {
            class,
            is_in_state: part > 0,
            block_room: if budget > TINY { 3 } else { 1 },
            ..Body::new(&mut self.random, &self.declared, signature, budget)
        };
        let heading = heading(signature, body.declared.dialect, |ty| body.literal(ty).filter(|_| body.random.bool()));
        body.locals = signature.parameters.iter().map(|it| it.variable.clone()).collect();
        let has_guard = body.is_ue3() && !body.locals.is_empty() && body.one_in(3);
        let guard = if has_guard { body.attempt(Body::early_return).unwrap_or_default() } else { String::new() };
        body.locals.extend(locals.clone());
        body.locals.extend(body.own_struct());
        let mut code = guard + &body.starting_values(&locals) + &write(&mut body) + "\n" + &body.folding(0);
        body.expression_room = 2;
        // A function may end with no `return`, but UT99 then leaves the caller's target as it was.
        let returning = body.attempt(Body::returning).filter(|_| !(body.is_ue3() && body.one_in(20)));
        if let (None, Some(ty), Ue1) = (&returning, &signature.result, body.declared.dialect) {
            let blank = [Variable::new("Blank", ty.clone())];
            code += &(body.starting_values(&blank) + "return Blank;");
            locals.extend(blank);
        }
        code += &returning.unwrap_or_default();
        locals.extend((0..body.counters_declared).map(|at| Variable::new(format!("K{at}"), Type::called("int"))));
        locals.extend(code.contains("[I]").then(|| Variable::new("I", Type::called("int"))));
        let text = locals.iter().map(|local| format!("local {local};\n")).collect::<String>() + &code + "\n";
        (if signature.name.is_empty() { text } else { format!("{heading}\n{{\n{text}}}\n") }, body.spent)
    }

    fn files(mut self) -> Vec<(String, String)> {
        let dialect = self.declared.dialect;
        let grammar = dialect.grammar();
        let (parent, create) =
            if self.declared.are_actors { ("Actor", "Spawn(`Kind)") } else { ("Object", "new `Kind") };
        let anchor = self.random.u8(..3);
        let macros = format!("`define Create(Kind) {create}\n`define ANCHOR {anchor}\n");
        let (mut files, header) = match dialect {
            Ue1 => {
                let demo = grammar.demo.replace("ANCHOR", &anchor.to_string());
                (vec![("Demo.uc".to_owned(), demo)], "class Root extends Object;".to_owned())
            }
            Ue3 | Usc => {
                let face = format!("interface Face;\n{}", self.interface);
                let files = vec![("Demo.uc".to_owned(), macros.clone() + grammar.demo), ("Face.uc".to_owned(), face)];
                (files, format!("{macros}class Root extends {parent} implements(Face);"))
            }
        };
        let constants = match dialect {
            Usc => usc::constants(&mut self.random, &self.declared),
            Ue1 | Ue3 => usc::Constants { members: MOODS.to_owned(), defaults: String::new() },
        };
        for (class, [functions, states @ ..]) in self.texts.iter().enumerate() {
            let mut text = match class {
                0 => format!("{header}\n{}\n{}", constants.members, self.structs()),
                _ => format!("class {} extends {};\n", CLASSES[class], CLASSES[class - 1]),
            };
            let fields = || self.declared.fields.iter().filter(|(owner, _)| *owner == class).map(|(_, field)| field);
            text.extend(fields().map(|field| format!("var {field};\n")));
            if class == 0 {
                text += &(grammar.root.to_owned() + &checksums::hash_functions(&self.declared));
            }
            text += &(checksums::report(dialect, class, fields()) + functions);
            for (name, state) in STATES.iter().zip(states).filter(|(_, state)| class == 0 || !state.is_empty()) {
                let extends = if class == 0 && *name == STATES[1] { " extends Busy" } else { "" };
                text += &format!("state {name}{extends}\n{{\n{state}}}\n");
            }
            let mut defaults = String::from_iter(fields().map(Variable::default_entry));
            defaults.extend((class == 0).then_some(constants.defaults.as_str()));
            text += &format!("defaultproperties\n{{\n{defaults}}}\n");
            files.push((format!("{}.uc", CLASSES[class]), text));
        }
        files
    }

    fn structs(&self) -> String {
        let structs = self.declared.structs.iter().enumerate().map(|(index, members)| {
            let variables: String = members.iter().map(|member| format!("var {member};\n")).collect();
            let defaults: String = members.iter().filter(|_| index > 0).map(Variable::default_entry).collect();
            let defaults = format!("structdefaultproperties\n{{\n{defaults}}}\n");
            format!(
                "struct S{index}\n{{\n{variables}{}{}}};\n",
                self.struct_texts[index],
                if self.declared.dialect != Ue1 { &defaults } else { "" }
            )
        });
        structs.collect()
    }
}

/// The nearest parameter that UT99 takes after `previous`.
fn in_ue1(Parameter { variable, is_out, is_optional }: Parameter, previous: Option<&Parameter>) -> Parameter {
    Parameter {
        is_out: is_out && variable.ty != Type::called("bool") && !matches!(variable.ty, Type::Array(_)),
        is_optional: is_optional || previous.is_some_and(|previous| previous.is_optional),
        variable: Variable { is_const: false, ..variable },
    }
}

fn heading(signature: &Signature, dialect: Dialect, mut default: impl FnMut(&Type) -> Option<String>) -> String {
    let parameters = signature.parameters.iter().map(|Parameter { variable, is_out, is_optional }| {
        let words = [(*is_optional, "optional "), (variable.is_const && dialect != Ue1, "const "), (*is_out, "out ")];
        let words: String = words.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
        let value = (*is_optional && !is_out && dialect != Ue1).then(|| default(&variable.ty)).flatten();
        format!("{words}{variable}{}", value.map(|value| format!(" = {value}")).unwrap_or_default())
    });
    let result = signature.result.as_ref().map(|ty| format!("{ty} ")).unwrap_or_default();
    let parameters = Vec::from_iter(parameters).join(", ");
    let last = if matches!(signature.kind, Kind::OfStruct(_, Access::Read)) { " const" } else { "" };
    format!("{} {result}{}({parameters}){last}", signature.kind.keywords(), signature.name)
}
