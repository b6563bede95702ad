/** In characters of code run for one pixel or vertex. */
const MOST_WORK = 4_000_000;

/** How Chamfer ends a loop that it cannot show to end. */
const LOOP_GUARD = /^\s*if \(\w+ == 2147483647\) \{$/m;
const COUNTED_LOOP = /^\s*for \([\w ]+ = ([^;]+); \w+ [<>!=]=? ([^;]+); \w+ [+-]= ([^;]+)\) \{$/;
const LOOP = /^\s*(for|while|do)\b/;
const FUNCTION = /^\S[^(=]* (\w+)\(/;
const CALL = /\b(\w+)\(/g;

/**
 * Whether a shader might keep the GPU busy for long, which a page has no way to interrupt.
 * It must be Chamfer's ESSL, which has no macros, one statement a line, and its constants folded.
 */
export function mayRunLong(essl: string): boolean {
  if (LOOP_GUARD.test(essl)) return true;
  const workOf = new Map<string, number>();
  const repeats: number[] = [];
  let current = "";
  for (const line of essl.split("\n")) {
    const declared = FUNCTION.exec(line)?.[1];
    const calls = declared ? [] : Array.from(line.matchAll(CALL), ([, name = ""]) => workOf.get(name) ?? 0);
    const times = repeats.at(-1) ?? 1;
    current = declared ?? current;
    const work = times * calls.reduce((sum, call) => sum + call, line.trim().length);
    workOf.set(current, (workOf.get(current) ?? 0) + work);

    if (line.trimStart().startsWith("}")) repeats.pop();
    if (line.endsWith("{")) repeats.push((repeats.at(-1) ?? 1) * tripsOf(line));
  }
  return [...workOf.values()].some((work) => work > MOST_WORK);
}

function tripsOf(line: string): number {
  if (!LOOP.test(line)) return 1;
  const [first = NaN, last = NaN, step = NaN] = COUNTED_LOOP.exec(line)?.slice(1).map(parseFloat) ?? [];
  return Math.abs((last - first) / step) + 1 || Infinity;
}
