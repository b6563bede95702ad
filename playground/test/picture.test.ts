import assert from "node:assert/strict";
import { BLUE, essl100, essl300, GREEN, RED } from "./playground";
import { OWN_PROFILE, visit } from "./site";

visit("each example draws a picture of its own", async (playground) => {
  await playground.page.goto(playground.site);
  await playground.checked();
  const titles = await playground.page.locator("optgroup option").allTextContents();
  const pictures = new Set<string>();
  for (const title of titles.filter((title) => !["Mistakes to fix", "Histogram (compute)"].includes(title))) {
    await playground.pick("Example or draft", title);
    assert.equal(await playground.page.locator("#verdict").innerText(), "No problems", title);
    const [middle, corner] = [await playground.pixel(0.56, 0.4), await playground.pixel(0.02, 0.02)];
    assert.notDeepEqual(middle, corner, title);
    pictures.add(String(middle));
  }
  assert.equal(pictures.size, 6);
});

visit("the version picks the context, with its extensions and renamed uniforms", async (playground) => {
  const derivatives = "#extension GL_OES_standard_derivatives : require\n";
  const fragment = derivatives + essl100("dFdx(gl_FragCoord.x), 0.0, 0.0");
  await playground.open({ fragment, values: { "_1a._2b": [0, 1, 0] } });
  await playground.sees("WebGL 1", playground.field("Picture"));
  await playground.shows(RED);

  await playground.type(essl300("_1a._2b", "struct S { vec3 _2b; }; uniform S _1a;"));
  await playground.sees("WebGL 2", playground.field("Picture"));
  await playground.shows(GREEN);
});

visit("resolution, mouse and time are fed, and time stands still under reduced motion", async (playground) => {
  const declarations = "uniform vec2 u_resolution, u_mouse; uniform float uTime;";
  await playground.open({
    fragment: essl100("gl_FragCoord.x / u_resolution.x, u_mouse.y / u_resolution.y, sign(uTime)", declarations),
  });
  await playground.shows([64, 128, 0], 0.25);
  await playground.page.getByRole("application").press("ArrowUp");
  await playground.shows([191, 138, 0], 0.75);

  await playground.press("Play");
  await playground.sees(/^(?!0\.0)\d+\.\d s$/);
  await playground.press("Pause");
  assert.equal((await playground.pixel())[2], 255);
  await playground.press("Restart");
  await playground.shows([128, 128, 0]);
});

visit("a mesh's attributes and matrices are fed by their names", async (playground) => {
  const vertex = `#version 300 es
    in vec3 a_position, aNormal; in ivec2 unknown; in mat2 alsoUnknown;
    uniform mat4 u_mvp; uniform mat3 normalMatrix;
    out vec3 facing;
    void main() {
      facing = normalMatrix * aNormal * alsoUnknown[1][1] + float(unknown.x);
      gl_Position = u_mvp * vec4(a_position, 1.0);
    }`;
  await playground.open({ vertex, fragment: essl300("step(0.5, facing)", "in vec3 facing;") });
  await playground.shows(BLUE, 0.02, 0.02);

  await playground.pick("Mesh", "Sphere");
  await playground.shows(BLUE);
  await playground.shows([0, 255, 255], 0.5, 0.78);
  await playground.shows([14, 16, 21], 0.02, 0.02);
});

visit("every kind of sampler has a texture", async (playground) => {
  const declarations = `uniform sampler2D a[2]; uniform samplerCube b; uniform lowp sampler3D c;
    uniform lowp usampler2DArray d; uniform lowp isampler2D e; uniform lowp sampler2DShadow f; const vec3 p = vec3(0.05);`;
  const filtered = "texture(a[1], p.xy).r * texture(b, p).r * texture(c, p).r";
  const others = "float(texture(d, p).r) * float(texture(e, p.xy).r), texture(f, p)";
  await playground.open({ fragment: essl300(`sign(vec3(${filtered}, ${others}))`, declarations) });
  await playground.shows([255, 255, 255]);
});

visit("the picture comes back with a lost context", async (playground) => {
  await playground.open({ fragment: essl300("tint", "uniform B { vec3 tint; };"), values: { tint: [0, 1, 0] } });
  const switchboard = await playground.page
    .locator("canvas")
    .evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"));
  await switchboard.evaluate((extension) => extension?.loseContext());
  await playground.sees("The WebGL context is lost");
  await switchboard.evaluate((extension) => extension?.restoreContext());
  await playground.shows(GREEN);
});

visit("a shader that may run long waits to be allowed", async (playground) => {
  const looping = (loops: string) =>
    essl300("f(), 0.0, 0.0", `uniform int n; float f() { float x; ${loops} x += 1.0; return x; }`);
  const doubling = Array.from({ length: 24 }, (_, n) => `float f${n + 1}(float x) { return f${n}(f${n}(x)); }`);
  await playground.open({ fragment: looping("while (x > -1.0)") });
  await playground.sees("may run for long");
  assert.equal(await playground.page.locator("canvas").count(), 0);

  for (const fragment of [
    looping("for (int i = 0; i < 9000; i++) for (int j = 0; j < 9000; j++)"),
    essl300("f24(0.5), 0.0, 0.0", `float f0(float x) { return sin(x); }\n${doubling.join("\n")}`),
    essl300("0.0, 1.0, 0.0", "struct S { float a, b[200]; }; uniform S unused[900];"),
    looping("for (int i = 0; i < n; i++)"),
  ]) {
    await playground.type(fragment);
    await playground.sees("may run for long");
    assert.equal(await playground.page.locator("canvas").count(), 0);
  }
  await playground.press("Draw it anyway");
  await playground.shows(RED);
});

visit("short loops and small arrays are drawn at once", async (playground) => {
  const sum = "float f() { float a[8]; for (int i = 7; i >= 0; i--) a[7] += 0.125; return a[7]; }";
  await playground.open({ fragment: essl300("f(), 0.0, 0.0", sum) });
  await playground.shows(RED);
});

visit("a shader that WebGL will not draw is said to be so", async (playground) => {
  await playground.open({ fragment: essl300("1.0, 0.0, 0.0") });
  await playground.type("#version 300 es\nout ivec4 o; void main() { o = ivec4(1); }");
  await playground.sees(/cannot draw to a canvas.*last good picture/);
  await playground.shows(RED);
});

visit(
  "with no WebGL, shaders are still checked",
  async (playground) => {
    await playground.page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    await playground.open({ fragment: essl300("1.0, 0.0, 0.0") });
    await playground.sees("No problems");
    await playground.sees("This browser has no WebGL 2");
  },
  OWN_PROFILE,
);
