// Runs the grammar through the tokenizer that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("unrealscript.tmLanguage.json", "utf8")),
});
const grammar = await registry.loadGrammar("source.unrealscript");

/** The innermost scope at the `|`. */
function scopeAt(marked) {
  let stack = textmate.INITIAL;
  for (const line of marked.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line.replace("|", ""), stack);
    if (line.includes("|")) {
      return tokens.findLast((token) => token.startIndex <= line.indexOf("|")).scopes.at(-1);
    }
    stack = ruleStack;
  }
}

for (const [marked, scope] of [
  ["class |Door extends Actor;", "entity.name.type"],
  ["class Door EXTENDS |Actor;", "entity.other.inherited-class"],
  ["|simulated function Open();", "storage.modifier"],
  ["function |Open();", "entity.name.function"],
  ["/* one /* two */ |still */", "comment.block"],
  ["/* one /* two */ still */\n|if (A) B();", "keyword.control"],
  ['S = "a \\" |b";', "string.quoted.double"],
  ['S = "open\n|return;', "keyword.control"],
  ["K = |Texture'Walls.Brick';", "entity.name.type"],
  ["|case'Idle':", "keyword.control"],
  ['S = f"{|Count(1)} left";', "entity.name.function"],
  ['S = f"{Names["a"]} {{ |left";', "string.quoted.double"],
  ["local |map<name, int64> Ids;", "storage.type"],
  ["Id = 1|L;", "constant.numeric"],
  ["F = 0.25.|f;", "constant.numeric"],
  ["Vec|2D = Other.Name;", "source"],
  ["N = Other.|Name;", "source"],
  ["|`log(A);", "entity.name.function.preprocessor"],
  ["|`{endif}", "keyword.control.directive"],
  ["#exec TEXTURE |IMPORT FILE=it's.pcx", "string.unquoted"],
  ["|Begin:", "entity.name.label"],
  ["cpptext\n{\n void F() { }\n |int N;\n}", "meta.embedded.cpp"],
  ["cpptext\n{\n}\n|var int N;", "storage.type"],
  ["defaultproperties\n{\n A={(X=1)}\n |State(0)=1\n}", "variable.other.property"],
  ["defaultproperties\n{\n}\n|function F();", "storage.type"],
]) {
  test(marked, () => assert.equal(scopeAt(marked).replace(".unrealscript", ""), scope));
}
