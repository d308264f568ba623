//! A playtester's commands, and the graph.

use usc_tests::{Folder, Outcome};

fn play(input: &str) -> Outcome {
    let folder = Folder::with(&[("Inn.csv", include_str!("../../examples/Inn.csv"))]);
    folder.usc_typing("play @/Inn.csv", input)
}

#[test]
fn a_variable_is_shown_and_set_and_that_can_be_undone() {
    let outcome = play("\n:vars\n:set coins = 1\n\n:back\n:back\n:set Coins many\n:set Gold 1\n:vars\n");
    let counter = |coins| format!("Odo: You have {coins} coins. What will it be?\n");
    let played = [&counter(3), "Coins = 3\n", &counter(1), "1) Nothing\n", &counter(1), &counter(3), "Coins = 3\n"];
    assert_eq!(outcome.out.split_once('\n').unwrap().1, played.concat());
    assert_eq!(outcome.err, "note: `many` is no value for `Coins`\nnote: the story has no variable `Gold`\n");
}

#[test]
fn a_jump_goes_to_a_label_and_the_history_has_the_choices() {
    let outcome = play(":goto soup\n:where\n\n\n1\n:history all\n:goto Suop\n:goto Inn\n");
    let [rain, soup] = ["Rain drums on the roof of the inn.\n", "It is hot, and mostly turnip.\n"];
    let counter = "Odo: You have 3 coins. What will it be?\n";
    let place = "At Inn.Soup, StorySheets/Inn.csv:8\n";
    let menu = "1) Soup, for two coins\n2) Nothing\n";
    assert_eq!(
        outcome.out,
        [rain, soup, place, counter, menu, soup, soup, counter, "  > Soup, for two coins\n", soup, rain].concat()
    );
    assert_eq!(outcome.err, "note: the story has no label `Suop`; did you mean `Soup`?\n");
}

#[test]
fn answers_that_do_not_fit_are_left_to_the_player() {
    let folder = Folder::with(&[("Tale.csv", "Text,Choice\nfirst\nleft,Left\nright,Right")]);
    let outcome = folder.usc_typing("play @/Tale.csv --answers 7,1", "2\n");
    assert_eq!(outcome.out, "first\n1) Left\n2) Right\nright\n");
    assert!(outcome.err.ends_with("the rest of `--answers` does not fit the story\n"), "{}", outcome.err);
}

fn graph(sheet: &str) -> String {
    let folder = Folder::with(&[("Tale.csv", sheet)]);
    folder.output("graph @/Tale.csv -o @/tale.svg");
    String::from_utf8(folder.read("tale.svg")).unwrap()
}

#[test]
fn the_graph_has_each_label_choice_and_jump() {
    let svg = graph(include_str!("../../examples/Inn.csv"));
    let texts = svg.split("</text>").filter_map(|before| before.rsplit_once('>')).map(|(_, text)| text.trim());
    let scenes = "Tale|Rain drums on the roof of the inn.|Counter|You have {Coins} coins. What will …|\
        Then mind the step on your way out…|Soup|It is hot, and mostly turnip.";
    assert_eq!(Vec::from_iter(texts).join("|"), format!("{scenes}|Soup, for two coins|Nothing|End|"));
    assert_eq!(["class=\"arrow", "arrow back", "arrow conditional"].map(|class| svg.matches(class).count()), [7, 1, 1]);
}

#[test]
fn a_writers_words_stay_text_in_the_graph() {
    let words = "</text><script>a&b\u{1}]]>";
    let svg = graph(&format!("Label,Text,Choice,Goto\n{words},{words}\n,,{words},{words}"));
    assert!(!svg.contains("<script") && !svg.contains('\u{1}') && !svg.contains("]]>"), "{svg}");
    assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;a&amp;b ]]&gt;</text>").count(), 3);
}

#[test]
fn a_far_jump_is_a_link_so_that_the_graph_grows_as_the_story_does() {
    let scenes = |count| String::from_iter((0..count).map(|it| format!("L{it},line,,\n,,Back,L0\n,,On,\n")));
    let [small, large] = [100, 400].map(|count| graph(&format!("Label,Text,Choice,Goto\n{}", scenes(count))));
    assert!(large.contains("href=\"#scene0\"") && large.len() < 5 * small.len());
}
