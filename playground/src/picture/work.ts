/** In characters of code run for one pixel or vertex. */
const MOST_WORK = 4_000_000;
/** Past these, the browser's compiler is what takes long. */
const MOST_CHARACTERS = 150_000;
const MOST_ELEMENTS = 8192;

/** How Chamfer ends a loop that it cannot show to end. */
const LOOP_GUARD = /^\s*if \(\w+ == 2147483647\) \{$/m;
const COUNTED_LOOP = /^\s*for \([\w ]+ = ([^;]+); \w+ [<>!=]=? ([^;]+); (?:\w+ [+-]= ([^;]+)|\+\+\w+)\) \{$/;
const LOOP = /^\s*(for|while|do)\b/;
const FUNCTION = /^\S[^(=]* (\w+)\(/;
const STRUCT = /^\s*struct (\w+) \{$/;
const VARIABLE = /\b(\w+) \w+(?:\[(\d+)\])?(?:;| =)/;
const CALL = /\b(\w+)\(/g;

/**
 * Whether a shader might keep the GPU or its driver busy for long, which a page has no way to interrupt.
 * It must be Chamfer's ESSL, which has no macros, one statement a line, and its constants folded.
 */
export function mayRunLong(essl: string): boolean {
  if (essl.length > MOST_CHARACTERS || LOOP_GUARD.test(essl)) return true;
  const lines = essl.split("\n");
  return hasLongFunction(lines) || hasHugeVariable(lines);
}

function hasLongFunction(lines: string[]): boolean {
  const workOf = new Map<string, number>();
  const repeats: number[] = [];
  let current = "";
  for (const line of lines) {
    const declared = FUNCTION.exec(line)?.[1];
    const calls = declared ? [] : Array.from(line.matchAll(CALL), ([, name = ""]) => workOf.get(name) ?? 0);
    const times = repeats.at(-1) ?? 1;
    current = declared ?? current;
    const work = times * calls.reduce((sum, call) => sum + call, line.trim().length);
    workOf.set(current, (workOf.get(current) ?? 0) + work);

    if (line.trimStart().startsWith("}")) repeats.pop();
    if (line.endsWith("{")) repeats.push((repeats.at(-1) ?? 1) * tripsOf(line));
  }
  return [...workOf.values()].some((work) => Number.isNaN(work) || work > MOST_WORK);
}

function tripsOf(line: string): number {
  if (!LOOP.test(line)) return 1;
  const [, first = "", last = "", step = "1"] = COUNTED_LOOP.exec(line) ?? [];
  return Math.abs((parseFloat(last) - parseFloat(first)) / parseFloat(step)) + 1 || Infinity;
}

function hasHugeVariable(lines: string[]): boolean {
  const elementsOf = new Map<string, number>();
  let struct: string | undefined;
  return lines.some((line) => {
    struct = line.includes("}") ? undefined : (STRUCT.exec(line)?.[1] ?? struct);
    const [, type, length = "1"] = VARIABLE.exec(line) ?? [];
    if (!type) return false;
    const elements = (elementsOf.get(type) ?? 1) * Number(length);
    if (struct) elementsOf.set(struct, (elementsOf.get(struct) ?? 0) + elements);
    return elements > MOST_ELEMENTS;
  });
}
