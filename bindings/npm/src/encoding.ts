/** A request as the bytes that a module takes. */

type Fields = Record<string, unknown>;

/** Room for nearly any request. A new buffer for each would add a twentieth to the time. */
const SCRATCH_BYTES = 256 << 10;

const encoder = new TextEncoder();
let scratch: Uint8Array | undefined;

export function whole(request: Fields): Uint8Array {
  return encoder.encode(JSON.stringify(request));
}

/**
 * The request with its texts empty, the vertex shader's text, and the fragment shader's. Their way through
 * JSON would add a fifth to the time. The bytes last until the next call.
 */
export function inParts(request: Fields): [Uint8Array, Uint8Array, Uint8Array] {
  let room = (scratch ??= new Uint8Array(SCRATCH_BYTES));
  const encode = (text: string): Uint8Array => {
    const { read, written } = encoder.encodeInto(text, room);
    const bytes = read === text.length ? room.subarray(0, written) : encoder.encode(text);
    room = room.subarray(written);
    return bytes;
  };

  const rest = { ...request };
  const take = (field: string): Uint8Array => {
    const text = request[field];
    if (typeof text !== "string") {
      return encode("");
    }
    rest[field] = "";
    return encode(text);
  };
  const isProgram = request.source == null;
  const vertex = take(isProgram ? "vertex" : request.stage === "vertex" ? "source" : "with");
  const fragment = take(isProgram ? "fragment" : request.stage === "vertex" ? "with" : "source");
  return [encode(JSON.stringify(rest)), vertex, fragment];
}
