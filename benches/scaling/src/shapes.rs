//! Programs that grow in one way each. Every part of one adds 1 to `N`, which it logs at the end.

/// Each class's name and text.
type Classes = Vec<(String, String)>;

pub struct Shape {
    pub name: &'static str,
    /// The smaller of the two.
    pub size: usize,
    pub has_errors: bool,
    pub classes: fn(usize) -> Classes,
}

const fn sound(name: &'static str, size: usize, classes: fn(usize) -> Classes) -> Shape {
    Shape { name, size, has_errors: false, classes }
}

const fn broken(name: &'static str, size: usize, classes: fn(usize) -> Classes) -> Shape {
    Shape { name, size, has_errors: true, classes }
}

pub const SHAPES: &[Shape] = &[
    sound("classes", 1000, |size| {
        let class = "extends Object; var int V; function int F() { return V; }\ndefaultproperties\n{\nV=1\n}";
        [classes(class, size), main("", &numbered("N += (new class'C#').F();", size))].concat()
    }),
    sound("lines in a function", 10_000, |size| main("", &numbered("if (N == #) N++;", size))),
    sound("inheritance depth", 100, |size| {
        let members = numbered("var int V%_#; function int G%_#() { return V%_#; }", 20).replace('%', "#");
        let class = format!("extends C@; {members} function int F() {{ return super.F() + G#_0(); }}");
        let root = (format!("C{size}"), format!("class C{size} extends Object; function int F() {{ return 0; }}"));
        let line = classes(&(class + "\ndefaultproperties\n{\nV#_0=1\n}"), size);
        [line, vec![root], main("", "N = (new class'C0').F();")].concat()
    }),
    sound("members of a class", 3000, |size| {
        main(&numbered("var int V#; function F#() { N += ++V#; }", size), &numbered("F#();", size))
    }),
    sound("locals", 3000, |size| main("", &(numbered("local int L#;", size) + &numbered("L# = 1; N += L#;", size)))),
    sound("states", 2000, |size| {
        let states = numbered("state S# { function F() { N++; } }", size);
        main(&format!("function F(); {states}"), &numbered("GotoState('S#'); F();", size))
    }),
    sound("labels", 5000, |size| main("", &format!("{} L{size}:", numbered("L#: N++; goto L@;", size)))),
    sound("switch cases", 5000, |size| main("", &format!("switch (N) {{ {} }}", numbered("case #: N++;", size)))),
    sound("else-if arms", 5000, |size| main("", &format!("{} N = {size};", numbered("if (N == @) N--; else", size)))),
    sound("macros", 5000, |size| main(&numbered("`define M#(X) `X++", size), &numbered("`M#(N);", size))),
    broken("unknown names", 5000, |size| main("", &numbered("Missing# = 1;", size))),
    broken("syntax errors", 5000, |size| main("", &numbered("N = * #;", size))),
    broken("errors on one line", 5000, |size| main("", &numbered("N = self;", size).replace('\n', " "))),
    broken("classes with an error", 1000, |size| classes("extends Object; var Missing# V;", size)),
];

/// In the text, `#` stands for the number and `@` for the next.
fn with_number(text: &str, number: usize) -> String {
    text.replace('#', &number.to_string()).replace('@', &(number + 1).to_string()) + "\n"
}

fn numbered(text: &str, count: usize) -> String {
    (0..count).map(|number| with_number(text, number)).collect()
}

fn classes(text: &str, count: usize) -> Classes {
    (0..count).map(|number| (format!("C{number}"), with_number(&format!("class C# {text}"), number))).collect()
}

fn main(members: &str, body: &str) -> Classes {
    let function = format!("event int Main(string Params)\n{{\n{body}\n`log(N);\nreturn 0;\n}}");
    vec![("Main".to_owned(), format!("class Main extends Commandlet;\nvar int N;\n{members}\n{function}"))]
}
