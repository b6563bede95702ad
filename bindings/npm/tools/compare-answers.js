// compare-answers PROGRAM [TARGET[,-O]]... < REQUESTS
//
// Gives each request of `batch` to the native program and to `compile`, and lists those whose answers
// differ. With targets, each request goes to each in turn; `none` only checks it.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";

import { compile } from "chamfer";

const [program = "chamfer", ...targets] = process.argv.slice(2);
const variants = targets.map((target) => {
  const [to, flag] = target.split(",");
  return { to: to === "none" ? undefined : to, optimize: flag === "-O" };
});

const native = spawn(program, ["batch"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: native.stdout })[Symbol.asyncIterator]();
let count = 0;
let differences = 0;
for await (const line of createInterface({ input: process.stdin })) {
  for (const variant of variants.length > 0 ? variants : [{}]) {
    const request = { ...JSON.parse(line), ...variant };
    native.stdin.write(`${JSON.stringify(request)}\n`);
    const [ours, theirs] = await Promise.all([compile(request).catch(String), answers.next()]);
    count += 1;
    if (!isDeepStrictEqual(ours, JSON.parse(theirs.value))) {
      differences += 1;
      console.log(JSON.stringify({ id: request.id, ...variant, failure: typeof ours === "string" ? ours : undefined }));
    }
  }
}
native.stdin.end();
console.log(`${differences} of ${count} answers differ`);
process.exitCode = differences > 0 || count === 0 ? 1 : 0;
