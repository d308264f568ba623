// A whole project in the fragment of an address, which a browser sends to no server.

import { fromBase64, toBase64 } from "./base64";
import { type Project, jsonOf, parseProject } from "./project";

const PREFIX = "#code=";

/** A short link can unpack to a thousand times its size. */
const MOST_BYTES = 16 << 20;

export async function fragmentOf(project: Project): Promise<string> {
  const packed = new Blob([jsonOf(project)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const holdsProject = (fragment: string): boolean => fragment.startsWith(PREFIX);

export async function projectIn(fragment: string): Promise<Project> {
  const packed = fromBase64(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error("it is too large");
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return parseProject(await new Response(unpacked).text());
}
