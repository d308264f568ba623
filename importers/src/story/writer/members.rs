//! What a story adds to its class besides states: variables, commands, and the functions that describe it to a player.

use super::Writer;
use super::once::OnceFlag;
use crate::story::cell::Cell;
use crate::story::names::identifier;
use crate::story::row::Row;
use crate::story::tokens::{Kind, spelling, tokens};
use crate::story::variables::Variable;
use usc_compiler::import::Excerpt;
use usc_stdlib::story::{FIRST_SHEET, PERSISTENT, SEPARATOR, VARIABLE_LIST};

impl<'a> Writer<'_, 'a, '_> {
    /// Declares the variable for the row's `only once`, if it has that.
    pub(super) fn once_flag(&mut self, row: &Row<'a>) -> Option<String> {
        let flag = self.flags_of_sheet.remove(&self.story.sheets[self.sheet].rows.element_offset(row)?)?;
        let name = flag.name.clone();
        self.once_flags.insert(name.clone(), flag);
        Some(name)
    }

    pub(super) fn variables(&mut self) {
        let story = self.story;
        for (declaration, variables) in &story.declarations {
            self.declaration(declaration.code, variables);
        }
        self.own_variables(story.sheets[story.start()].header);
    }

    pub(super) fn functions(&mut self, is_alone: bool) {
        let story = self.story;
        let start = &story.sheets[story.start()];
        // A class that imports a sheet has its commands, as functions of its own.
        for &command in story.commands.iter().filter(|_| is_alone) {
            self.command(command);
        }
        let mut languages = story.languages.to_vec();
        languages.sort();
        let (first, languages) = (identifier(start.name), languages.join(" "));
        self.code.write(&format!("static function name {FIRST_SHEET}() {{ return '{first}'; }}\n"), start.header);
        self.code
            .write(&format!("static function string StoryLanguages() {{ return \"{languages}\"; }}\n"), start.header);
    }

    /// Copies it without its initial values.
    fn declaration(&mut self, code: Cell<'a>, variables: &[Variable<'a>]) {
        let mut done = 0;
        for assignment in variables.iter().filter_map(|it| it.assignment) {
            self.copy(code.part(done..assignment.start - code.start), None);
            done = assignment.start + assignment.text.len() - code.start;
        }
        self.copy(code.after(done), None);
        self.code.write(";\n", code.excerpt());
    }

    /// Declares the counters and flags, and lists those and the variables that the player must know more of.
    fn own_variables(&mut self, at: Excerpt) {
        let story = self.story;
        let mut list = Vec::new();
        for variable in story.variables().filter(|it| it.is_persistent || !it.name.text.is_ascii()) {
            let flag = if variable.is_persistent { PERSISTENT } else { "" };
            list.push((spelling(variable.name.text), variable.name.text.to_owned(), flag));
        }
        for (name, &place) in &story.counted {
            self.code.write(&format!("var int {name};\n"), at);
            list.push((name.clone(), format!("visits to {}", story.jumps.title(place)), ""));
        }
        for (name, OnceFlag { former_names, words, at, .. }) in std::mem::take(&mut self.once_flags) {
            if !former_names.is_empty() {
                self.code.write(&format!("/** @formerly {} */\n", former_names.join(", ")), at);
            }
            self.code.write(&format!("var bool {name};\n"), at);
            list.push((name, format!("once: {}", words.replace([SEPARATOR, '\n'], " ")), ""));
        }
        if !list.is_empty() {
            let packed = list.iter().map(|(code, name, flag)| [code, name, *flag, ""].join(&SEPARATOR.to_string()));
            self.code.write(&format!("static function string {VARIABLE_LIST}() {{ return "), at);
            self.text(&String::from_iter(packed), at);
            self.code.write("; }\n", at);
        }
    }

    fn command(&mut self, mut signature: Cell<'a>) {
        let at = signature.excerpt();
        self.code.write("native final ", at);
        if let [first, second] = Vec::from_iter(tokens(signature).take(2))[..]
            && first.is("latent")
            && second.kind == Kind::Word
        {
            self.code.write("latent ", at);
            signature = signature.after(second.cell.start - signature.start);
        }
        self.code.write("function ", at);
        self.copy(signature, None);
        self.code.write(";\n", at);
    }

    /// They are defaults, which a save gives to each variable that it lacks.
    pub(super) fn initial_values(&mut self) {
        let story = self.story;
        let at = story.sheets[story.start()].header;
        let values = story.variables().filter_map(|it| Some((it.name, self.checked(it.value())??)));
        let values = Vec::from_iter(values);
        if values.is_empty() {
            return;
        }
        self.code.write("defaultproperties\n{\n", at);
        for (name, value) in values {
            self.code.write(&format!("{}=", spelling(name.text)), name.excerpt());
            match Vec::from_iter(tokens(value))[..] {
                [only] if only.kind == Kind::Name => self.text(only.inside(), value.excerpt()),
                [sign, _, ..] if sign.is("-") || sign.is("+") => {
                    self.code.write(sign.cell.text, value.excerpt());
                    self.copy(value.after(1).trimmed().unwrap_or(value), None);
                }
                _ => self.copy(value, None),
            }
            self.code.write("\n", value.excerpt());
        }
        self.code.write("}\n", at);
    }
}
