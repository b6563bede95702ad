import assert from "node:assert/strict";
import { essl100, essl300, GREEN, RED } from "./playground";
import { OWN_PROFILE, visit } from "./site";

visit("a mistake is underlined, listed and fixed, while the last good picture stays", async (playground) => {
  const { page } = playground;
  await playground.open({ fragment: essl100("1.0, 0.0, 0.0") });
  await playground.type(
    essl100("0.0, gren, 0.0", "// é, 漢 and 🙂 take more bytes than columns\nconst float green = 1.0;"),
  );

  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "gren");
  assert.match(await playground.field("Problems").innerText(), /no variable gren.*fragment:4.*did you mean green/s);
  await playground.sees("This is the last good picture");
  await playground.shows(RED);

  await playground.press("Fix");
  await playground.sees("No problems");
  await playground.shows(GREEN);
  assert.equal(await page.getByText("last good picture").count(), 0);

  await page.keyboard.press("ControlOrMeta+z");
  await playground.sees("1 error");
});

visit("a link error leads to the other stage", async (playground) => {
  const vertex = "attribute vec4 position;\nvoid main() { gl_Position = position; }";
  await playground.open({ vertex, fragment: essl100("shade", "varying vec3 shade;") });
  await playground.sees("the vertex shader has no varying shade");

  await playground.press("declare it in the vertex shader");
  await playground.page.keyboard.insertText("HERE");
  assert.match(await playground.editor("Vertex").innerText(), /void HEREmain/);
});

visit("Shadertoy code is offered its preset, and a fix of several edits is made whole", async (playground) => {
  const fragment = "void mainImage(out vec4 c, vec2 p) {\r\n  c = 1;\r\n}";
  await playground.open({ fragment });
  await playground.press("Use the Shadertoy preset");
  await playground.checked();
  await playground.press("Fix");
  await playground.sees("No problems");
  await playground.shows([255, 255, 255]);
});

visit("the keys alone mend the example with mistakes", async (playground) => {
  await playground.open({ fragment: essl300("1.0, 0.0, 0.0") });
  await playground.pick("Example or draft", "Mistakes to fix");
  await playground.editor().focus();
  for (const verdict of ["3 errors", "2 errors", "1 error", "No problems"]) {
    await playground.page.keyboard.press("F8");
    await playground.page.keyboard.press("ControlOrMeta+.");
    await playground.sees(verdict);
  }
  assert.match(await playground.editor().innerText(), /mix\(skyColor/);
});

visit("markup in a shader or a link stays text, and the policy refuses an inline script", async (playground) => {
  const { page } = playground;
  const markup = "<img id=planted src=x onerror=alert(1)>";
  await playground.open({ fragment: `#error ${markup}\n// </script>${markup}`, values: { [markup]: [1] } });
  await playground.tab("Output");
  await playground.sees(/<img id.*planted/, playground.field("Problems"));
  await playground.sees(/<img id.*planted/, page.locator("#output"));
  assert.equal(await page.locator("#planted").count(), 0);

  // In a page of its own, whose complaint to the console is not a fault.
  const other = await page.context().browser()?.newPage();
  assert.ok(other);
  await other.emulateMedia({ reducedMotion: "reduce" });
  await other.goto(page.url());
  await assert.rejects(other.addScriptTag({ content: "document.title = 'ran'" }), /Content Security Policy/);
  await other.close();
});

visit(
  "a compiler that fails to load says so, and is tried again at the next edit",
  async (playground) => {
    await playground.page
      .context()
      .route("**/*.wasm", (route) => route.fulfill({ contentType: "text/html" }), { times: 1 });
    await playground.open({ fragment: essl100("1.0, 0.0, 0.0") });
    await playground.sees("The compiler stopped");
    await playground.type(essl100("0.0, 1.0, 0.0"));
    await playground.shows(GREEN);
  },
  OWN_PROFILE,
);
