//! Edits stories at random, and loads a save from each of their lines into the edited one.
//!
//! With equal lines, the two texts alone may not tell which edits were made. So a load may land wherever an edit script
//! that is as short as the true one would put it, and nowhere else.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use std::time::Duration;
use usc_runtime::{Fit, Options, Program, Vm};
use usc_stdlib::story::{Player, Prompt};
use usc_tests::Folder;

const COMMON_LINES: [&str; 3] = ["...", "Yes.", "No."];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Label,
    Plain,
    Translated,
    WithDo,
    Menu,
}

#[derive(Clone, Debug)]
struct Item {
    /// Which one it is, whatever becomes of it. The compiler never sees this.
    identity: usize,
    kind: Kind,
    text: String,
    typos: usize,
    was_moved: bool,
}

#[derive(Clone, Debug)]
enum Edit {
    Insert(Index, Draft),
    Delete(Index),
    Reword(Index),
    Move(Index, Index),
}

/// A kind, and which of the common lines it is, if any.
type Draft = (Kind, Option<usize>);

impl Item {
    fn new(identity: usize, (kind, common): Draft) -> Item {
        let word = |salt: usize| format!("{:x}", (identity * 7 + salt).wrapping_mul(0x9E37_79B9) % 0xFF_FFFB);
        let text = match common {
            _ if kind == Kind::Label => format!("Scene{identity}"),
            Some(index) => COMMON_LINES[index].to_owned(),
            None => Vec::from_iter((1..6).map(word)).join(" "),
        };
        Item { identity, kind, text, typos: 0, was_moved: false }
    }

    fn rows(&self) -> String {
        let text = self.text.clone() + &"!".repeat(self.typos);
        match self.kind {
            Kind::Label => format!("{text}\n"),
            Kind::Plain => format!(",{text}\n"),
            Kind::Translated => format!(",{text},,,fr {text}\n"),
            Kind::WithDo => format!(",{text},,N++\n"),
            Kind::Menu => format!(",,{text},N++\n,,Leave\n,,,N--\n"),
        }
    }

    fn is_version_of(&self, other: &Item) -> bool {
        self.text == other.text && (self.kind == Kind::Menu) == (other.kind == Kind::Menu)
    }

    /// Of turning it into the other one, where adding or removing costs 2.
    fn cost(&self, other: &Item) -> usize {
        match (self.is_version_of(other), self.typos == other.typos) {
            (true, true) => 0,
            (true, false) => 2,
            (false, _) => 4,
        }
    }
}

fn edited(story: &[Item], edits: &[Edit]) -> Vec<Item> {
    let mut items = story.to_vec();
    for (identity, edit) in (story.len()..).zip(edits) {
        let lines = Vec::from_iter((0..items.len()).filter(|&at| items[at].kind != Kind::Label));
        match edit {
            Edit::Insert(at, draft) => items.insert(at.index(items.len() + 1), Item::new(identity, *draft)),
            _ if lines.is_empty() => {}
            Edit::Delete(at) => drop(items.remove(*at.get(&lines))),
            Edit::Reword(at) => items[*at.get(&lines)].typos += 1,
            Edit::Move(from, to) => {
                let item = Item { was_moved: true, ..items.remove(*from.get(&lines)) };
                items.insert(to.index(items.len() + 1), item);
            }
        }
    }
    items
}

fn distance(old: &[Item], new: &[Item]) -> usize {
    let mut row = Vec::from_iter((0..=new.len()).map(|count| 2 * count));
    for item in old {
        let mut diagonal = row[0];
        row[0] += 2;
        for (at, other) in (1..).zip(new) {
            let paired = diagonal + item.cost(other);
            diagonal = row[at];
            row[at] = paired.min(row[at].min(row[at - 1]) + 2);
        }
    }
    row[new.len()]
}

fn machine(items: &[Item]) -> Vm {
    let sheet =
        format!("Label,Text,Choice,Do,Text:fr\n,,,var int N\n{}", String::from_iter(items.iter().map(Item::rows)));
    let folder = Folder::with(&[("Tale.csv", &sheet)]);
    folder.output("build @/Tale.csv -o @/tale.usp");
    let package = usc_runtime::Package::from_bytes(&folder.read("tale.usp")).unwrap();
    Vm::new(&Program::load(package, &usc_stdlib::registry()).unwrap(), Options::default()).unwrap()
}

/// Plays to the end, and visits each prompt.
fn play(player: &mut Player, vm: &mut Vm, mut visit: impl FnMut(&Player, &Vm)) {
    while !player.has_ended(vm).unwrap() {
        player.tick(vm, Duration::from_millis(10)).unwrap();
        let Some(prompt) = player.prompt() else { continue };
        visit(player, vm);
        if matches!(prompt, Prompt::Line(_)) { player.advance(vm) } else { player.choose(vm, 0) }.unwrap();
    }
}

fn prompts(items: &[Item]) -> Vec<usize> {
    Vec::from_iter((0..items.len()).filter(|&at| items[at].kind != Kind::Label))
}

/// What is wrong with a load of the save at `old[at]`, which went on at `new[landed]`.
fn fault(old: &[Item], new: &[Item], at: usize, fit: Fit, landed: Option<usize>) -> Option<&'static str> {
    let above = &old[..at];
    let below = &old[at + 1..];
    let as_pair = |to: usize| distance(above, &new[..to]) + old[at].cost(&new[to]) + distance(below, &new[to + 1..]);
    let as_deleted = distance(&[above, below].concat(), new) + 2;
    let truth = new.iter().position(|item| item.identity == old[at].identity);
    let in_place = truth.filter(|&to| !new[to].was_moved);
    let is_unique =
        [old, new].iter().all(|items| items.iter().filter(|item| item.is_version_of(&old[at])).count() == 1);
    // No diff can tell which of two lines moved past the other, so then it may be wrong by one edit.
    let slack = if new.iter().any(|item| item.was_moved) { 2 } else { 0 };
    if fit == Fit::Restarted {
        let label = above.iter().rfind(|item| item.kind == Kind::Label);
        let top = label.map_or(0, |label| new.iter().position(|item| item.identity == label.identity).unwrap());
        let is_lost = in_place.is_some_and(|to| (is_unique && new[to].typos == 0) || as_pair(to) + slack < as_deleted);
        let is_astray = landed != prompts(new).into_iter().find(|&to| to >= top);
        return is_lost
            .then_some("a line that survives was not found")
            .or(is_astray.then_some("it is not at its label"));
    }
    let is_as_likely =
        |to: usize| !(is_unique && truth.is_some()) && as_pair(to) <= in_place.map_or(as_deleted, as_pair) + slack;
    // A line that is the only one with its words, before and after, is the same line wherever it now stands.
    let is_only_one = |to: usize| is_unique && new[to].is_version_of(&old[at]);
    let is_unchanged = || old.iter().map(Item::rows).eq(new.iter().map(Item::rows));
    match landed {
        Some(_) if fit == Fit::Exact && !is_unchanged() => Some("a changed story was called exact"),
        Some(to) if truth == Some(to) || is_only_one(to) || is_as_likely(to) => None,
        _ => Some("it went on somewhere else"),
    }
}

fn draft() -> impl Strategy<Value = Draft> {
    use Kind::*;
    let kind =
        prop_oneof![2 => Just(Label), 12 => Just(Plain), 2 => Just(Translated), 2 => Just(WithDo), 1 => Just(Menu)];
    (kind, proptest::option::weighted(0.5, 0..COMMON_LINES.len()))
}

fn edit() -> impl Strategy<Value = Edit> {
    let at = any::<Index>;
    prop_oneof![
        (at(), draft()).prop_map(|(at, draft)| Edit::Insert(at, draft)),
        at().prop_map(Edit::Delete),
        at().prop_map(Edit::Reword),
        (at(), at()).prop_map(|(from, to)| Edit::Move(from, to)),
    ]
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(64, |count| count.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_save_finds_its_line_or_says_that_it_is_gone(
        drafts in prop::collection::vec(draft(), 1..60),
        edits in prop::collection::vec(edit(), 0..8),
    ) {
        let old = Vec::from_iter(drafts.into_iter().enumerate().map(|(identity, draft)| Item::new(identity, draft)));
        let new = edited(&old, &edits);
        let mut player = Player::default().with_undo_steps(0);
        let mut saves = Vec::new();
        let vm = &mut machine(&old);
        player.start(vm, "Tale").unwrap();
        play(&mut player, vm, |player, vm| saves.push(player.save(vm).unwrap()));
        prop_assert_eq!(saves.len(), prompts(&old).len());

        let vm = &mut machine(&new);
        let places = prompts(&new);
        for (at, save) in prompts(&old).into_iter().zip(saves) {
            let fit = player.load(vm, &save).unwrap().fit();
            let mut left = 0;
            play(&mut player, vm, |_, _| left += 1);
            let landed = places.get(places.len() - left).copied();
            let listing = |items: &[Item]| String::from_iter(items.iter().enumerate().map(|(at, it)| format!("{at} #{}: {:?}\n", it.identity, it.rows())));
            let fault = fault(&old, &new, at, fit, landed);
            prop_assert!(fault.is_none(), "{fault:?}: {at} is {fit} at {landed:?}\n{}\n{}", listing(&old), listing(&new));
        }
    }
}
