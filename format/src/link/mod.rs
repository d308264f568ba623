//! Mods: packages that name what they use of a game, and are merged with it before they load.

mod assets;
mod code;
mod imports;
mod lookup;
mod merge;
mod numbering;
mod strip;

use crate::error::{LoadError, load_error};
use crate::package::{ClassFlags, PackageTables};
use crate::schema::Schema;
use imports::Imports;
use rustc_hash::FxHashSet;

/// The work of [`Package::link`](crate::Package::link).
pub(crate) fn link(
    game: PackageTables,
    mods: impl IntoIterator<Item = PackageTables>,
) -> Result<PackageTables, LoadError> {
    let mut linked = Schema::new(game)?;
    let mut waiting = Vec::from_iter(mods.into_iter().map(Waiting::new));
    waiting.sort_by(|one, other| one.title.cmp(&other.title));
    let mut refusals = Vec::new();
    while !waiting.is_empty() {
        let Waiting { title, package, .. } = waiting.remove(next_to_link(&linked.package, &waiting));
        let refusal = |problems: &[String]| format!("the mod {title} cannot be loaded:\n  {}", problems.join("\n  "));
        match prepare(&linked, package, &title) {
            Ok(addition) => match Schema::new(addition.add_to(linked.package)) {
                Ok(larger) => linked = larger,
                Err(cause) => {
                    refusals.push(refusal(&[cause.to_string()]));
                    return Err(load_error(refusals.join("\n")));
                }
            },
            Err(problems) => refusals.push(refusal(&problems)),
        }
    }
    if refusals.is_empty() { Ok(linked.package) } else { Err(load_error(refusals.join("\n"))) }
}

/// A mod that is not yet checked. Its packages are in lower case.
struct Waiting {
    title: String,
    needs: FxHashSet<String>,
    brings: FxHashSet<String>,
    package: PackageTables,
}

impl Waiting {
    fn new(package: PackageTables) -> Waiting {
        Waiting {
            title: package.own_packages().join(", "),
            needs: in_lower_case(package.needed_packages()),
            brings: in_lower_case(package.script_packages(|flags| !flags.contains(ClassFlags::IMPORTED))),
            package,
        }
    }
}

fn in_lower_case(packages: Vec<&str>) -> FxHashSet<String> {
    packages.into_iter().map(str::to_ascii_lowercase).collect()
}

/// The first mod that waits for no other. Where they wait in a circle, any will report what it lacks.
fn next_to_link(linked: &PackageTables, waiting: &[Waiting]) -> usize {
    let loaded = in_lower_case(linked.script_packages(|_| true));
    let is_to_come = |package: &String| waiting.iter().any(|other| other.brings.contains(package));
    waiting.iter().position(|it| !it.needs.difference(&loaded).any(is_to_come)).unwrap_or(0)
}

fn prepare(game: &Schema, mut package: PackageTables, title: &str) -> Result<merge::Addition, Vec<String>> {
    if !package.is_mod() {
        return Err(vec!["it is a whole program, which was not built against a game".to_owned()]);
    }
    if package.conventions.generation != game.package.conventions.generation {
        return Err(vec!["it was built for another dialect than the game".to_owned()]);
    }
    let loaded = in_lower_case(game.package.script_packages(|_| true));
    let is_loaded = |name: &str| loaded.contains(&name.to_ascii_lowercase());
    let taken = package.own_packages().into_iter().filter(|name| is_loaded(name));
    let mut problems =
        Vec::from_iter(taken.map(|name| format!("the game or another mod already has a package {name}")));
    let absent = package.needed_packages().into_iter().filter(|name| !is_loaded(name));
    problems.extend(absent.map(|name| format!("it needs the package {name}, which is not loaded")));

    for class in package.classes.iter_mut().filter(|class| class.flags.contains(ClassFlags::SHARED)) {
        class.flags.remove(ClassFlags::SHARED);
        if package.names.get(class.package.index()).is_some_and(|name| is_loaded(name)) {
            class.flags.insert(ClassFlags::IMPORTED);
        }
    }
    for interface in &mut package.interfaces {
        interface.files.retain(|file| !is_loaded(&file.package));
    }
    package.annotations.retain(|class| !is_loaded(&class.package));
    let unit = Schema::of_game_or_mod(package).map_err(|cause| vec![cause.to_string()])?;
    let imports = Imports::resolve(game, &unit, is_loaded, &mut problems);
    problems.extend(assets::problems(&game.package, &unit.package));
    if !problems.is_empty() {
        return Err(problems);
    }
    merge::Addition::new(&imports, title).map_err(|problem| vec![problem])
}
