import assert from "node:assert/strict";
import { BLUE, essl100, GREEN, linkTo, RED } from "./playground";
import { OWN_PROFILE, visit } from "./site";

const red = essl100("1.0, 0.0, 0.0");
const green = essl100("0.0, 1.0, 0.0");

const BAD_LINKS = [
  { hash: "#elsewhere", reason: "not a link of this playground" },
  { hash: linkTo({ fragment: red }).slice(0, -9), reason: "damaged" },
  { hash: linkTo({ fragment: " ".repeat(20_000_000) }), reason: "larger than 256 KiB" },
  { hash: "#v1=%%%", reason: "damaged" },
  { hash: `#v1=${"A".repeat(600_000)}`, reason: "larger than 256 KiB" },
  { hash: linkTo({ fragment: ["not", "text"] }), reason: "holds no shader" },
];

visit("a bad link gives a message, and leaves the open shader alone", async (playground) => {
  await playground.page.goto(`${playground.site}#v1=`);
  await playground.sees("This link cannot be opened");
  await playground.checked();
  await playground.type(green);
  for (const { hash, reason } of BAD_LINKS) {
    await playground.page.goto(playground.site + hash);
    await playground.sees(reason);
  }
  await playground.shows(GREEN);
});

visit("a link's fields of the wrong kind are passed over", async (playground) => {
  const fragment = essl100("constructor, 0.0, toString", "uniform float constructor, toString;");
  const values = { toString: ["1"], ["__proto__"]: [1] };
  await playground.page.goto(
    playground.site + linkTo({ fragment, values, vertex: 3, mesh: "constructor", preset: {} }),
  );
  await playground.checked();
  await playground.shows([128, 0, 128]);
});

visit("typed work outlasts a reload, an example, a link and the tab", async (playground) => {
  const { page } = playground;
  const showsWork = async () => {
    await playground.sees("0.0, 1.0, 0.0", playground.editor());
    await playground.checked();
    await playground.shows(GREEN);
  };
  await playground.open({ fragment: red });
  await playground.editor().press("ControlOrMeta+a");
  await page.keyboard.insertText(green);
  await page.reload();
  await showsWork();

  await playground.pick("Example or draft", "Starter");
  await playground.press("Go back to them");
  await showsWork();

  await page.goto(playground.site + linkTo({ fragment: essl100("0.0, 0.0, 1.0") }));
  await playground.sees("Your edits are kept");
  await playground.checked();
  await playground.shows(BLUE);
  await page.goBack();
  await showsWork();

  await page.goto("about:blank");
  await playground.open({ fragment: red });
  await playground.shows(RED);
  const drafts = await page.locator("optgroup[label='Your drafts'] option").allTextContents();
  assert.equal(drafts.length, 1);
  await playground.pick("Example or draft", String(drafts));
  await showsWork();
});

visit(
  "with storage blocked, the address keeps the work",
  async (playground) => {
    const { page } = playground;
    await page.addInitScript(
      "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
    );
    await playground.open({ fragment: red });
    const before = page.url();
    await playground.type(green);
    await page.waitForURL((url) => url.href !== before);
    await page.reload();
    await playground.checked();
    await playground.shows(GREEN);
  },
  OWN_PROFILE,
);
