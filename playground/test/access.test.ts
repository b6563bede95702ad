import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { essl300 } from "./playground";
import { visit } from "./site";

const LEAST_CONTRAST = 4.5;
const LONG_NAME = "aVeryLongName".repeat(6);
const fragment = essl300(
  `m[0].xyz * tint.rgb * ${LONG_NAME}`,
  `uniform mat4 m; uniform vec4 tint; uniform float ${LONG_NAME}; // A note`,
);

function isFocused(control: Locator): Promise<boolean> {
  return control.evaluate((node) => node.matches(":focus"));
}

function luminance(colour: string): number {
  const [red = NaN, green = NaN, blue = NaN] = (colour.match(/[\d.]+/g) ?? []).map((channel) => {
    const value = Number(channel) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

visit("Tab reaches every control in turn, and changes no text on its way", async (playground) => {
  const { page } = playground;
  await playground.open({ fragment: essl300("gain, 0.0, 0.0", "uniform float gain;") });
  const text = await playground.editor().innerText();
  const stops = [
    ["combobox", "Example or draft"],
    ["button", "Dark theme"],
    ["button", "Copy link"],
    ["tab", "Fragment"],
    ["combobox", "Preset"],
    ["textbox", "Fragment shader"],
    ["button", "Play"],
    ["button", "Restart"],
    ["combobox", "Mesh"],
    ["application", "The picture"],
    ["tab", "Uniforms"],
    ["slider", "gain"],
    ["spinbutton", "gain"],
  ] as const;
  for (const [role, name] of stops) {
    await page.keyboard.press("Tab");
    assert.ok(await isFocused(page.getByRole(role, { name })), name);
  }
  assert.equal(await playground.editor().innerText(), text);

  await page.getByRole("tab", { name: "Uniforms" }).press("ArrowRight");
  await playground.sees("Attributes");
});

visit("Tab indents once the user has typed, and Escape lets it leave", async (playground) => {
  const { keyboard } = playground.page;
  await playground.open({ fragment: "" });
  await playground.field("Preset").focus();
  for (const key of ["Tab", ";", "Tab", "Escape", "Tab"]) await keyboard.press(key);
  assert.equal(await playground.editor().innerText(), "    ;");
  assert.equal(await isFocused(playground.editor()), false);
});

visit(
  "the theme follows the system and the switch, and text is readable in both",
  async (playground) => {
    const { page } = playground;
    const panel = async () =>
      luminance(await page.locator("#source").evaluate((node) => getComputedStyle(node).backgroundColor));
    const assertReadable = async () => {
      const texts = page.locator("#source :is(span, p, code, label, .cm-line, .cm-gutterElement, button):visible");
      const colours = await texts.evaluateAll((nodes) => nodes.map((node) => getComputedStyle(node).color));
      assert.ok(new Set(colours).size >= 6, "The code is coloured.");
      const behind = (await panel()) + 0.05;
      for (const colour of new Set(colours)) {
        const ratio = (luminance(colour) + 0.05) / behind;
        assert.ok(Math.max(ratio, 1 / ratio) >= LEAST_CONTRAST, colour);
      }
    };

    await playground.open({ fragment: `${fragment}\nfloat x = sin(y);` });
    assert.ok((await panel()) < 0.1);
    await assertReadable();
    await playground.press("Dark theme");
    await page.reload();
    await playground.checked();
    assert.ok((await panel()) > 0.9);
    await assertReadable();
  },
  { colorScheme: "dark" },
);

visit(
  "on a phone, nothing scrolls sideways and no control is cut off",
  async (playground) => {
    const { page } = playground;
    await playground.open({ fragment });
    for (const tab of ["Output", "Reflection", "Uniforms"]) {
      await playground.tab(tab);
      if (tab === "Uniforms") await playground.type(`${fragment}\nfloat x = ${LONG_NAME}2;`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, tab);
      const controls = page.locator("button, select, input, canvas");
      const edges = await controls.evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().right));
      assert.ok(Math.max(...edges) <= 375 - 8, tab);
    }
  },
  { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true },
);
