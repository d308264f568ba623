//! The script functions that make every variable visible in the log.

use super::Dialect;
use super::types::{Declarations, Type, Variable};

/// One for each type, and one for each array or map of it.
pub fn hash_functions(declared: &Declarations) -> String {
    let function = |ty: &Type, code: &str| {
        format!("static final function int Hash_{}({ty} V)\n{{\nlocal int H, I;\n{code}\nreturn H;\n}}\n", ty.word())
    };
    let mix = |hash| format!("H = H * 31 + {hash};");
    let mut text = String::new();
    for ty in Type::all_simple(declared.dialect).chain((0..declared.structs.len()).map(Type::Struct)) {
        let members: String = declared.members(&ty).iter().map(|member| hashed(member, "V.", mix)).collect();
        text += &function(&ty, if members.is_empty() { simple_hash(&ty.word(), declared.dialect) } else { &members });
        let containers = ty.clone().containers().into_iter().filter(|_| declared.dialect == Dialect::Usc);
        for container in [ty.array().for_local(declared.dialect)].into_iter().chain(containers) {
            let code = match &container {
                Type::Array(element) => {
                    format!("for (I = 0; I < V.Length; I++) {}", mix(format!("Hash_{}(V[I]) + 1", element.word())))
                }
                Type::Map(key, value) => {
                    let entry = mix(format!("Hash_{}(K) * 7 + Hash_{}(E) + 1", key.word(), value.word()));
                    format!("local {key} K;\nlocal {value} E;\nforeach V(K, E) {entry}")
                }
                _ => continue,
            };
            text += &function(&container, &code);
        }
    }
    text
}

/// Logs the hash of each field of a class, and of its default.
pub fn report<'a>(dialect: Dialect, class: usize, fields: impl Iterator<Item = &'a Variable>) -> String {
    let log = dialect.grammar().log;
    let mut code = match (class, dialect) {
        (0, Dialect::Ue1) => "Log(GetStateName());\n",
        (0, _) => "LogInternal(GetStateName() @ Hoard.Length);\n",
        _ => "Super.Report();\n",
    }
    .to_owned();
    for field in fields {
        for owner in ["", "default."] {
            code += &hashed(field, owner, |hash| format!("{log}(\"{owner}{}\" @ {hash});", field.name));
        }
    }
    format!("function Report()\n{{\nlocal int I;\n{code}}}\n")
}

/// A line that uses the hash of a variable, or of each of its elements. It needs a local `I`.
pub fn hashed(variable: &Variable, owner: &str, using: impl Fn(String) -> String) -> String {
    let hash = |index| using(format!("Hash_{}({owner}{}{index})", variable.ty.word(), variable.name));
    match variable.count {
        Some(count) => format!("for (I = 0; I < {count}; I++) {}\n", hash("[I]")),
        None => hash("") + "\n",
    }
}

/// Sets `H` from `V`. It tells apart all that a script can, such as the two zeros.
fn simple_hash(word: &str, dialect: Dialect) -> &'static str {
    match word {
        "float" if dialect == Dialect::Ue1 => "H = V;\nH = H * 31 + int((V - H) * 1073741824.0);",
        "float" => {
            "if (V != V) return 77;\n\
             return int(V) + int(V % 1.0 * 1073741824.0) + int(V * 1.0e-30) + int(V * 1.0e38) + int(Atan2(V, -1.0));"
        }
        "long" => "H = int(V) * 31 + int(V >> 32);",
        "double" => "H = Hash_string(string(V));",
        "string" => "for (I = 0; I < Len(V); I++) H = H * 31 + Asc(Mid(V, I, 1)) + 1;",
        "name" | "class" => "H = Hash_string(string(V));",
        "object" | "leaf" => "if (V != None) H = V.Id;",
        "face" => "H = Hash_object(Root(V));",
        "delegate" => "H = int(V == None);",
        "int" => "H = V;",
        _ => "H = int(V);",
    }
}
