/** Comments, which an imported shader loses before its includes are looked for. */

const OPENING = /\/\/[^\r\n]*|\/\*/g;
const BRACKET = /\/\*|\*\//g;
const CLOSING = /\*\//g;

/** It stands in for each character of a comment until the includes are in, so that offsets hold. */
export const BLANK = "\0";

export interface Syntax {
  /** Whether block comments nest, as in WGSL. */
  nests: boolean;
  /** Whether a line comment is to stay. */
  keeps(comment: string): boolean;
}

export function withCommentsBlanked(text: string, { nests, keeps }: Syntax): string {
  let blanked = "";
  let done = 0;
  for (let opening; (opening = firstFrom(OPENING, text, done)); ) {
    const isBlock = opening[0] === "/*";
    const afterOpening = opening.index + opening[0].length;
    const end = isBlock ? blockEnd(text, afterOpening, nests) : afterOpening;
    if (end === undefined) {
      break;
    }
    const isKept = !isBlock && keeps(opening[0]);
    blanked += text.slice(done, opening.index) + (isKept ? opening[0] : BLANK.repeat(end - opening.index));
    done = end;
  }
  return blanked + text.slice(done);
}

/** Each comment becomes a space, and the ends and the runs of empty lines go. */
export function tidied(text: string): string {
  const lines = text.replace(/\0+/g, " ").split(/\r\n|\r|\n/);
  const trimmed = lines.map((line) => line.trimEnd()).join("\n");
  return trimmed.replace(/\n{3,}/g, "\n\n").trim();
}

function blockEnd(text: string, start: number, nests: boolean): number | undefined {
  let at = start;
  for (let depth = 1; depth > 0; ) {
    const bracket = firstFrom(nests ? BRACKET : CLOSING, text, at);
    if (!bracket) {
      return undefined;
    }
    depth += bracket[0] === "/*" ? 1 : -1;
    at = bracket.index + bracket[0].length;
  }
  return at;
}

function firstFrom(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
