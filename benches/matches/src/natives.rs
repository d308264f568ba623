//! Counts the places in a game's bytecode that call a native of `Core` or `Engine`, and how many of those are bound.
//!
//! Operators are left out: they are nearly all bound, and would drown the rest.

use crate::Outcome;
use std::collections::{BTreeMap, HashSet};
use usc_format::bytecode::{Operand, Operation, decode};
use usc_format::package::{ClassId, Function, FunctionFlags, FunctionId, FunctionKind, PackageTables, Reference};
use usc_runtime::{Program, Registry};

/// A dedicated server has no object of these classes, or of any that extends one: screens, menus, input and tools.
const CLIENT_CLASSES: &str =
    "Canvas HUD ScoreBoard Menu Console Interaction Interactions GameViewportClient LocalPlayer
    ScriptedTexture UWindowBase GUI UIRoot GFxMoviePlayer GFxObject BrushBuilder Commandlet";

const SILENT: &str = include_str!("../../../headless/src/silent.txt");

struct Game<'a>(&'a PackageTables);

impl Game<'_> {
    fn is_client_class(&self, class: ClassId) -> bool {
        let package = self.0;
        let is_listed = |name: &str| CLIENT_CLASSES.split_whitespace().any(|it| it.eq_ignore_ascii_case(name));
        package.lineage(class).any(|class| is_listed(&package[package[class].name]))
    }

    /// Whether it is of such a class, or is given a `Canvas` to draw on.
    fn is_for_clients(&self, function: &Function) -> bool {
        let draws = function.parameters.iter().any(|it| self.0.type_name(it.ty).eq_ignore_ascii_case("Canvas"));
        draws || self.is_client_class(function.class)
    }

    fn is_counted(&self, function: &Function) -> bool {
        let package = &self.0[self.0[function.class].package];
        function.is(FunctionFlags::NATIVE)
            && function.kind == FunctionKind::Plain
            && ["Core", "Engine"].contains(&package)
    }

    /// It errs towards yes, for a class whose `*` leaves out some natives with bodies.
    fn is_silent(&self, function: &Function) -> bool {
        let package = self.0;
        let has = |list: &str, name: &str| list.split_whitespace().any(|it| it.eq_ignore_ascii_case(name));
        let mut lines = SILENT.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
        lines.any(|(classes, functions)| {
            has(functions, "*") && has(classes, &package[package[function.class].name])
                || has(functions, &package[function.name])
                    && package.lineage(function.class).any(|class| has(classes, &package[package[class].name]))
        })
    }

    fn callees(&self, function: &Function) -> Outcome<Vec<FunctionId>> {
        let mut callees = Vec::new();
        for instruction in decode(&function.body, &self.0.kinds)? {
            if let Operation::Op(op) = instruction.operation {
                op.for_each_operand(|operand| {
                    if let Operand::Reference(Reference::Function(callee)) = operand {
                        callees.push(callee);
                    }
                });
            }
        }
        Ok(callees)
    }
}

fn unbound_with(package: &PackageTables, registry: &Registry) -> HashSet<String> {
    // The refusal names each native that is not bound on a line of its own.
    let refusal =
        Program::load(package.clone().into_package(), registry).err().map(|it| it.to_string()).unwrap_or_default();
    refusal.lines().map(|line| line.trim().to_owned()).collect()
}

pub fn run(package: &PackageTables, registry: &Registry) -> Outcome<()> {
    let (unbound, unbound_before) = (unbound_with(package, registry), unbound_with(package, &usc_stdlib::registry()));
    let game = Game(package);
    let mut calls = BTreeMap::<_, [u32; 2]>::new();
    for caller in package.functions.iter().filter(|it| !it.is(FunctionFlags::NATIVE)) {
        for callee in game.callees(caller)?.into_iter().filter(|&it| game.is_counted(&package[it])) {
            let is_on_server = !game.is_for_clients(caller) && !game.is_for_clients(&package[callee]);
            let counts = calls.entry(callee).or_default();
            counts[0] += 1;
            counts[1] += u32::from(is_on_server);
        }
    }
    let is_bound = |id| !unbound.contains(&package.function_path(id));
    let was_bound = |id| !unbound_before.contains(&package.function_path(id));
    for (column, title) in ["all calls", "on a server"].into_iter().enumerate() {
        let sum = |test: &dyn Fn(FunctionId) -> bool| {
            calls.iter().filter(|it| test(*it.0)).map(|it| it.1[column]).sum::<u32>()
        };
        let all = sum(&|_| true);
        let [before, bound, silent] =
            [sum(&was_bound), sum(&is_bound), sum(&|id| is_bound(id) && game.is_silent(&package[id]))]
                .map(|part| 100.0 * f64::from(part) / f64::from(all));
        println!(
            "{title}: {all}, of which {bound:.1}% are bound ({before:.1}% without the engine), and {silent:.1}% do nothing"
        );
    }
    let mut missing = Vec::from_iter(calls.iter().filter(|(id, counts)| !is_bound(**id) && counts[1] > 0));
    missing.sort_by_key(|(_, counts)| std::cmp::Reverse(counts[1]));
    let missing =
        Vec::from_iter(missing.iter().map(|(id, counts)| format!("{} {}", package.function_path(**id), counts[1])));
    println!("not bound on a server: {}", missing.join(", "));
    Ok(())
}
