import { fromBase64, toBase64Url } from "../page/base64";
import { toSketch, type Sketch } from "./sketch";

const PREFIX = "#v1=";
const MOST_BYTES = 256 * 1024;
const TOO_LARGE = `it is larger than ${MOST_BYTES / 1024} KiB`;
const DAMAGED = "it is damaged, or was cut short";

/** The fragment of a URL: the sketch as JSON, deflated, in base64url. */
export async function encodeLink(sketch: Sketch): Promise<string> {
  const json = new Blob([JSON.stringify(sketch)]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const deflated = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  return PREFIX + toBase64Url(new Uint8Array(await deflated.arrayBuffer()));
}

export async function decodeLink(hash: string): Promise<Sketch> {
  if (!hash.startsWith(PREFIX)) throw new Error("it is not a link of this playground");
  if (hash.length > 2 * MOST_BYTES) throw new Error(TOO_LARGE);
  let data: unknown;
  try {
    data = JSON.parse(await inflate(fromBase64(hash.slice(PREFIX.length))));
  } catch (cause) {
    throw new Error(cause instanceof RangeError ? TOO_LARGE : DAMAGED, { cause });
  }
  return toSketch(data);
}

/** Stops at the limit, since a short link can inflate to a thousand times its size. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new RangeError(TOO_LARGE);
    }
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
