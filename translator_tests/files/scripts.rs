//! How the text of a shader is worked out from a script.

use insta::assert_snapshot;

use super::check;
use crate::support::project::Project;

/// Makes `send`, which gives a text to the browser as a vertex shader.
const SEND: &str =
    "\nfunction send(text) { gl.shaderSource(gl.createShader(gl.VERTEX_SHADER), text); }";

/// The messages of the errors, and then how many shaders were checked whole and in part.
pub(super) fn outcome(files: &[(&str, &str)]) -> String {
    let run = Project::with(files).run("check --list --format short .");
    let printed = format!("{}{}", run.text(), run.stderr);
    let mut parts: Vec<&str> =
        printed.lines().filter_map(|line| Some(line.split_once(": error: ")?.1)).collect();
    let is_partial = printed.contains("checked in part");
    parts.extend(is_partial.then_some("in part"));
    parts.extend(printed.contains("is not read").then_some("not read"));
    parts.join("; ")
}

/// Each script makes `text` exactly `void main() { found; }`, but for blanks.
#[rustfmt::skip]
const SAME_TEXT: &[&str] = &[
    r#"const text = "void main() {\n" + 'found;' + `}`;"#,
    r#"const text = "void\x20main() { \u0066oun\u{64}; \
}";"#,
    "const name = 'found', text = `void main() { ${name}; }`;",
    "const text = ['void main() {', 'found;', '}'].join('\\n');",
    "const body = ['found;'], text = ['void main() {', ...body].concat('}').join('');",
    "const lines = ['void main() {']; lines.push('found;', '}'); const text = lines.join(' ');",
    "let text = 'void main() {'; text += 'found;'; text = text + '}';",
    "let text = 'lost'; text = 'void main() { found; }';",
    "let text = null; function load() { text = 'void main() { found; }'; }",
    "const text = 'void main() {'.concat('found;', '}');",
    "const text = 'void main() { NAME; }'.replace('NAME', 'found');",
    "const text = 'void main() { f__nd; }'.replace(/F__/gi, 'fou');",
    "const text = 'void main() { fxund; }'.replaceAll('x', 'o');",
    "const text = 'void main() { f$und; }'.split('$').join('o');",
    "let text = 'void main() { found; }'; if (!text.startsWith('void')) text = 'lost' + text;",
    "let text = 'void main() { found; }'; if (text.indexOf('main') < 0) text += 'lost';",
    "let text = 'void main() { found; }'; if (/^#version/.test(text)) text += 'lost';",
    r"const text = 'void main() { fou; }'.replace(/main\(\) { (\w+)/, 'main() { $1nd');",
    "const name = 'lost'; { const name = 'found'; var text = `void main() { ${name}; }`; }",
    "const names = { a: { b: 'found' } }, { a: { b } } = names, text = `void main() { ${b}; }`;",
    "const names = { ...{ a: 'lost' }, ...{ a: 'found' } }, text = `void main() { ${names['a']}; }`;",
    "const names = {}; names.a = 'found'; const text = `void main() { ${names.a}; }`;",
    "const [, name] = ['lost', 'found'], text = `void main() { ${name}; }`;",
    "class A { static word = 'found'; } const text = `void main() { ${A.word}; }`;",
    "class A { word = 'found'; make() { return `void main() { ${this.word}; }`; } } const text = new A().make();",
    "enum Word { A = 'found' } const text = `void main() { ${Word.A as string}; }` satisfies string;",
    "const wrap = (body, end = '}') => `void main() { ${body} ${end}`, text = wrap('found;');",
    "function pick(kind) { if (kind === 1) return 'lost'; return 'found'; } const text = `void main() { ${pick(2)}; }`;",
    "const isFast = false, text = `void main() { ${!isFast ? 'found' : 'lost'}; }`;",
    "const text = glsl`void main() { ${String.raw`found`}; }`;",
];

#[test]
fn strings_are_put_together_as_javascript_does() {
    for script in SAME_TEXT {
        let script = format!("{script}\nsend(text);{SEND}");
        assert_eq!(outcome(&[("a.ts", &script)]), "there is no variable `found`", "{script}");
    }
}

#[test]
fn numbers_are_printed_as_javascript_does() {
    let cases = [
        ("2.0", "expected `float`, found `int`"),
        ("1 / 4", ""),
        ("2 + 3 * -2", "expected `float`, found `int`"),
        ("(2).toFixed(1)", ""),
        ("Math.floor(2.5)", "expected `float`, found `int`"),
        ("Math.PI", ""),
        ("1e21", ""),
        ("1e-7", ""),
        ("'a' + (2.5).toFixed(0)", "there is no variable `a3`"),
    ];
    for (number, expected) in cases {
        let script = format!("send(`void main() {{ gl_PointSize = ${{{number}}}; }}`);{SEND}");
        assert_eq!(outcome(&[("a.js", &script)]), expected, "{number}");
    }
}

/// In each, `name` is not sure to be `lost`.
#[rustfmt::skip]
const UNSURE: &[&str] = &[
    "let name = 'lost'; function rename() { name = other(); } USE",
    "let name = 'lost'; for (const next of names) { USE name = next; }",
    "let name = 'lost'; names.forEach((next) => { name = next; }); USE",
    "let name = 'lost'; [name] = names; USE",
    "let name = 'lost'; setTimeout(() => { USE }); name = other();",
    "const all = { name: 'lost' }; function rename() { all.name = other(); } const { name } = all; USE",
    "const all = { name: 'lost' }; all[key] = other(); const { name } = all; USE",
    "const { name } = { name: 'lost', ...other }; USE",
    "const parts = ['lost']; parts.reverse(); const name = parts.join(''); USE",
    "const name = 'lost'.replace(/(?=l)/, 'a'); USE",
    "export function make(name = 'lost') { USE }",
    "const name = 'lost'; for (const name of names) { USE }",
    "const name = 'lost'; try { other(); } catch (name) { USE }",
    "const name = next(); function next() { return next(); } USE",
    "const name = other, other = name; USE",
    "const code = 'a;', name = code[0] === 'b' ? 'lost' : 'gl_Position'; USE",
];

#[test]
fn what_may_be_changed_is_a_hole() {
    for script in UNSURE {
        let script = script.replace("USE", "send(`void main() { ${name}; gl_PointSize = 1; }`);");
        let found = outcome(&[("a.js", &format!("{script}{SEND}"))]);
        assert_eq!(found, "expected `float`, found `int`; in part", "{script}");
    }
}

#[test]
fn a_condition_takes_the_same_side_everywhere() {
    let both =
        "send(`${big ? 'float a;' : 'float b;'} void main() { ${!big ? 'b' : 'a'} = 1.0; }`);";
    let built = "let text = ''; if (big) text += 'float a;'; text += 'void main() {';
        if (big) { text += 'a = 1.0;'; } else { text += 'found;'; } send(text + '}');";
    // No run has both, or neither.
    let exclusive = "send(`${kind == 1 ? 'float a;' : ''}\n${kind == 2 ? 'float a;' : ''}
        void main() { a = 1.0; }`);";
    let outcome_of = |script: &str| outcome(&[("a.js", &format!("{script}{SEND}"))]);
    assert_eq!(outcome_of(both), "");
    assert_eq!(outcome_of(built), "there is no variable `found`");
    assert_eq!(outcome_of(exclusive), "in part");
}

#[test]
fn flags_that_a_script_may_define_hide_nothing() {
    let script = "send(`${fast ? '#define FAST' : ''}\n${soft ? '#define SOFT' : ''}
        void main() { found;\n#ifdef SOFT\ngl_PointSize = 1;\n#endif\n}`);";
    let found = outcome(&[("a.js", &format!("{script}{SEND}"))]);
    assert!(found.contains("there is no variable `found`"), "{found}");
    let found = outcome(&[("a.js", &format!("{}{SEND}", script.replace("found;", "")))]);
    assert!(found.contains("expected `float`, found `int` (with `SOFT` defined)"), "{found}");
}

#[test]
fn unknown_text_before_a_statement_may_declare_names() {
    for start in ["uniform float a;", "#define a 1.0\\n", "vec2 a;"] {
        let script =
            format!("send(head + '{start} void main() {{ a; other; gl_PointSize = 1; }}');{SEND}");
        assert_eq!(
            outcome(&[("a.js", &script)]),
            "expected `float`, found `int`; in part",
            "{start}"
        );
    }
}

#[test]
fn imports_are_followed_and_an_error_is_where_it_is_written() {
    let main = format!(
        "import head, {{ renamed }} from './lib';\nimport * as all from './lib/index.js';\n\
         import file from './a.glsl?raw';\nimport built from './b.js';\n\
         const {{ old }} = require('./old.cjs');\n\
         send(head + renamed + all.starred + file + built + old + 'void main() {{ a + b + c + d + e + f; }}');{SEND}"
    );
    let files = [
        ("main.js", main.as_str()),
        (
            "lib/index.js",
            "export default 'float a;';\nexport { b as renamed } from './b';\nexport * from './b';",
        ),
        ("lib/b.ts", "export const b = 'float b;', starred: string = 'float c = 1;';"),
        ("a.glsl", "float d;\n"),
        ("b.glsl", "float e;\n"),
        ("old.cjs", "module.exports = { old: 'float f;' };"),
    ];
    assert_snapshot!(check("main.js", &files), @"lib/b.ts:1:59: error: expected `float`, found `int`");
}

#[test]
fn a_file_is_read_however_a_script_names_it() {
    let names = [
        "glslify('./a.glsl')",
        "glsl.file('./a')",
        "(() => { const r = new XMLHttpRequest(); r.open('GET', 'a.glsl', false); return r.responseText; })()",
        "require('glslify')('./a.glsl')",
        "require('./a.glsl').default",
        "fs.readFileSync(__dirname + '/a.glsl', 'utf8')",
        "fs.readFileSync(path.join(__dirname, 'a.glsl')).toString()",
        "await (await fetch('a.glsl')).text()",
        "await fetch(new URL('./a.glsl', import.meta.url)).then((response) => response.text())",
    ];
    for name in names {
        let script = format!("send({name} + 'void main() {{ given + found; }}');{SEND}");
        let found = outcome(&[("a.js", &script), ("a.glsl", "float given;\n")]);
        assert_eq!(found, "there is no variable `found`", "{name}");
    }
}

#[test]
fn only_glsl_is_taken_for_a_shader() {
    let others = [
        "A shader needs void main() { ... }; add one",
        "Error: uniform float time; is missing",
        "@fragment fn main() -> @location(0) vec4<f32> { return vec4(1.0); }",
        "struct Light {",
        "float4 tint; void main(out float4 color : SV_Target) { color = tint; }",
        "#include <stdio.h>\nint main() { int a = b; }",
        "const source = 'void main() { lost; }';",
        "<script type=x-shader/x-vertex>void main() { lost; }</script>",
        "div { float: left; color: #fff; }",
        r"void\\s+main\\s*\\(\\)\\s*{",
    ];
    for other in others {
        let script = format!(
            "export const other = `{other}`, shader = 'void main() {{ gl_PointSize = 1; }}';
             console.log('failed: ' + shader); shader.indexOf('void main() {{');"
        );
        assert_eq!(outcome(&[("a.js", &script)]), "expected `float`, found `int`", "{other}");
    }
}

#[test]
fn a_mark_or_a_name_may_say_that_a_piece_is_not_for_webgl() {
    let piece = "`position = vec4(scale, 1);`";
    let files = [
        ("a.js", format!("export const a = /* wgsl */ {piece}, b = wgsl{piece};")),
        ("b.wgsl.js", format!("export default {piece};")),
        ("c.d.ts", format!("export const a = {piece};")),
        ("d.vert", "void main() { gl_Position = vec4(1); }".to_owned()),
    ];
    assert_eq!(outcome(&files.each_ref().map(|(name, text)| (*name, text.as_str()))), "");
}

#[test]
fn a_piece_with_no_place_in_sight_is_checked_by_itself() {
    let pieces = [
        "export const piece = 'float half(float x) { return 1; }'.replace('half', 'f');",
        "builder.lines.push('void main() {'); builder.lines.push('float x = 1;');",
        "export const template = '{{head}}\\nvoid main() { ${start}; float x = 1;\\n{END}\\n}';",
        "this.source +=  'void main() { float x = 1;';",
        "material.onBeforeCompile = (shader) => {
            shader.vertexShader = shader.vertexShader.replace(/(a);/, '$1; float x = 1;'); };",
    ];
    for script in pieces {
        assert_eq!(
            outcome(&[("a.js", script)]),
            "expected `float`, found `int`; in part",
            "{script}"
        );
    }
}

#[test]
fn each_dialect_is_parsed_and_line_ends_do_not_matter() {
    let shader = "`// é\nvoid main() {\n  gl_PointSize = 1;\n}`";
    let files = [
        ("a.js", "const view = <p>it's {1 / 2}</p>, text = SHADER;"),
        ("a.cjs", "var await = 1; with (a) { module.exports = SHADER; }"),
        ("a.ts", "const cast = <T>(a: any) => <T>a; @sealed class A { private text = SHADER; }"),
        ("a.tsx", "const same = <T,>(a: T) => <p>{a}</p>, text = SHADER;"),
        (
            "a.vue",
            "<template><p :a=\"b > c\" /></template><script setup lang=ts>let a: string = SHADER</script>",
        ),
        ("a.svelte", "<script lang='ts'>export let a: string = SHADER;</script>{#if a < b}c{/if}"),
        ("a.html", "<script>var a = SHADER"),
        (
            "a.jsx",
            "/* @flow */ type A = { a: string }; function f(a: A): void {} const b: string = SHADER;",
        ),
        ("a.vs", "export default SHADER;"),
    ];
    for (name, text) in files {
        let text = text.replace("SHADER", shader);
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let expected = format!("{name}:3:18: error: expected `float`, found `int`\n");
            assert_eq!(check(name, &[(name, &text)]), expected);
        }
    }
}
