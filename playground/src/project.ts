// A visitor's files, which make one script package.

import type { Content, Sources } from "./protocol";

/** A sheet keeps its bytes until it is edited, since only the module can decode them. */
export type ProjectFile = { name: string } & Content;

export interface Project {
  title: string;
  files: ProjectFile[];
}

export interface Example extends Project {
  id: string;
  about: string;
}

export const MANIFEST = "usc.toml";
const PACKAGE = "Game";

export const isClass = (name: string): boolean => /\.uc$/i.test(name);
export const isScript = (name: string): boolean => /\.(uc|uci|inc)$/i.test(name);
export const isSheet = (name: string): boolean => /\.(csv|tsv|xlsx|ods)$/i.test(name);
export const isWorkbook = (name: string): boolean => /\.(xlsx|ods)$/i.test(name);
export const isSameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();
export const stemOf = (name: string): string => name.replace(/\.[^.]*$/, "");
export const textOf = (file: ProjectFile): string => ("text" in file ? file.text : "");

/** Why a file cannot have this name, if it cannot. */
export function refusalOf(name: string): string | undefined {
  if (/[/\\]|^\./.test(name)) return `${name}: a name cannot start with a dot, or have a slash in it`;
  if (isScript(name) || isSheet(name) || name === MANIFEST || /\.(ini|int)$/i.test(name)) return undefined;
  return `${name}: expected a sheet (.xlsx, .ods, .csv or .tsv), a script (.uc or .uci), settings (.ini or .int), or ${MANIFEST}`;
}

export const pathOf = (name: string): string => `${PACKAGE}/${name}`;

export function fileAt(project: Project, path: string): ProjectFile | undefined {
  // A package can have any name. The built-in ones have their files in a further folder.
  const name = path.slice(path.indexOf("/") + 1);
  return project.files.find((file) => file.name === name);
}

export function sourcesOf({ files }: Project): Sources {
  const imports = files.flatMap((file) => [...textOf(file).matchAll(/^\s*#exec\b.*\bFILE=(?:"([^"]*)"|(\S+))/gim)]);
  const isImported = (name: string): boolean => imports.some((match) => isSameName(match[1] ?? match[2] ?? "", name));
  const names = files.map((file) => file.name);
  const loneSheets = names.filter((name) => isSheet(name) && !isImported(name));
  const hasPackage = names.some(isClass) || loneSheets.length === 0;
  return {
    files: files.map(({ name, ...content }) => ({ path: pathOf(name), ...content })),
    paths: [...(hasPackage ? [PACKAGE] : []), ...loneSheets.map(pathOf)],
  };
}

export function newFile(name: string): ProjectFile {
  if (isClass(name)) return { name, text: `class ${stemOf(name)} extends Object;\n\n` };
  const headings = ["Label", "Speaker", "Text", "Choice", "If", "Do", "Goto"];
  return { name, text: isSheet(name) ? headings.join(/\.tsv$/i.test(name) ? "\t" : ",") : "" };
}

/** The editor has one kind of line end, and offsets must agree with it. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Reads JSON from a link or from storage, which can hold anything. */
export function parseProject(json: string): Project {
  const { title, files } = JSON.parse(json) as Record<string, unknown>;
  if (typeof title !== "string" || !Array.isArray(files) || files.length === 0) throw new Error("it has no files");
  const parseFile = ({ name, text, bytes }: Record<string, unknown>): ProjectFile => {
    if (typeof name !== "string" || refusalOf(name)) throw new Error("one of its files has a bad name");
    if (typeof text === "string") return { name, text: withPlainLineEnds(text) };
    if (typeof bytes === "string" && isSheet(name)) return { name, bytes };
    throw new Error(`${name} has no content`);
  };
  return { title, files: files.map(parseFile) };
}

export const jsonOf = ({ title, files }: Project): string => JSON.stringify({ title, files });
